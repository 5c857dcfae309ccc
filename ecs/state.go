package ecs

import (
	"reflect"

	"github.com/sortie/sortie/internal/deep"
)

// A state lists what a world holds, or held when a snapshot was taken, in an
// order that depends on nothing else.
type state struct {
	world *World
	allocator
	tables    []occupied
	roots     []root   // the columns of each table in turn, and then the resources
	relations [][]link // by component ID
	resources []*resource
	image     *deep.Image // what the roots refer to; nil if that is the world's own memory
}

// occupied is a table that is not empty.
type occupied struct {
	*table
	entities []Entity
}

// A root is a column or a resource. A small world has hundreds, and a history hundreds of snapshots, so it is kept small.
type root struct {
	*shape
	data  pointer
	n     int32
	table int32 // its place in state.tables, or ofResource
}

const ofResource = -1

// walkers is the memory that snapshots, checksums and copies work in.
type walkers struct {
	present  state
	recorder deep.Recorder
	hasher   deep.Hasher
	copier   deep.Copier
	counts   []int     // by component ID
	places   []pointer // of the roots being restored
}

func (w *World) walk() *walkers {
	if w.walkers == nil {
		w.walkers = new(walkers)
		w.walkers.recorder.Storage = w.appendStorage
		w.walkers.copier.Keep = w.resources.holds
	}
	return w.walkers
}

func (w *World) appendStorage(extents []deep.Extent) []deep.Extent {
	for _, t := range w.tables {
		for i, c := range t.components {
			if size := uintptr(cap(t.entities)) * c.size; size > 0 {
				start := uintptr(t.columns[i])
				extents = append(extents, deep.Extent{Start: start, End: start + size})
			}
		}
	}
	return extents
}

// present lists the world as it is, without copying it. The list is good until
// the world changes. It panics inside a loop, naming the call.
func (w *World) present(call string) *state {
	w.refuseDeferred(call)
	s := &w.walk().present
	clear(s.tables)
	clear(s.roots)
	*s = state{
		world: w, allocator: w.allocator, resources: w.resources.sorted,
		tables: s.tables[:0], roots: s.roots[:0], relations: lengthen(s.relations, len(w.components)),
	}
	for _, t := range w.everything.matches() {
		if len(t.entities) == 0 {
			continue
		}
		for i, c := range t.components {
			s.roots = append(s.roots, root{c.shape, t.columns[i], int32(len(t.entities)), int32(len(s.tables))})
		}
		s.tables = append(s.tables, occupied{t, t.entities})
	}
	for _, r := range w.resources.sorted {
		if r.isState() {
			s.roots = append(s.roots, root{r.shape, r.data, 1, ofResource})
		}
	}
	for _, r := range w.relations {
		s.relations[r.component.id] = r.links
	}
	return s
}

// record ends a walk that the recorder has started. Its roots are those that can hold pointers.
func (s *state) record(recorder *deep.Recorder) *deep.Refusal {
	// A resource keeps its address, so a pointer to one is not followed.
	for _, r := range s.resources {
		recorder.Keep(r.about, r.data)
	}
	for _, r := range s.roots {
		if !r.plain {
			recorder.Root(r.about, r.data, int(r.n))
		}
	}
	refusal := recorder.Finish()
	// A refusal's root is made a place in s.roots, by counting the plain ones before it.
	for i := 0; refusal != nil && i <= refusal.Root; i++ {
		if s.roots[i].plain {
			refusal.Root++
		}
	}
	return refusal
}

func (s *state) linkOf(c *component, e Entity) link {
	return itemOrZero(itemOrZero(s.relations, int(c.id)), e.Index())
}

// locate returns the entity, zero for a resource, and the type that a place is in.
func (s *state) locate(p deep.Place) (Entity, reflect.Type) {
	r := &s.roots[p.Root]
	if r.table == ofResource {
		return Entity{}, r.typ
	}
	return s.tables[r.table].entities[p.Index], r.typ
}

func (s *state) spell(p deep.Place) string {
	e, t := s.locate(p)
	return spell(e, t, p.Path)
}

// spell names a place as in "entity #12, main.Ship.Guns[2]" or "resource main.Score.Total".
func spell(e Entity, t reflect.Type, path string) string {
	switch {
	case e.IsZero() && t == nil:
		return "the world" + path
	case e.IsZero():
		return "resource " + t.String() + path
	case t == nil:
		return "entity " + e.String() + path
	}
	return "entity " + e.String() + ", " + t.String() + path
}

func itemOrZero[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}

// lengthen pads list with zero values to at least n.
func lengthen[T any](list []T, n int) []T {
	for len(list) < n {
		var zero T
		list = append(list, zero)
	}
	return list
}
