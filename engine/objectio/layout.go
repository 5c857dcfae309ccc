package objectio

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A layout describes a struct whose shape never varies: it has only scalars and
// other such structs. That can go to and from JSON with no node for each field,
// which is several times faster.
type layout struct {
	// key is the type's name as a key, which is how a component is written.
	name     string
	key      literal
	members  []member
	shortest int  // the length on one line, with one character for each scalar
	loader   bool // it or a member has a load hook, which needs nodes
}

type member struct {
	*Field
	key string // as in `"X":`
	// What is written before the value: on a line of its own, and from the previous value on one line.
	alone, lead literal
	offset      uintptr
	direct      reflect.Kind // Go's, if that alone decides how the value is written
	inner       *layout      // nil for a scalar
}

// literal is fixed text. If it is short, a copy of fixed size appends it without a call.
type literal struct {
	text   string
	padded [16]byte
}

func newLiteral(text string) literal {
	l := literal{text: text}
	copy(l.padded[:], text)
	return l
}

func (l *literal) appendTo(buf []byte) []byte {
	n := len(buf)
	if len(l.text) > len(l.padded) || cap(buf)-n < len(l.padded) {
		return append(buf, l.text...)
	}
	*(*[len(l.padded)]byte)(buf[n:cap(buf)]) = l.padded
	return buf[:n+len(l.text)]
}

func keyText(name string) string {
	var w jsonWriter
	w.key(name)
	return string(w.buf)
}

type lazyLayout struct {
	once   sync.Once
	layout *layout
}

// layoutFor returns t's layout, with or without its private fields, or nil if it has none.
func (t *Type) layoutFor(private bool) *layout {
	lazy := &t.layout
	if private {
		lazy = &t.privateLayout
	}
	lazy.once.Do(func() { lazy.layout = newLayout(t, private) })
	return lazy.layout
}

func newLayout(t *Type, private bool) *layout {
	if t.saver || t.Kind != KindStruct && t.Kind != KindVector {
		return nil
	}
	fields := t.Fields
	if private {
		fields = slices.Concat(fields, t.private)
	}
	l, before := &layout{name: t.Name, key: newLiteral(keyText(t.Name)), shortest: len("}"), loader: t.loader}, "{"
	for i := range fields {
		f := &fields[i]
		m := member{Field: f, alone: newLiteral(keyText(f.Name)), inner: f.Type.layoutFor(private)}
		switch {
		case m.inner != nil:
			l.shortest, l.loader = l.shortest+m.inner.shortest, l.loader || m.inner.loader
		case f.Type.saver || f.Type.Kind > KindResource:
			return nil
		default:
			l.shortest, l.loader = l.shortest+1, l.loader || f.Type.loader
		}
		if f.Type.Kind <= KindString {
			m.direct = f.Type.Go.Kind()
		}
		for depth := range f.index {
			m.offset += t.Go.FieldByIndex(f.index[:depth+1]).Offset
		}
		m.key, m.lead, before = strings.TrimSuffix(m.alone.text, " "), newLiteral(before+m.alone.text), ", "
		l.members, l.shortest = append(l.members, m), l.shortest+len(m.lead.text)
	}
	return l
}
