package ecs

import (
	"fmt"
	"reflect"

	"github.com/sortie/sortie/internal/deep"
)

// Snapshot is a record of a world's state. The zero value is ready for
// [World.Snapshot], and each later use recycles its memory. Do not copy one
// that has been used: the two would share that memory.
type Snapshot struct {
	state state
	// whole is false until a snapshot has been taken, and after one was refused.
	whole bool
	links int

	entities  []Entity      // of all tables, one after another
	columns   []savedColumn // by component ID
	resources []pointer     // by resource ID
	image     deep.Image
	bytes     int
}

// savedColumn holds a component's values from all tables, one after another. With
// memory for each table, a recycled snapshot would come to hold the sum of their peaks.
type savedColumn struct {
	data           pointer
	rows, capacity int
}

// Bytes returns the memory that s has allocated, with its copies of what slices,
// maps and pointers refer to. See also [Snapshot.Retained].
func (s *Snapshot) Bytes() int { return s.bytes }

// Retained estimates the memory that s holds besides [Snapshot.Bytes]: the
// strings, slices, maps and pointers' targets that the game had dropped or
// replaced when a later snapshot of the same world was taken.
func (s *Snapshot) Retained(later *Snapshot) int {
	w := s.taken("Retained").world
	return w.walk().recorder.Retained(&s.image, later.taken("Retained").image)
}

func (s *Snapshot) taken(call string) *state {
	if !s.whole {
		panic("ecs: " + call + " of a snapshot that holds nothing; pass it to World.Snapshot first")
	}
	return &s.state
}

// Snapshot records the world's entities, components, relations and resources,
// with their order and the free indices, in s. It panics inside a loop.
//
// Slices, maps, pointers and interfaces are followed to any depth, unexported
// ones too. These are recorded as they are, and not followed:
//
//   - fields tagged `ecs:"-"`, the way to refer to large data that never changes;
//   - types with a method Transient(), such as handles that differ between runs;
//   - functions, errors, and pointers to a resource, a reflect.Type, a
//     time.Location, a world or its tools, or a running part of the engine.
//
// It panics, naming the field and the remedy, on what it cannot put back: a
// pointer or slice into a component, a channel, a closure that captures
// variables, an unsafe pointer, or data that is guarded by a lock.
func (w *World) Snapshot(s *Snapshot) {
	if err := w.TrySnapshot(s); err != nil {
		panic(err.Error())
	}
}

// TrySnapshot is [World.Snapshot] for a tool that watches any world. What cannot
// be put back gives an error, and s then holds nothing.
func (w *World) TrySnapshot(s *Snapshot) error {
	present := w.present("Snapshot")
	if s.state.world != w {
		*s = Snapshot{}
	}
	s.whole = false
	s.links = w.links
	s.state.world = w
	s.state.image = &s.image
	s.state.resources = present.resources
	s.state.copyFrom(&w.allocator)
	s.state.relations = lengthen(s.state.relations, len(present.relations))
	for id, links := range present.relations {
		s.state.relations[id] = append(s.state.relations[id][:0], links...)
	}
	s.makeRoom(present)
	s.saveTables(present)
	s.saveResources(present)

	recorder := &w.walk().recorder
	recorder.Record(&s.image)
	refusal := s.state.record(recorder)
	s.bytes = s.measure()
	if refusal != nil {
		return fmt.Errorf("ecs: a snapshot cannot keep %s: it %s", s.state.spell(refusal.Place), refusal.Cause)
	}
	s.whole = true
	return nil
}

// capacityFor returns the capacity to keep for n items. It changes only if it is too small or far too large.
func capacityFor(n, capacity int) int {
	if n > capacity || capacity > 2*n+8 {
		return n + n/4
	}
	return capacity
}

// makeRoom empties s.entities and s.columns, and sizes them for the present.
func (s *Snapshot) makeRoom(present *state) {
	w := present.world
	counts := lengthen(w.walkers.counts[:0], len(w.components))
	w.walkers.counts = counts
	for _, t := range present.tables {
		for _, id := range t.ids {
			counts[id] += len(t.entities)
		}
	}
	if capacity := capacityFor(w.alive, cap(s.entities)); capacity != cap(s.entities) {
		s.entities = make([]Entity, 0, capacity)
	}
	s.entities = s.entities[:0]
	s.columns = lengthen(s.columns, len(counts))
	for id, n := range counts {
		c, saved := w.components[id], &s.columns[id]
		if capacity := capacityFor(n, saved.capacity); capacity != saved.capacity {
			*saved = savedColumn{data: c.allocate(capacity), capacity: capacity}
		} else if !c.plain && n < saved.rows {
			c.clear(saved.data, n, saved.rows-n)
		}
		saved.rows = 0
	}
}

func (s *Snapshot) saveTables(present *state) {
	saved := &s.state
	clear(saved.tables)
	clear(saved.roots)
	saved.tables, saved.roots = saved.tables[:0], saved.roots[:0]
	for _, t := range present.tables {
		first := len(s.entities)
		s.entities = append(s.entities, t.entities...)
		entities := s.entities[first:]
		for i, c := range t.components {
			column := &s.columns[c.id]
			c.assignRange(column.data, column.rows, t.columns[i], 0, len(entities))
			saved.roots = append(saved.roots, root{c.shape, element(column.data, column.rows, c.size), int32(len(entities)), int32(len(saved.tables))})
			column.rows += len(entities)
		}
		saved.tables = append(saved.tables, occupied{t.table, entities})
	}
}

func (s *Snapshot) saveResources(present *state) {
	s.resources = lengthen(s.resources, len(present.resources))
	for _, r := range present.resources {
		if !r.isState() {
			s.resources[r.id] = nil
			continue
		}
		if s.resources[r.id] == nil {
			s.resources[r.id] = r.allocate(1)
		}
		r.assign(s.resources[r.id], r.data)
		s.state.roots = append(s.state.roots, root{r.shape, s.resources[r.id], 1, ofResource})
	}
}

func (s *Snapshot) measure() int {
	saved := &s.state
	total := int(reflect.TypeFor[Snapshot]().Size()) + s.image.Bytes() +
		bytesOf(saved.slots) + bytesOf(saved.tables) + bytesOf(saved.roots) + bytesOf(saved.relations) +
		bytesOf(s.entities) + bytesOf(s.columns) + bytesOf(s.resources)
	for _, links := range saved.relations {
		total += bytesOf(links)
	}
	for id, column := range s.columns {
		total += column.capacity * int(saved.world.components[id].size)
	}
	for _, r := range saved.resources {
		if r.isState() {
			total += int(r.size)
		}
	}
	return total
}

// bytesOf returns the memory that a slice has reserved.
func bytesOf[T any](list []T) int { return cap(list) * int(reflect.TypeFor[T]().Size()) }
