package objectio

import (
	"reflect"
	"strconv"
)

// memberDepth is how far a child of an item of a streamed list is indented.
const memberDepth = 3

// EncodeJSON is [Encoder.EncodeValue] for a child of an item that goes straight to
// JSON.WriteStream. It gives the same text faster, but the node is good for nothing else.
func (e *Encoder) EncodeJSON(n *Node, t *Type, v reflect.Value) error {
	if l := t.layoutFor(e.Private); l != nil && e.render(n, l, v, true) {
		return nil
	}
	e.rendering = true
	err := e.EncodeValue(n, t, v)
	e.rendering = false
	return err
}

// render makes n the finished text of the struct v, and reports whether it could. Text
// of several lines depends on its depth, so only a child of an item can be that long.
// After an error it leaves the struct to be encoded field by field, which finds the place.
func (e *Encoder) render(n *Node, l *layout, v reflect.Value, ofItem bool) bool {
	if l == nil || !ofItem && l.shortest > lineWidth {
		return false
	}
	text := n.json[:0]
	if text == nil {
		text = make([]byte, 0, len(l.key.text)+2*l.shortest+len(l.key.padded))
	}
	text, ok := e.appendStruct(l.key.appendTo(text), l, v, memberDepth)
	if !ok || !ofItem && len(text)-len(l.key.text) > lineWidth {
		return false
	}
	n.json, n.valueAt, n.keyed = text, int32(len(l.key.text)), n.Name == l.name
	return true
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
