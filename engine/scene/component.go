package scene

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie/sortie/engine/objectio"
)

// components takes from t those listed in remove, and then applies those of n.
func (doc *document) components(t *template, n, remove *objectio.Node) error {
	doc.scope = n
	err := items(remove, func(item *objectio.Node) error {
		name, err := text(item, "the name of a component")
		if c := doc.registry.lookup(name); c != nil {
			t.parts = slices.DeleteFunc(t.parts, func(p part) bool { return p.component == c })
		} else if err == nil {
			doc.warn(item, fmt.Errorf("%w %.60q", ErrUnknownComponent, name))
		}
		return err
	})
	if err != nil {
		return err
	}
	if t.parts == nil {
		t.parts = doc.newParts(min(len(n.Children), 16))
	}
	for _, c := range n.Children {
		if !isEntityKey(c) {
			if err := doc.component(t, c); err != nil {
				return err
			}
		}
	}
	doc.keepUnknown(t)
	return nil
}

// newParts returns an empty list with room for count parts, cut from a larger one.
func (doc *document) newParts(count int) []part {
	if count > len(doc.spareParts) {
		doc.spareParts = make([]part, count*min(len(doc.entities), 128))
	}
	parts := doc.spareParts[:0:count]
	doc.spareParts = doc.spareParts[count:]
	return parts
}

// partOf returns t's part of a built-in type, adding it if need be.
func partOf[T any](doc *document, t *template) *part {
	return doc.part(t, componentOf[T](doc.registry))
}

func (doc *document) part(t *template, c *component) *part {
	i := t.find(c)
	if i < 0 {
		i, t.parts = len(t.parts), append(t.parts, part{component: c, value: doc.slabs[c.index].next(c)})
	}
	return &t.parts[i]
}

// slab makes the default values of one type many at a time.
type slab struct {
	values    reflect.Value
	used, len int
}

func (s *slab) next(c *component) reflect.Value {
	if s.used == s.len {
		s.used, s.len = 0, min(2*s.len+1, 256)
		s.values = reflect.MakeSlice(reflect.SliceOf(c.Go), s.len, s.len)
		c.Fill(s.values)
	}
	s.used++
	return s.values.Index(s.used - 1)
}

// component reads n over t's component of that name, or over its defaults.
func (doc *document) component(t *template, n *objectio.Node) error {
	c := doc.registry.lookup(n.Name)
	if c == nil {
		doc.warn(n, fmt.Errorf("%w %.60q", ErrUnknownComponent, n.Name))
		return nil
	}
	n.Name = c.Name // so that unknown fields are kept under today's name
	p := doc.part(t, c)
	if c.relation {
		if err := doc.relation(p, n); err != nil {
			return err
		}
	}
	for i := 1; i < c.version(); i++ {
		if i < doc.versions[c] {
			continue
		}
		if err := c.migrations[i-1](n); err != nil {
			return n.Errorf("migrating to version %d: %w", i+1, err)
		}
	}
	return doc.decoder.DecodeValue(n, c.Type, p.value)
}

// relation takes the target out of n, which is an id or an object.
func (doc *document) relation(p *part, n *objectio.Node) error {
	target := n
	if n.Form == objectio.Object {
		target = n.Child(keyTarget)
	}
	if target != nil {
		id, err := text(target, "the id of an entity")
		if err != nil {
			return err
		}
		p.target, p.rank = doc.refer(id, target), 0
	}
	if target == n {
		n.Set(objectio.Object, "")
	}
	err := doc.decoder.Decode(n.Child(keyRank), &p.rank)
	n.Remove(keyTarget)
	n.Remove(keyRank)
	return err
}
