package ecs

// Restore puts the world back as it was when s was taken from it, without
// calling observers. s can be restored any number of times. Handles that were
// alive then are alive again; those made since are dead for good, unless a
// later snapshot is restored. It panics inside a loop.
//
// Every pointer is the same as it was, and what it points at gets its old value
// back, even if that is a package's variable. Slices and maps are refilled in
// place too, but for one that the world has let go of since: its owner gets a
// new one, as the game may have found another use for the old.
func (w *World) Restore(s *Snapshot) {
	w.refuseDeferred("Restore")
	if s.state.world != w || !s.whole {
		panic("ecs: Restore of a snapshot that was not taken from this world; call Snapshot on it first")
	}
	if s.image.NeedsSurvey() {
		w.survey()
	}
	walkers := w.walk()
	w.copyFrom(&s.state.allocator)
	w.links = s.links
	for _, r := range w.relations {
		r.links = append(r.links[:0], itemOrZero(s.state.relations, int(r.component.id))...)
	}
	places := w.restoreTables(&s.state, walkers.places[:0])
	places = w.restoreResources(s, places)
	walkers.recorder.Restore(&s.image, places)
	clear(places)
	walkers.places = places
}

// survey has the recorder note the memory that the world refers to now.
func (w *World) survey() {
	present := w.present("Restore")
	recorder := &w.walkers.recorder
	recorder.Survey()
	present.record(recorder)
}

// restoreTables appends the address of each column that it fills and that can hold pointers.
func (w *World) restoreTables(saved *state, places []pointer) []pointer {
	rest, columns := saved.tables, saved.roots
	for _, t := range w.everything.matches() {
		if len(rest) == 0 || rest[0].table != t {
			t.truncate(0)
			continue
		}
		entities := rest[0].entities
		rest = rest[1:]
		t.truncate(min(len(entities), len(t.entities)))
		t.extend(len(entities) - len(t.entities))
		copy(t.entities, entities)
		for i, c := range t.components {
			c.assignRange(t.columns[i], 0, columns[i].data, 0, len(entities))
			if !c.plain {
				places = append(places, t.columns[i])
			}
		}
		columns = columns[len(t.components):]
	}
	return places
}

// restoreResources appends the address of each resource that s has and that can hold pointers.
func (w *World) restoreResources(s *Snapshot, places []pointer) []pointer {
	for _, r := range w.resources.sorted {
		saved, place := itemOrZero(s.resources, r.id), r.data
		switch {
		case saved == nil:
			if r.isState() {
				r.remove()
			}
			continue
		case r.transient:
			// It has stopped being state, so its old value goes nowhere.
			place = r.allocate(1)
		default:
			r.present = true
			r.assign(place, saved)
		}
		if !r.plain {
			places = append(places, place)
		}
	}
	return places
}
