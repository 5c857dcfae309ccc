package ecs

import (
	"cmp"
	"fmt"
	"reflect"
)

// maxComponents is the most component types that a world knows.
const maxComponents = 4096

// ID stands for a component type in one world. IDs count up from 0 in order of
// first use, so files should hold names instead.
type ID uint16

// component is a type that entities can carry.
type component struct {
	*shape
	id ID
	// columns holds, for each table of the world, the address of this
	// component's first row, or nil where the table lacks the component.
	columns  []pointer
	relation *Relation
	map1     ComponentSet // the one Map1 of this type, if any
	direct   *direct      // inside map1
}

// IDOf returns the ID of component type T, registering it on first use.
func IDOf[T any](w *World) ID { return componentOf[T](w).id }

// Register is [IDOf] for a type known only at run time. It panics if t is a
// pointer or an interface.
func (w *World) Register(t reflect.Type) ID { return w.register(t).id }

// ComponentCount returns the number of component types that are registered. Their IDs count up from 0.
func (w *World) ComponentCount() int { return len(w.components) }

// Type returns the type that id stands for.
func (w *World) Type(id ID) reflect.Type { return w.component(id).typ }

func componentOf[T any](w *World) *component {
	c := w.register(reflect.TypeFor[T]())
	if !c.plain && c.typed == nil && !w.parallel {
		c.typed = new(assignerOf[T])
	}
	return c
}

func (w *World) component(id ID) *component {
	if int(id) >= len(w.components) {
		panic(fmt.Sprintf("ecs: this world has no component ID %d; get IDs from IDOf or Register on the same world", id))
	}
	return w.components[id]
}

func (w *World) register(t reflect.Type) *component {
	if c := w.byType[t]; c != nil {
		return c
	}
	w.refuseParallel()
	if t == nil || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		panic(fmt.Sprintf("ecs: %v cannot be a component; use the value itself, or wrap it in a struct", t))
	}
	switch t {
	case reflect.TypeFor[ID](), reflect.TypeFor[[]ID](), reflect.TypeFor[reflect.Value](), reflect.TypeFor[[]any]():
		panic(fmt.Sprintf("ecs: %v cannot be a component; pass each component's value, or call SpawnIDs", t))
	}
	if len(w.components) == maxComponents {
		panic(fmt.Sprintf("ecs: a world knows at most %d component types; merge some", maxComponents))
	}
	c := &component{shape: shapeOf(t), id: ID(len(w.components)), columns: make([]pointer, len(w.tables))}
	w.components = append(w.components, c)
	w.byType[t] = c
	w.registerRelation(c)
	return c
}

// compareComponents orders by name, so that nothing depends on the order of
// registration. Only types declared under one name in different functions of a
// package fall back on it.
func compareComponents(a, b *component) int {
	if a == b {
		return 0
	}
	return cmp.Or(compareTypes(a.shape, b.shape), cmp.Compare(a.id, b.id))
}

func (c *component) in(t *table) bool { return c.columns[t.id] != nil }

// at returns the address of a row in a table that has the component.
func (c *component) at(t *table, row int) pointer { return element(c.columns[t.id], row, c.size) }

// of returns the address of an entity's component, or nil. s may be nil.
func (c *component) of(s *slot) pointer {
	if s == nil || c.columns[s.table] == nil {
		return nil
	}
	return element(c.columns[s.table], int(s.row), c.size)
}

// componentAt is component.of for a type known at compile time.
func componentAt[T any](c *component, s *slot) *T {
	if s == nil {
		return nil
	}
	return optionalItem[T](c.columns[s.table], int(s.row))
}
