package ecs

import "slices"

type event uint8

const (
	onSpawn event = iota
	onDespawn
	onAdd
	onRemove
	events // how many there are
)

type observer struct {
	event     event
	component *component // of onAdd and onRemove
	pattern
	call func(Entity) // nil once cancelled
}

// OnSpawn calls f after an entity that passes the filters is spawned.
//
// Observers of one event run in the order in which they were made. They may
// read and change the world. Their changes wait as they do in a loop, and
// apply straight after the change that was observed. [World.Reset] and
// [World.Restore] call no observers.
func (w *World) OnSpawn(f func(Entity), filters ...Filter) (cancel func()) {
	return w.observe(&observer{event: onSpawn, pattern: w.pattern(nil, filters), call: f})
}

// OnDespawn calls f just before an entity that passes the filters is
// despawned, while its components can still be read.
func (w *World) OnDespawn(f func(Entity), filters ...Filter) (cancel func()) {
	return w.observe(&observer{event: onDespawn, pattern: w.pattern(nil, filters), call: f})
}

// OnAdd calls f after an entity gains a value of component T, by a spawn or an
// add, if it then passes the filters. For a relation, a new target counts too.
func OnAdd[T any](w *World, f func(Entity, *T), filters ...Filter) (cancel func()) {
	return observeComponent(w, onAdd, f, filters)
}

// OnRemove calls f just before an entity that passes the filters loses a value
// of component T: by a remove, by a despawn, or by an add that replaces it. So
// each value is seen once by OnAdd and once by OnRemove.
func OnRemove[T any](w *World, f func(Entity, *T), filters ...Filter) (cancel func()) {
	return observeComponent(w, onRemove, f, filters)
}

func observeComponent[T any](w *World, ev event, f func(Entity, *T), filters []Filter) func() {
	c := componentOf[T](w)
	o := &observer{event: ev, component: c, pattern: w.pattern([]*component{c}, filters)}
	o.with = append(o.with, c) // even if a filter made it optional
	o.call = func(e Entity) { f(e, (*T)(c.of(w.find(e)))) }
	return w.observe(o)
}

func (w *World) observe(o *observer) (cancel func()) {
	w.refuseParallel()
	w.observers = append(w.observers, o)
	for _, t := range w.tables {
		t.attach(o)
	}
	return func() {
		w.refuseParallel()
		o.call = nil
		w.observers = without(w.observers, o)
		for _, t := range w.tables {
			t.detach(o)
		}
	}
}

// without leaves list as it is, for notify may be walking it.
func without(list []*observer, o *observer) []*observer {
	if i := slices.Index(list, o); i >= 0 {
		return slices.Concat(list[:i], list[i+1:])
	}
	return list
}

func (t *table) attach(o *observer) {
	if t.home == nil && o.accepts(t) {
		t.observers[o.event] = append(t.observers[o.event], o)
		t.observed = true
	}
}

func (t *table) detach(o *observer) {
	t.observers[o.event] = without(t.observers[o.event], o)
	t.observed = slices.ContainsFunc(t.observers[:], func(list []*observer) bool { return len(list) > 0 })
}

// notify calls the observers of onSpawn or onDespawn.
func notify(observers []*observer, e Entity) {
	for _, o := range observers {
		if o.call != nil {
			o.call(e)
		}
	}
}

// notifyOf calls those observers of onAdd or onRemove that watch the components.
func notifyOf(observers []*observer, e Entity, components []*component) {
	for _, o := range observers {
		if o.call != nil && slices.Contains(components, o.component) {
			o.call(e)
		}
	}
}

func (t *table) notifySpawn(e Entity) {
	notify(t.observers[onSpawn], e)
	if len(t.observers[onAdd]) > 0 {
		notifyOf(t.observers[onAdd], e, t.components)
	}
}

func (t *table) notifyDespawn(e Entity) {
	notify(t.observers[onDespawn], e)
	if len(t.observers[onRemove]) > 0 {
		notifyOf(t.observers[onRemove], e, t.components)
	}
}

// notifyBefore reports what an op is about to take from an entity of table t.
func (w *World) notifyBefore(o *op, t *table) {
	e := o.entity
	switch o.kind {
	case opSpawn:
	case opDespawn:
		t.notifyDespawn(e)
	case opAlter:
		notifyOf(t.observers[onRemove], e, w.edge(o.change, t.id).lost)
	case opRelate:
		if o.change.add[0].relation.retargets(e, w.targets[o.row]) {
			notifyOf(t.observers[onRemove], e, o.change.add)
		}
	}
}
