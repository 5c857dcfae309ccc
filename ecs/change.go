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
	from, to *table
	routes   []route
	lost     []*component // whose values are removed or replaced
	unlinks  []*Relation  // relations that the entity loses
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
	if int(from) < len(c.edges) && c.edges[from] != nil {
		return c.edges[from]
	}
	return w.newEdge(c, w.tables[from])
}

func (w *World) newEdge(c *change, from *table) *edge {
	ed := &edge{from: from}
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
	ed.to = w.archetype(components)
	ed.routes = from.routesTo(ed.to)
	c.edges = append(c.edges, make([]*edge, max(0, int(from.id)+1-len(c.edges)))...)
	c.edges[from.id] = ed
	return ed
}

func (ed *edge) observed() bool { return len(ed.from.observers)+len(ed.to.observers) > 0 }

// move takes an entity along an edge. The caller writes the added components.
func (w *World) move(s *slot, ed *edge) {
	if ed.from == ed.to {
		return
	}
	for _, r := range ed.unlinks {
		r.unlink(s.entity.Index())
	}
	row := ed.to.extend(1)
	ed.to.entities[row] = s.entity
	w.removeRow(ed.from, s.row, ed.routes, row)
	s.table, s.row = ed.to.id, uint32(row)
}

// alter applies or queues a change to one entity. The caller writes the added
// components to the row returned, then calls commit. For a dead entity the
// table is nil.
func (w *World) alter(e Entity, c *change) (*table, int) {
	s := w.find(e)
	if s == nil {
		return nil, 0
	}
	if w.depth == 0 {
		if ed := w.edge(c, s.table); !ed.observed() {
			w.move(s, ed)
			return ed.to, int(s.row)
		}
	}
	o := op{kind: opAlter, entity: e, change: c}
	if len(c.add) > 0 {
		o.stage, o.row = w.stageRow(c.table)
	}
	w.enqueue(o)
	return o.stage, o.row
}

// spawn makes an entity with the components of t. The caller writes them to
// the row returned, then calls commit.
func (w *World) spawn(t *table) (Entity, *table, int) {
	var row int
	staged := w.depth != 0 || len(t.observers) > 0
	if w.alive+1 >= cap(w.slots) {
		w.refuseParallel()
		w.reserve(1)
	}
	if staged {
		t, row = w.stageRow(t)
	} else {
		row = t.extend(1)
	}
	e := w.allocate(t.id, uint32(row))
	w.alive++
	t.entities[row] = e
	if staged {
		w.enqueue(op{kind: opSpawn, entity: e})
	}
	return e, t, row
}

// Despawn removes an entity and its components. Entities whose relations point
// at it are cleaned up: see [Link] and [Owned].
//
// It reports whether this call is the one that does it: false if e is dead, or
// was already despawned in the current loop.
func (w *World) Despawn(e Entity) bool {
	s := w.find(e)
	if s == nil {
		return false
	}
	if w.depth == 0 && len(w.tables[s.table].observers) == 0 {
		w.destroy(s)
	} else if w.Doomed(e) {
		return false
	} else {
		w.doom(e)
	}
	w.commit()
	return true
}

// destroy may queue the clean-up of relations.
func (w *World) destroy(s *slot) {
	t, index := w.tables[s.table], s.entity.Index()
	if w.links > 0 {
		w.sever(index)
	}
	w.removeRow(t, s.row, t.exit, 0)
	w.vacate(index)
	w.alive--
}
