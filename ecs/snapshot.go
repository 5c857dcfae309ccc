package ecs

import "reflect"

// Snapshot is a copy of a world's state. The zero value is ready for
// [World.Snapshot], and each later use recycles its memory. Do not copy one
// that has been used: the two would share that memory.
type Snapshot struct {
	world *World
	allocator
	tables    []savedTable    // by table ID
	relations [][]link        // by component ID
	resources []savedResource // by resource ID
	links     int
	bytes     int
}

// Bytes estimates the memory that s holds, with what its slices, maps and pointers refer to.
func (s *Snapshot) Bytes() int { return s.bytes }

type savedTable struct {
	entities []Entity
	columns  []pointer // each of cap(entities) rows
}

type savedResource struct {
	data    pointer
	present bool
}

// lengthen pads list with zero values to at least n.
func lengthen[T any](list []T, n int) []T {
	for len(list) < n {
		var zero T
		list = append(list, zero)
	}
	return list
}

// Snapshot copies the world's entities, components, relations and resources,
// with their order and the free indices, into s. It panics inside a loop.
//
// Slices, maps, pointers and interfaces are followed, unexported ones too.
// Pointers and maps that are shared stay shared; slices that overlap, and
// pointers into the middle of something else, become separate. These are
// assigned as they are, and not followed:
//
//   - fields tagged `ecs:"-"`, the way to refer to large data that never changes;
//   - types with a method Transient(), such as handles that differ between runs;
//   - functions, channels, and pointers to a world, query, map, relation,
//     resource, reflect.Type, time.Location or error.
func (w *World) Snapshot(s *Snapshot) {
	w.refuseDeferred("Snapshot")
	if s.world != w {
		*s = Snapshot{}
	}
	s.world = nil // until it is whole
	w.copier.start(true)
	s.copyFrom(&w.allocator)
	s.tables = lengthen(s.tables, len(w.tables))
	s.bytes = cap(s.slots) * int(reflect.TypeFor[slot]().Size())
	for i, t := range w.tables {
		s.tables[i].save(t, &w.copier)
		s.bytes += cap(s.tables[i].entities) * t.rowBytes()
	}
	s.links = w.links
	for _, r := range w.relations {
		id := int(r.component.id)
		s.relations = lengthen(s.relations, id+1)
		s.relations[id] = append(s.relations[id][:0], r.links...)
		s.bytes += cap(s.relations[id]) * int(reflect.TypeFor[link]().Size())
	}
	s.resources = lengthen(s.resources, len(w.resources.sorted))
	for _, r := range w.resources.sorted {
		saved := &s.resources[r.id]
		if saved.present = r.isState(); saved.present {
			if saved.data == nil {
				saved.data = r.allocate(1)
			}
			w.copier.value(r.shape, saved.data, r.data)
			s.bytes += int(r.size)
		}
	}
	s.bytes += w.copier.bytes
	w.copier.finish()
	s.world = w
}

func (s *savedTable) save(t *table, copier *copier) {
	n := len(t.entities)
	if n > cap(s.entities) {
		capacity := min(n+n/4, cap(t.entities))
		s.entities, s.columns = make([]Entity, 0, capacity), make([]pointer, len(t.columns))
		for i, c := range t.components {
			s.columns[i] = c.allocate(capacity)
		}
	}
	for i, data := range s.columns {
		c := t.components[i]
		copier.values(c.shape, data, t.columns[i], n)
		if !c.plain && n < len(s.entities) {
			c.clear(data, n, len(s.entities)-n)
		}
	}
	s.entities = append(s.entities[:0], t.entities...)
}

// Restore puts the world back as it was when s was taken from it, without
// calling observers. s can be restored any number of times. Handles that were
// alive then are alive again; those made since are dead for good, unless a
// later snapshot is restored. It panics inside a loop.
func (w *World) Restore(s *Snapshot) {
	w.refuseDeferred("Restore")
	if s.world != w {
		panic("ecs: Restore of a snapshot that was not taken from this world; call Snapshot on it first")
	}
	w.copier.start(false)
	w.copyFrom(&s.allocator)
	for i, t := range w.tables {
		itemOrZero(s.tables, i).restore(t, &w.copier)
	}
	w.links = s.links
	for _, r := range w.relations {
		r.links = append(r.links[:0], itemOrZero(s.relations, int(r.component.id))...)
	}
	for _, r := range w.resources.sorted {
		switch saved := itemOrZero(s.resources, r.id); {
		case r.transient:
		case saved.present:
			r.present = true
			w.copier.value(r.shape, r.data, saved.data)
		default:
			r.remove()
		}
	}
	w.copier.finish()
}

func itemOrZero[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}

func (s savedTable) restore(t *table, copier *copier) {
	n := len(s.entities)
	if n < len(t.entities) {
		t.truncate(n)
	}
	t.extend(n - len(t.entities))
	copy(t.entities, s.entities)
	for i, data := range s.columns {
		copier.values(t.components[i].shape, t.columns[i], data, n)
	}
}
