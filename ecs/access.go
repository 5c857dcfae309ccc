package ecs

import (
	"reflect"
	"slices"
	"sync"
)

// ComponentSet names the components that an exchange removes: any map.
type ComponentSet interface{ set() *componentSet }

// componentSet is the part of Map1 to Map12 that does not need their types.
type componentSet struct {
	world       *World
	add, remove *change
	table       *table // of add, here to save a step

	// The latest exchange, and the set that it removes.
	exchange *change
	replaced *componentSet
}

func newComponentSet(w *World, components []*component, places []int) componentSet {
	add := w.changeOf(components, nil)
	for i, c := range components {
		places[i] = slices.Index(add.table.components, c)
	}
	return componentSet{world: w, add: add, remove: w.changeOf(nil, components), table: add.table}
}

func (m *componentSet) set() *componentSet { return m }

func (m *componentSet) replacing(old ComponentSet) *change {
	if s := old.set(); s != m.replaced {
		if s.world != m.world {
			panic("ecs: the map to remove belongs to another world; make one for this world")
		}
		m.exchange = m.world.changeOf(m.add.add, s.add.add)
		m.replaced = s
	}
	return m.exchange
}

// Has reports whether e is alive and has all of the map's components.
func (m *componentSet) Has(e Entity) bool {
	s := m.world.find(e)
	if s == nil {
		return false
	}
	for _, c := range m.add.add {
		if c.columns[s.table] == nil {
			return false
		}
	}
	return true
}

// Remove takes from e, in one move, those of the map's components that it has.
func (m *componentSet) Remove(e Entity) {
	m.world.alter(e, m.remove)
	m.world.commit()
}

// RemoveBatch is Remove for every entity that the query matches now.
func (m *componentSet) RemoveBatch(s Selection) {
	m.world.alterBatch(m.world.selected(s), m.remove, m.remove.table, 0)
}

// direct is a Map1's own copy of the two slices that Get needs, which saves
// following two pointers. The world keeps it up to date.
type direct struct {
	_       [0]sync.Mutex // makes vet report a copy, which would go stale
	slots   []slot        // to their capacity
	columns []pointer
}

func lookup[T any](d *direct, e Entity) *T {
	if i := e.bits & indexMask; i < uint64(len(d.slots)) {
		if s := &d.slots[i]; s.entity == e {
			return optionalItem[T](d.columns[s.table], int(s.row))
		}
	}
	return nil
}

// updateDirect is due whenever the slots or the component's columns are moved.
func (w *World) updateDirect(c *component) {
	if c.direct != nil {
		*c.direct = direct{slots: w.slots[:cap(w.slots)], columns: c.columns}
	}
}

// inline lets a large function inline: the compiler allows a closure that is
// called once ten times its usual budget.
func inline(f func()) { f() }

// Get returns e's component T, or nil if e is dead or lacks it. It looks the
// type up on each call; [Map1.Get] is several times faster.
func Get[T any](w *World, e Entity) *T {
	c := w.byType[reflect.TypeFor[T]()]
	if c == nil {
		return nil
	}
	return componentAt[T](c, w.find(e))
}

// Has reports whether e is alive and has component T.
func Has[T any](w *World, e Entity) bool { return Get[T](w, e) != nil }

// Add gives e a component, replacing any that it has of that type.
func Add[T any](w *World, e Entity, value T) {
	c := componentOf[T](w)
	if t, row := w.alter(e, w.changeOf([]*component{c}, nil)); t != nil {
		*(*T)(c.at(t, row)) = value
		w.commit()
	}
}

// Remove takes component T from e, if it has it.
func Remove[T any](w *World, e Entity) { w.Remove(e, IDOf[T](w)) }
