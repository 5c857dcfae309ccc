package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// A resource keeps its address for the life of the world, present or not.
type resource struct {
	*shape
	id                 int
	data               pointer
	present, transient bool
}

func (r *resource) isState() bool { return r.present && !r.transient }

func (r *resource) remove() {
	r.present, r.transient = false, false
	r.clear(r.data, 0, 1)
}

type resources struct {
	byType map[reflect.Type]*resource
	sorted []*resource // by type name
}

func (w *World) resourceCell(t reflect.Type) *resource {
	w.refuseParallel()
	all := &w.resources
	r := all.byType[t]
	if r == nil {
		if all.byType == nil {
			all.byType = map[reflect.Type]*resource{}
		}
		r = &resource{shape: shapeOf(t), id: len(all.sorted), data: reflect.New(t).UnsafePointer()}
		all.byType[t] = r
		all.sorted = append(slices.Clone(all.sorted), r)
		slices.SortStableFunc(all.sorted, func(a, b *resource) int { return compareTypes(a.shape, b.shape) })
	}
	return r
}

// holds reports whether p, a pointer or map of type t, is the address of a resource.
func (all *resources) holds(t reflect.Type, p pointer) bool {
	if t.Kind() != reflect.Pointer {
		return false
	}
	r := all.byType[t.Elem()]
	return r != nil && r.data == p
}

// SetResource stores the world's one value of type T, as part of the
// simulation's state: snapshots and checksums include it.
//
// The pointer returned is the same for the life of the world, whatever is set
// or restored later, so a system may keep it.
func SetResource[T any](w *World, value T) *T { return setResource(w, value, false) }

// SetTransient is [SetResource] for what is not the simulation's state, such as
// a renderer or a cache. Snapshots, checksums and [World.Resources] leave it
// out, and [World.Restore] leaves it alone.
func SetTransient[T any](w *World, value T) *T { return setResource(w, value, true) }

func setResource[T any](w *World, value T, transient bool) *T {
	r := w.resourceCell(reflect.TypeFor[T]())
	r.present, r.transient = true, transient
	*(*T)(r.data) = value
	return (*T)(r.data)
}

// Resource returns the world's value of type T, or nil if it has none.
func Resource[T any](w *World) *T {
	if r := w.resources.byType[reflect.TypeFor[T]()]; r != nil && r.present {
		return (*T)(r.data)
	}
	return nil
}

// RemoveResource drops the world's value of type T, if it has one.
func RemoveResource[T any](w *World) { w.RemoveResource(reflect.TypeFor[T]()) }

// RemoveResource drops the world's value of type t, if it has one.
func (w *World) RemoveResource(t reflect.Type) {
	w.refuseParallel()
	if r := w.resources.byType[t]; r != nil {
		r.remove()
	}
}

// SetResourceValue is [SetResource] for a type known only at run time.
func (w *World) SetResourceValue(value reflect.Value) {
	if !value.IsValid() {
		panic(fmt.Sprintf("ecs: SetResourceValue of %v; to drop a resource, call RemoveResource", value))
	}
	r := w.resourceCell(value.Type())
	r.present, r.transient = true, false
	r.value(r.data).Set(value)
}

// Resources loops over the resources that are not transient, in the order of
// their type names. The values are in place, so they can be set.
func (w *World) Resources() iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		for _, r := range w.resources.sorted {
			if r.isState() && !yield(r.value(r.data)) {
				return
			}
		}
	}
}

// IsResource reports whether a pointer is the one that [SetResource] and [SetTransient] return for its type.
func (w *World) IsResource(pointer reflect.Value) bool {
	r := w.resources.byType[pointer.Type().Elem()]
	return r != nil && r.data == pointer.UnsafePointer()
}

// ResourceAddress returns the pointer to the resource of type t, which is the same whether or not the world has one yet.
func (w *World) ResourceAddress(t reflect.Type) reflect.Value {
	return reflect.NewAt(t, w.resourceCell(t).data)
}
