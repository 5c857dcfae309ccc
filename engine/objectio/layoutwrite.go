package objectio

import (
	"reflect"
	"slices"
	"strconv"
)

// memberDepth is how far a child of an item of a streamed list is indented.
const memberDepth = 3

// EncodeJSON adds v, under its type's name, to an item that goes straight to JSON.WriteStream.
// It gives the text that [Encoder.EncodeValue] would, faster, but the item is good for nothing else.
func (e *Encoder) EncodeJSON(item *Node, t *Type, v reflect.Value) error {
	if l := t.layoutFor(e.Private); l != nil && l.name == t.Name && e.renderMember(item, l, v) {
		return nil
	}
	e.rendering = true
	err := e.EncodeValue(item.Add(t.Name), t, v)
	e.rendering = false
	return err
}

// renderMember reports whether it could add the struct v to item. Those that come together share a node.
// After an error it leaves the struct to be encoded field by field, which finds the place.
func (e *Encoder) renderMember(item *Node, l *layout, v reflect.Value) bool {
	var run *Node
	var text []byte
	count := len(item.Children)
	if count > 0 && item.Children[count-1].run {
		run = item.Children[count-1]
		text = appendNewline(append(run.json, ','), memberDepth)
	} else {
		run = item.Add("")
		text = run.json
	}
	text, ok := e.appendStruct(l.key.appendTo(text), l, v, memberDepth)
	if !ok {
		item.Children, run.spare = item.Children[:count], !run.run
		return false
	}
	run.json, run.run = text, true
	return true
}

// render makes n the finished text of the struct v, if that takes one line and so does not depend on its depth.
func (e *Encoder) render(n *Node, l *layout, v reflect.Value) bool {
	if l == nil || l.shortest > lineWidth {
		return false
	}
	text, ok := e.appendStruct(slices.Grow(n.json[:0], 2*l.shortest), l, v, 0)
	if ok = ok && len(text) <= lineWidth; ok {
		n.json = text
	}
	return ok
}

// appendStruct appends what jsonWriter.value would write for the nodes of v.
func (e *Encoder) appendStruct(text []byte, l *layout, v reflect.Value, depth int) ([]byte, bool) {
	if len(l.members) == 0 {
		return append(text, "{}"...), true
	}
	start, fields, inline, ok := len(text), memoryOf(v), l.shortest <= lineWidth, true
again:
	for i := range l.members {
		m := &l.members[i]
		if inline {
			text = m.lead.appendTo(text)
		} else {
			text = m.alone.appendTo(appendNewline(append(text, m.lead.text[0]), depth+1))
		}
		switch m.direct {
		case reflect.Float32:
			text, ok = appendFloat32(text, *at[float32](fields, m.offset))
		case reflect.Float64:
			text, ok = appendFinite(text, *at[float64](fields, m.offset), 64)
		case reflect.Int:
			text = appendInt(text, int64(*at[int](fields, m.offset)))
		case reflect.Bool:
			text = strconv.AppendBool(text, *at[bool](fields, m.offset))
		case reflect.String:
			text = appendQuoted(text, *at[string](fields, m.offset))
		default:
			if m.inner != nil {
				text, ok = e.appendStruct(text, m.inner, m.Of(v), depth+1)
			} else {
				text, ok = e.appendScalar(text, m.Type, m.Of(v))
			}
		}
		if !ok {
			return text, false
		}
	}
	if !inline {
		text = appendNewline(text, depth)
	} else if len(text)-start >= lineWidth {
		text, inline = text[:start], false
		goto again
	}
	return append(text, '}'), true
}

// appendScalar appends the JSON of v, and reports whether it could be encoded.
func (e *Encoder) appendScalar(text []byte, t *Type, v reflect.Value) ([]byte, bool) {
	if t.Kind == KindInt || t.Kind == KindUint {
		return appendInteger(text, v), true
	}
	n := &e.scratch
	switch err := e.scalar(n, t, v); {
	case err != nil:
		return text, false
	case n.Form == Null:
		return append(text, "null"...), true
	case n.Form == String:
		return appendQuoted(text, n.Value), true
	}
	return append(text, n.Value...), true
}
