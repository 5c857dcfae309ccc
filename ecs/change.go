package ecs

import (
	"fmt"
	"slices"
)

// A change is a set of components to add and a set to remove, with what that
// does to each table it has met. A world has one for each pair of lists.
type change struct {
	add, remove []*component
	table       *table  // of exactly the added components
	edges       []*edge // by the ID of the table that an entity leaves
}

// An edge is the way from one table to another under a change.
type edge struct {
	route
	lost    []*component // whose values are removed or replaced
	unlinks []*Relation  // relations that the entity loses
}

// changeOf does not keep its arguments.
func (w *World) changeOf(add, remove []*component) *change {
	w.refuseParallel()
	w.key = appendKey(append(appendKey(w.key[:0], add), 0xff, 0xff), remove)
	if c := w.changes[string(w.key)]; c != nil {
		return c
	}
	for i, c := range add {
		if slices.Contains(add[:i], c) {
			panic(fmt.Sprintf("ecs: component %s is listed twice; an entity has one of each type, so declare a second type", c.name))
		}
	}
	c := &change{add: append([]*component(nil), add...), remove: append([]*component(nil), remove...)}
	w.changes[string(w.key)] = c
	c.table = w.archetype(c.add)
	return c
}

func (w *World) edge(c *change, from uint32) *edge {
	if ed := c.known(from); ed != nil {
		return ed
	}
	return w.newEdge(c, w.tables[from])
}

// known is the part of World.edge that inlines.
func (c *change) known(from uint32) *edge {
	if int(from) < len(c.edges) {
		return c.edges[from]
	}
	return nil
}

func (w *World) newEdge(c *change, from *table) *edge {
	ed := &edge{}
	components := slices.Clone(c.add)
	for _, have := range from.components {
		removed := slices.Contains(c.remove, have)
		if removed || slices.Contains(c.add, have) {
			ed.lost = append(ed.lost, have)
		} else {
			components = append(components, have)
		}
		if removed && have.relation != nil && !slices.Contains(c.add, have) {
			ed.unlinks = append(ed.unlinks, have.relation)
		}
	}
	ed.connect(from, w.archetype(components))
	c.edges = lengthen(c.edges, int(from.id)+1)
	c.edges[from.id] = ed
	return ed
}

func (ed *edge) observed() bool {
	return len(ed.from.observers[onRemove])+len(ed.to.observers[onAdd]) > 0
}

// move takes an entity along an edge. The caller writes the added components.
func (w *World) move(s *slot, ed *edge) {
	if ed.from == ed.to {
		return
	}
	for _, r := range ed.unlinks {
		r.unlink(s.entity.Index())
	}
	to := ed.to
	if to.full() {
		to.grow(1)
	}
	from, row := s.row, to.push()
	to.entities[row] = s.entity
	last := w.pop(ed.from, from)
	s.table, s.row = to.id, uint32(row)
	ed.carry(int(from), last, row)
}

// alter applies or queues a change to one entity. The caller writes the added
// components to the row returned, then calls commit. The table is nil if there
// is nothing to write.
func (w *World) alter(e Entity, c *change) (*table, int) {
	s := w.find(e)
	if s == nil {
		return nil, 0
	}
	if w.depth == 0 {
		ed := c.known(s.table)
		if ed == nil {
			ed = w.edge(c, s.table)
		}
		if !ed.observed() {
			w.move(s, ed)
			return ed.to, int(s.row)
		}
	}
	o := w.enqueue(opAlter, e, c)
	if len(c.add) == 0 {
		return nil, 0
	}
	t := w.stage(c.table)
	o.stage, o.row = t.id, uint32(t.push())
	return t, int(o.row)
}
