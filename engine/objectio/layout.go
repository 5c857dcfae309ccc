package objectio

import (
	"reflect"
	"slices"
	"strconv"
)

// A layout is the JSON of a struct whose shape never varies: fixed text, with a
// gap for each scalar. Filling it in is much faster than making a node for each.
type layout struct {
	gaps []gap
	end  string
}

type gap struct {
	before string
	Field  // with its index from the outermost struct
}

// EncodeJSON is [Encoder.EncodeValue] for a node that goes straight to a JSON
// writer, below the root. It gives the same text faster, but the node is good for nothing else.
func (e *Encoder) EncodeJSON(n *Node, t *Type, v reflect.Value) error {
	e.rendering = true
	err := e.EncodeValue(n, t, v)
	e.rendering = false
	return err
}

// layoutOf returns nil unless t has a layout that can fit on a line.
func layoutOf(t *Type, private bool) *layout {
	var l layout
	var text jsonWriter
	if !l.add(&text, t, nil, private) {
		return nil
	}
	l.end = string(text.buf)
	length := len(l.end)
	for _, g := range l.gaps {
		length += len(g.before) + 1
	}
	if length > lineWidth {
		return nil
	}
	return &l
}

func (l *layout) add(text *jsonWriter, t *Type, index []int, private bool) bool {
	switch {
	case t.saver || t.Kind > KindStruct:
		return false
	case t.Kind <= KindResource:
		l.gaps = append(l.gaps, gap{string(text.buf), Field{Type: t, index: index}})
		text.buf = text.buf[:0]
		return true
	}
	fields := t.Fields
	if private {
		fields = slices.Concat(fields, t.private)
	}
	text.put("{")
	for i, f := range fields {
		if i > 0 {
			text.put(", ")
		}
		if text.key(f.Name); !l.add(text, f.Type, slices.Concat(index, f.index), private) {
			return false
		}
	}
	text.put("}")
	return true
}

// render makes n the finished text of the struct v, and reports whether it could.
// After an error it leaves the struct to be encoded field by field, which finds the place.
func (e *Encoder) render(n *Node, t *Type, v reflect.Value) bool {
	l := t.layout()
	if e.Private {
		l = t.privateLayout()
	}
	if l == nil {
		return false
	}
	start := e.reserve(2 * lineWidth)
	text := e.text
	for i := range l.gaps {
		g := &l.gaps[i]
		text = append(text, g.before...)
		switch field := g.Of(v); g.Type.Kind {
		case KindInt, KindUint:
			text = appendInteger(text, field)
		case KindFloat:
			var form Form
			if text, form = appendFloat(text, field); form != Number {
				return false
			}
		case KindBool:
			text = strconv.AppendBool(text, field.Bool())
		case KindString:
			text = appendQuoted(text, field.String())
		case KindEnum:
			if name, ok := g.Type.enumName(field); ok {
				text = appendQuoted(text, name)
			} else {
				text = appendInteger(text, field)
			}
		default: // text or null
			if e.scalar(&e.scratch, g.Type, field) != nil {
				return false
			}
			if e.scratch.Form == Null {
				text = append(text, "null"...)
			} else {
				text = appendQuoted(text, e.scratch.Value)
			}
		}
	}
	if text = append(text, l.end...); len(text)-start > lineWidth {
		return false
	}
	e.text = text
	n.Value, n.rendered = ownString(e.text[start:]), true
	return true
}
