package ecs

import "reflect"

// Stats describes what a world holds.
type Stats struct {
	Entities    int // alive
	FreeIndices int // waiting to be used again
	Components  int // types registered; their IDs are 0 to Components-1
	Resources   int
	Observers   int
	// Bytes is the memory reserved for entities and components, without what
	// their slices, maps and pointers refer to.
	Bytes  int
	Tables []TableStats // in iteration order, empty ones too
}

// TableStats describes the entities that have one set of components.
type TableStats struct {
	Components []ID // must not be changed
	Entities   int
	Capacity   int
	Bytes      int
}

// Stats counts the world's entities, tables and memory.
func (w *World) Stats() Stats {
	s := Stats{
		Entities:    w.alive,
		FreeIndices: len(w.slots) - 1 - w.alive,
		Components:  len(w.components),
		Observers:   len(w.observers),
		Bytes:       bytesOf(w.slots),
	}
	for _, r := range w.resources.sorted {
		if r.present {
			s.Resources++
		}
	}
	for _, r := range w.relations {
		s.Bytes += bytesOf(r.links)
	}
	for _, t := range w.tables {
		s.Bytes += t.bytes()
	}
	for _, t := range w.everything.matches() {
		s.Tables = append(s.Tables, TableStats{t.ids, len(t.entities), cap(t.entities), t.bytes()})
	}
	return s
}

func (t *table) bytes() int {
	row := reflect.TypeFor[Entity]().Size()
	for _, c := range t.components {
		row += c.size
	}
	return cap(t.entities) * int(row)
}

// Shrink gives back the spare capacity of tables, which a world otherwise keeps
// so that it need not allocate again. It panics inside a loop.
func (w *World) Shrink() {
	w.refuseDeferred("Shrink")
	for _, t := range w.tables {
		if len(t.entities) < cap(t.entities) {
			t.resize(len(t.entities))
		}
	}
	w.queue = queue{}
	w.walkers = nil
}
