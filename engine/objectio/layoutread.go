package objectio

import (
	"reflect"
	"strings"
)

// DecodeJSON may be called on the node that [Stream.Ahead] is given. It tries to
// read the text that comes next straight into v, and reports whether it did. The
// node then has no children, and is good only for [Decoder.DecodeValue] as a t.
//
// It declines whatever needs nodes, such as a hook, a warning or an error. It may
// have set some fields by then, as decoding the node will set them again.
func (d *Decoder) DecodeJSON(n *Node, t *Type, v reflect.Value) bool {
	p, l := n.ahead, t.layoutFor(d.Private)
	if p == nil || l == nil || l.loader {
		return false
	}
	start, line := p.pos, p.line
	if !d.readStruct(p, l, v) {
		p.pos, p.line = start, line
		return false
	}
	n.Value, n.unparsed = p.src[start:p.pos], true
	return true
}

// decodeAgain reads a node that DecodeJSON has accepted into another value.
func (d *Decoder) decodeAgain(n *Node, t *Type, v reflect.Value) error {
	p := jsonParser{src: n.Value, line: n.Line}
	if d.readStruct(&p, t.layoutFor(d.Private), v) {
		return nil
	}
	// What was in range in one value may not be in another.
	p.pos, p.line = 0, n.Line
	parsed := &Node{Name: n.Name, Parent: n.Parent}
	if err := p.value(parsed, 0); err != nil {
		return err
	}
	return d.structure(parsed, t, v)
}

// readStruct takes fields that are in their order and exact spelling, though any may be missing.
func (d *Decoder) readStruct(p *jsonParser, l *layout, v reflect.Value) bool {
	if p.peek() != '{' {
		return false
	}
	p.pos++
	for members := l.members; p.peek() != '}'; members = members[1:] {
		for len(members) > 0 && !strings.HasPrefix(p.src[p.pos:], members[0].key) {
			members = members[1:]
		}
		if len(members) == 0 {
			return false
		}
		if p.step(len(members[0].key)); !d.readMember(p, &members[0], v) {
			return false
		}
		if c := p.peek(); c == ',' {
			p.step(1)
		} else if c != '}' {
			return false
		}
	}
	p.pos++
	return true
}

func (d *Decoder) readMember(p *jsonParser, m *member, owner reflect.Value) bool {
	switch {
	case m.inner != nil:
		if !d.readStruct(p, m.inner, m.Of(owner)) {
			return false
		}
	case !m.readNumber(p, memoryOf(owner)) && !d.readScalar(p, m.Type, m.Of(owner)):
		return false
	}
	return !m.ranged || !m.outOfRange(m.Type, m.Of(owner), false)
}

// readNumber takes the commonest kinds of number, if they are short.
func (m *member) readNumber(p *jsonParser, fields memory) bool {
	if m.direct != reflect.Float32 && m.direct != reflect.Float64 && m.direct != reflect.Int {
		return false
	}
	x, length := shortDecimal(p.src[p.pos:])
	switch {
	case length == 0:
		return false
	case m.direct == reflect.Float32:
		*at[float32](fields, m.offset) = float32(x)
	case m.direct == reflect.Float64:
		*at[float64](fields, m.offset) = x
	case float64(int32(x)) == x:
		*at[int](fields, m.offset) = int(x)
	default:
		return false
	}
	p.pos += length
	return true
}

func (d *Decoder) readScalar(p *jsonParser, t *Type, v reflect.Value) bool {
	// An entity's name is resolved later, and that needs a node's place for its error.
	if c := p.peek(); c == '{' || c == '[' || t.Kind == KindEntity && c != 'n' {
		return false
	}
	n := &p.scratch
	n.Value = ""
	return p.value(n, 0) == nil && d.DecodeValue(n, t, v) == nil
}
