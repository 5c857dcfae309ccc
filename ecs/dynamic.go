package ecs

import (
	"reflect"
	"slices"
)

// fewComponents is how many components fit the scratch lists on the stack.
const fewComponents = 16

func (w *World) appendByID(list []*component, ids []ID) []*component {
	for _, id := range ids {
		list = append(list, w.component(id))
	}
	return list
}

func (w *World) appendByValue(list []*component, values []any) []*component {
	for _, v := range values {
		list = append(list, w.register(reflect.TypeOf(v)))
	}
	return list
}

func (w *World) write(c *change, t *table, row int, values []any) {
	for i, added := range c.add {
		added.value(added.at(t, row)).Set(reflect.ValueOf(values[i]))
	}
}

// Spawn makes an entity with the given components, which may be none. It uses
// reflection and may allocate; [Map2.Spawn] and its kin do neither.
func (w *World) Spawn(components ...any) Entity {
	var add [fewComponents]*component
	c := w.changeOf(w.appendByValue(add[:0], components), nil)
	e, t, row := w.spawn(c.table)
	w.write(c, t, row, components)
	w.spawned(t, e)
	return e
}

// SpawnIDs makes an entity with a zero value of each component, which
// [World.Value] can set at once, even inside a loop.
func (w *World) SpawnIDs(ids ...ID) Entity {
	t := w.lastByIDs
	if t == nil || !slices.Equal(ids, w.lastIDs) {
		var add [fewComponents]*component
		t = w.changeOf(w.appendByID(add[:0], ids), nil).table
		w.lastByIDs = t
		w.lastIDs = append(w.lastIDs[:0], ids...)
	}
	e, t, row := w.spawn(t)
	t.zero(row, 1)
	w.spawned(t, e)
	return e
}

// Add gives e the components in one move, replacing any that it has of those
// types.
func (w *World) Add(e Entity, components ...any) { w.Exchange(e, nil, components...) }

// Remove takes from e, in one move, those of the components that it has.
func (w *World) Remove(e Entity, ids ...ID) { w.Exchange(e, ids) }

// Exchange is [World.Remove] and [World.Add] in one move.
func (w *World) Exchange(e Entity, remove []ID, add ...any) {
	var added, removed [fewComponents]*component
	c := w.changeOf(w.appendByValue(added[:0], add), w.appendByID(removed[:0], remove))
	if w.Alive(e) {
		t, row := w.alter(e, c)
		w.write(c, t, row, add)
		w.commit()
	}
}

// Has reports whether e is alive and has the component.
func (w *World) Has(e Entity, id ID) bool { return w.component(id).of(w.find(e)) != nil }

// Value returns e's component in place, so that it can be set, or the zero
// Value if e is dead or lacks it.
func (w *World) Value(e Entity, id ID) reflect.Value {
	c := w.component(id)
	p := c.of(w.find(e))
	if p == nil {
		return reflect.Value{}
	}
	return c.value(p)
}

// Components returns the IDs of e's components in the order of their type
// names, or nil if e is dead. The caller must not change the slice.
func (w *World) Components(e Entity) []ID {
	s := w.find(e)
	if s == nil {
		return nil
	}
	return w.tables[s.table].ids
}

// Clone spawns a copy of e with the same relation targets. It gets its own copy
// of the slices, maps and pointers that [World.Snapshot] follows. If e is dead,
// Clone returns zero.
func (w *World) Clone(e Entity) Entity {
	s := w.find(e)
	if s == nil {
		return Entity{}
	}
	from, fromRow := w.tables[s.table], int(s.row)
	home := from
	if from.home != nil {
		home = from.home
	}
	w.hold()
	clone, t, row := w.spawn(home)
	w.spawned(t, clone)
	for _, c := range from.components {
		c.assign(c.at(t, row), c.at(from, fromRow))
		if r := c.relation; r != nil && !r.Target(e).IsZero() {
			r.Set(clone, r.Target(e))
		}
	}
	w.detach(from.components, t, row)
	w.release()
	return clone
}

// detach gives some components in a row their own copy of all that they refer to.
func (w *World) detach(components []*component, t *table, row int) {
	copier := &w.walk().copier
	for _, c := range components {
		copier.Add(c.about, c.at(t, row))
	}
	copier.Detach()
}
