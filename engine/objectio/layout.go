package objectio

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

// A layout is the JSON of a struct whose shape never varies: fixed text, with a
// gap for each scalar. Filling it in is much faster than making a node for each.
type layout struct {
	// The text begins with the type's name as a key, which is how a component is written.
	name      string
	keyLength int
	gaps      []gap
	end       string
	shortest  int // the length of the text with one character in each gap
}

type gap struct {
	before string
	Field  // with its index from the outermost struct
	offset uintptr
	direct reflect.Kind // Go's, if that alone decides how the value is written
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
	var text jsonWriter
	text.key(t.Name)
	l := layout{name: t.Name, keyLength: len(text.buf)}
	if !l.add(&text, t, nil, private) {
		return nil
	}
	l.end = string(text.buf)
	l.shortest = len(l.end)
	for i := range l.gaps {
		g := &l.gaps[i]
		l.shortest += len(g.before) + 1
		for depth := range g.index {
			g.offset += t.Go.FieldByIndex(g.index[:depth+1]).Offset
		}
		if g.Type.Kind <= KindString {
			g.direct = g.Type.Go.Kind()
		}
	}
	if l.shortest-l.keyLength > lineWidth {
		return nil
	}
	return &l
}

func (l *layout) add(text *jsonWriter, t *Type, index []int, private bool) bool {
	switch {
	case t.saver || t.Kind > KindStruct:
		return false
	case t.Kind <= KindResource:
		l.gaps = append(l.gaps, gap{before: string(text.buf), Field: Field{Type: t, index: index}})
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
	cache := &t.layout
	if e.Private {
		cache = &t.privateLayout
	}
	l := cache.Load()
	if l == nil {
		l = cmp.Or(layoutOf(t, e.Private), &layout{})
		cache.Store(l)
	}
	if l.end == "" {
		return false
	}
	text, fields, ok := n.json[:0], memoryOf(v), true
	if text == nil {
		text = make([]byte, 0, l.shortest+8*len(l.gaps))
	}
	for i := range l.gaps {
		g := &l.gaps[i]
		text = append(text, g.before...)
		switch g.direct {
		case reflect.Float32:
			text, ok = appendFloat32(text, peek[float32](fields, g.offset))
		case reflect.Float64:
			text, ok = appendFinite(text, peek[float64](fields, g.offset), 64)
		case reflect.Int:
			text = strconv.AppendInt(text, int64(peek[int](fields, g.offset)), 10)
		case reflect.Bool:
			text = strconv.AppendBool(text, peek[bool](fields, g.offset))
		case reflect.String:
			text = appendQuoted(text, peek[string](fields, g.offset))
		default:
			text, ok = e.appendScalar(text, g.Type, g.Of(v))
		}
		if !ok {
			return false
		}
	}
	if text = append(text, l.end...); len(text)-l.keyLength > lineWidth {
		return false
	}
	n.json, n.valueAt, n.keyed = text, int32(l.keyLength), n.Name == l.name
	return true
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
