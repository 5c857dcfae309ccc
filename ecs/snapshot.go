package ecs

import "reflect"

// Snapshot is a copy of a world's state. The zero value is ready for
// [World.Snapshot], and each later use recycles its memory. Do not copy one
// that has been used: the two would share that memory.
type Snapshot struct {
	world *World
	allocator
	rows      []int           // by table ID
	entities  []Entity        // of all tables, one after another
	columns   []savedColumn   // by component ID
	relations [][]link        // by component ID
	resources []savedResource // by resource ID
	links     int
	bytes     int
}

// Bytes estimates the memory that s holds, with what its slices, maps and pointers refer to.
func (s *Snapshot) Bytes() int { return s.bytes }

// savedColumn holds a component's values from all tables, one after another. With
// memory for each table, a recycled snapshot would come to hold the sum of their peaks.
type savedColumn struct {
	data           pointer
	rows, capacity int
}

// capacityFor returns the capacity to keep for n items. It changes only if it is too small or far too large.
func capacityFor(n, capacity int) int {
	if n > capacity || capacity > 2*n+8 {
		return n + n/4
	}
	return capacity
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
	s.bytes = cap(s.slots) * int(reflect.TypeFor[slot]().Size())
	s.saveTables(w)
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

func (s *Snapshot) saveTables(w *World) {
	s.rows = s.rows[:0]
	counts, total := w.zeroCounts(), 0
	for _, t := range w.tables {
		n := len(t.entities)
		if s.rows, total = append(s.rows, n), total+n; n > 0 {
			for _, id := range t.ids {
				counts[id] += n
			}
		}
	}
	if capacity := capacityFor(total, cap(s.entities)); capacity != cap(s.entities) {
		s.entities = make([]Entity, 0, capacity)
	}
	s.entities, s.columns = s.entities[:0], lengthen(s.columns, len(counts))
	s.bytes += cap(s.entities)*int(reflect.TypeFor[Entity]().Size()) + cap(s.rows)*int(reflect.TypeFor[int]().Size())
	for id, n := range counts {
		c, saved := w.components[id], &s.columns[id]
		if capacity := capacityFor(n, saved.capacity); capacity != saved.capacity {
			*saved = savedColumn{data: c.allocate(capacity), capacity: capacity}
		} else if !c.plain && n < saved.rows {
			c.clear(saved.data, n, saved.rows-n)
		}
		saved.rows = 0
		s.bytes += saved.capacity * int(c.size)
	}
	for _, t := range w.tables {
		if n := len(t.entities); n > 0 {
			s.entities = append(s.entities, t.entities...)
			for i, c := range t.components {
				saved := &s.columns[c.id]
				w.copier.values(c.shape, element(saved.data, saved.rows, c.size), t.columns[i], n)
				saved.rows += n
			}
		}
	}
}

// zeroCounts returns scratch space: a zero for each component ID.
func (w *World) zeroCounts() []int {
	w.counts = lengthen(w.counts[:0], len(w.components))
	return w.counts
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
	s.restoreTables(w)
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

func (s *Snapshot) restoreTables(w *World) {
	restored, entities := w.zeroCounts(), s.entities
	for id, t := range w.tables {
		n := itemOrZero(s.rows, id)
		if n < len(t.entities) {
			t.truncate(n)
		}
		if n == 0 {
			continue
		}
		t.extend(n - len(t.entities))
		entities = entities[copy(t.entities, entities):]
		for i, c := range t.components {
			w.copier.values(c.shape, t.columns[i], element(s.columns[c.id].data, restored[c.id], c.size), n)
			restored[c.id] += n
		}
	}
}
