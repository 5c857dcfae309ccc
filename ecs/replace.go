package ecs

import (
	"reflect"
	"slices"
)

// Replace runs change, which swaps the world's contents for others, as loading a saved game does.
//
// Observers are told first that every entity is about to go, and afterwards that every entity has
// come, so that what they keep outside the world stays right. They are told nothing during change.
// Whatever they do to the world is undone, as the new contents already hold its result. Only
// resources that are transient, or whose types are in except, keep their changes.
// It panics inside a loop.
func (w *World) Replace(change func(), except ...reflect.Type) {
	w.refuseDeferred("Replace")
	if len(w.observers) == 0 {
		change()
		return
	}
	w.notifyOfAll((*table).notifyDespawn, except)
	w.unobserved(change)
	w.notifyOfAll((*table).notifySpawn, except)
}

func (w *World) unobserved(change func()) {
	observers := w.observers
	w.observers = nil
	for _, t := range w.tables {
		t.observers, t.observed = [events][]*observer{}, false
	}
	defer func() {
		for _, t := range w.tables {
			t.observers = [events][]*observer{}
		}
		w.observers = slices.Concat(observers, w.observers)
		for _, t := range w.tables {
			for _, o := range w.observers {
				t.attach(o)
			}
		}
	}()
	change()
}

// notifyOfAll notifies observers of every entity, and undoes what they do.
func (w *World) notifyOfAll(notify func(*table, Entity), except []reflect.Type) {
	for _, t := range except {
		if r := w.resources.byType[t]; r != nil && r.isState() {
			r.transient = true
			defer func() { r.transient = false }()
		}
	}
	var before Snapshot
	canRestore := w.TrySnapshot(&before) == nil
	w.withoutChanges(func() {
		for _, t := range slices.Clone(w.everything.matches()) {
			for _, e := range t.entities {
				notify(t, e)
			}
		}
	})
	// Restoring only if the state has changed spares the caches that observers fill in fields tagged `ecs:"-"`.
	if canRestore && w.Checksum() != before.Checksum() {
		w.Restore(&before)
	}
}

// withoutChanges runs f as if it were a loop, and then drops the changes that wait.
func (w *World) withoutChanges(f func()) {
	var indices allocator
	indices.copyFrom(&w.allocator)
	w.depth++
	defer func() {
		w.ops = w.ops[:0]
		clear(w.doomed)
		w.flush()
		w.copyFrom(&indices)
	}()
	f()
}
