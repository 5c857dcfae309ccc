package scene

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// components takes from t those that n lists in "remove", and then applies those of n.
func (doc *document) components(t *template, n *objectio.Node) error {
	doc.scope = n
	if err := items(n.Child(keyRemove), func(item *objectio.Node) error { return doc.remove(t, item) }); err != nil {
		return err
	}
	current, err := doc.replaceFormer(n)
	if err != nil {
		return err
	}
	if t.parts == nil {
		t.parts = doc.newParts(min(len(n.Children), 16))
	}
	for _, c := range n.Children {
		if isEntityKey(c) {
			continue
		}
		if err := doc.component(t, c, !slices.Contains(current, c)); err != nil {
			return err
		}
	}
	doc.keepUnknown(t)
	return n.Wrap(doc.spendOnEntity(t))
}

func (doc *document) remove(t *template, item *objectio.Node) error {
	name, err := text(item, "the name of a component")
	if err != nil {
		return err
	}
	names, err := doc.registry.successors(name)
	for _, name := range names {
		if c := doc.registry.lookup(name); c != nil {
			t.parts = slices.DeleteFunc(t.parts, func(p part) bool { return p.component == c })
		} else {
			doc.warnOfComponent(item, name)
		}
	}
	return item.Wrap(err)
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
		i = len(t.parts)
		t.parts = append(t.parts, part{component: c, value: doc.slabs[c.index].next(c)})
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
		s.used = 0
		s.len = min(2*s.len+1, 256, 1+(1<<16)/int(c.Go.Size()+1))
		s.values = reflect.MakeSlice(reflect.SliceOf(c.Go), s.len, s.len)
		c.Fill(s.values)
	}
	s.used++
	return s.values.Index(s.used - 1)
}

// component reads n over t's component of that name, or over its defaults. With upgrade, n is of the file's version.
func (doc *document) component(t *template, n *objectio.Node, upgrade bool) error {
	c := doc.registry.lookup(n.Name)
	if c == nil {
		doc.warnOfComponent(n, n.Name)
		return nil
	}
	n.Name = c.Name // so that unknown fields are kept under today's name
	if c.relation && doc.keepRelationToGone(t, c, n) {
		return nil
	}
	p := doc.part(t, c)
	if c.relation {
		if err := doc.relation(p, n); err != nil {
			return err
		}
	}
	if upgrade {
		if err := doc.upgrade(c, n); err != nil {
			return err
		}
	}
	if err := doc.decoder.DecodeValue(n, c.Type, p.value); err != nil {
		return err
	}
	if c.checks {
		if err := p.value.Addr().Interface().(Checker).CheckResources(doc.manager); err != nil {
			doc.report(n, err)
		}
	}
	return nil
}

// targetOf returns the node of a relation that holds its target, or nil.
func targetOf(relation *objectio.Node) *objectio.Node {
	if relation.Form == objectio.Object {
		return relation.Child(keyTarget)
	}
	return relation
}

// keepRelationToGone reports whether n's target is a part that its prefab no longer has. If so, t goes without the relation.
func (doc *document) keepRelationToGone(t *template, c *component, n *objectio.Node) bool {
	target := targetOf(n)
	if target == nil || doc.gone[strings.ToLower(target.Value)] == "" {
		return false
	}
	_, cause := doc.entityNamed(target)
	doc.warn(n, cause)
	t.parts = slices.DeleteFunc(t.parts, func(p part) bool { return p.component == c })
	return true
}

// relation takes the target out of n, which is an id or an object.
func (doc *document) relation(p *part, n *objectio.Node) error {
	target := targetOf(n)
	if target != nil {
		id, err := text(target, "the id of an entity")
		if err != nil {
			return err
		}
		p.target = doc.refer(id, target)
		p.rank = 0
	}
	if target == n {
		n.Set(objectio.Object, "")
	}
	err := doc.decoder.Decode(n.Child(keyRank), &p.rank)
	n.Remove(keyTarget)
	n.Remove(keyRank)
	return err
}
