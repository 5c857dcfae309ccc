package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// Filter narrows a query or an observer.
type Filter struct {
	kind filterKind
	typ  reflect.Type // or nil, and then id
	id   ID
}

type filterKind uint8

const (
	filterWith filterKind = iota + 1
	filterWithout
	filterOptional
	filterExactly
)

// With keeps the entities that have component T.
func With[T any]() Filter { return Filter{kind: filterWith, typ: reflect.TypeFor[T]()} }

// Without keeps the entities that lack component T.
func Without[T any]() Filter { return Filter{kind: filterWithout, typ: reflect.TypeFor[T]()} }

// Optional lets entities lack T, which must be one of the query's own
// components. Their pointer or column for it is nil.
func Optional[T any]() Filter { return Filter{kind: filterOptional, typ: reflect.TypeFor[T]()} }

// Exactly keeps the entities that have no components but those of the query
// and of its With filters.
func Exactly() Filter { return Filter{kind: filterExactly} }

// WithID is [With] for a type known only at run time.
func WithID(id ID) Filter { return Filter{kind: filterWith, id: id} }

// WithoutID is [Without] for a type known only at run time.
func WithoutID(id ID) Filter { return Filter{kind: filterWithout, id: id} }

// A pattern is a list of filters resolved for one world.
type pattern struct {
	with, without, optional []*component
	exactly                 bool
}

func (w *World) pattern(own []*component, filters []Filter) pattern {
	var p pattern
	for _, f := range filters {
		switch f.kind {
		case filterWith:
			p.with = append(p.with, f.component(w))
		case filterWithout:
			p.without = append(p.without, f.component(w))
		case filterOptional:
			c := f.component(w)
			if !slices.Contains(own, c) {
				panic(fmt.Sprintf("ecs: Optional[%s] is not one of the query's components; add it to the type arguments", c.name))
			}
			p.optional = append(p.optional, c)
		case filterExactly:
			p.exactly = true
		}
	}
	for _, c := range own {
		if !slices.Contains(p.optional, c) {
			p.with = append(p.with, c)
		}
	}
	for _, c := range p.without {
		if slices.Contains(p.with, c) {
			panic(fmt.Sprintf("ecs: %s is both required and excluded, so nothing can match; drop one of the two", c.name))
		}
	}
	return p
}

func (f Filter) component(w *World) *component {
	if f.typ != nil {
		return w.register(f.typ)
	}
	return w.component(f.id)
}

func (p *pattern) accepts(t *table) bool {
	for _, c := range p.with {
		if !c.in(t) {
			return false
		}
	}
	for _, c := range p.without {
		if c.in(t) {
			return false
		}
	}
	return !p.exactly || !slices.ContainsFunc(t.components, func(c *component) bool {
		return !slices.Contains(p.with, c) && !slices.Contains(p.optional, c)
	})
}
