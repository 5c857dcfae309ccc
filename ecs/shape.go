package ecs

import (
	"cmp"
	"reflect"

	"github.com/sortie/sortie/internal/deep"
)

// A shape is the type of a component or resource, with what moving its values needs close at hand.
type shape struct {
	typ   reflect.Type
	name  string
	size  uintptr
	plain bool     // holds no pointers
	typed assigner // nil if plain, or known only by reflection
	about *deep.Type
}

func shapeOf(t reflect.Type) *shape {
	about := deep.Of(t)
	return &shape{typ: t, name: about.Name, size: about.Size, plain: about.Plain, about: about}
}

func compareTypes(a, b *shape) int {
	if order := cmp.Compare(a.name, b.name); order != 0 {
		return order
	}
	return cmp.Compare(a.typ.PkgPath(), b.typ.PkgPath())
}
