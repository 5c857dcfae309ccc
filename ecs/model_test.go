package ecs_test

import (
	"maps"
	"reflect"
	"slices"

	"github.com/sortie/sortie/ecs"
)

// Follows is a relation that holds data and lets its sources live on.
type Follows struct {
	ecs.Link
	Distance int16
}

// A model is what a world should hold, kept in plain maps. Entities are
// numbered in order of spawning.
type model map[int]*modelEntity

type modelEntity struct {
	components map[reflect.Type]any
	targets    map[reflect.Type]modelLink
}

type modelLink struct{ target, since int }

func (m model) clone() model {
	c := model{}
	for n, e := range m {
		c[n] = &modelEntity{maps.Clone(e.components), maps.Clone(e.targets)}
	}
	return c
}

func (m model) spawn(n int, values ...any) {
	m[n] = &modelEntity{map[reflect.Type]any{}, map[reflect.Type]modelLink{}}
	m.exchange(n, nil, values...)
}

func (m model) exchange(n int, remove []reflect.Type, add ...any) {
	e := m[n]
	if e == nil {
		return
	}
	for _, t := range remove {
		delete(e.components, t)
	}
	for _, v := range add {
		e.components[reflect.TypeOf(v)] = v
	}
	maps.DeleteFunc(e.targets, func(t reflect.Type, _ modelLink) bool { return e.components[t] == nil })
}

func (m model) despawn(n int) {
	if m[n] == nil {
		return
	}
	delete(m, n)
	for _, relation := range relationTypes {
		for _, source := range m.sources(relation, n) {
			m.orphan(relation, source)
		}
	}
}

func (m model) orphan(relation reflect.Type, source int) {
	if relation == reflect.TypeFor[ecs.ChildOf]() {
		m.despawn(source)
	} else {
		m.exchange(source, []reflect.Type{relation})
	}
}

func (m model) relate(relation reflect.Type, source, target, now int) {
	e := m[source]
	if e == nil {
		return
	}
	if m[target] == nil {
		m.orphan(relation, source)
		return
	}
	if e.components[relation] == nil {
		e.components[relation] = reflect.Zero(relation).Interface()
	}
	if old, ok := e.targets[relation]; !ok || old.target != target {
		e.targets[relation] = modelLink{target, now}
	}
}

func (m model) sources(relation reflect.Type, target int) []int {
	var sources []int
	for n, e := range m {
		if l, ok := e.targets[relation]; ok && l.target == target {
			sources = append(sources, n)
		}
	}
	slices.SortFunc(sources, func(a, b int) int { return m[a].targets[relation].since - m[b].targets[relation].since })
	return sources
}

func (m model) having(t reflect.Type) []int {
	var found []int
	for _, n := range slices.Sorted(maps.Keys(m)) {
		if m[n].components[t] != nil {
			found = append(found, n)
		}
	}
	return found
}
