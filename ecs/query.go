package ecs

import (
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
)

// Query finds entities by the components that they have. [Query1] to [Query8]
// embed it and add typed access.
//
// Make a query once and keep it: it remembers which tables match. The world
// does not refer to it, so there is nothing to close.
//
// Loops visit tables in the order of their components' type names, and a
// table's entities in order of arrival, except that the last takes the place
// of one that leaves.
type Query struct {
	world  *World
	tables []*table     // those that match, in order
	seen   atomic.Int32 // how many of the world's tables have been tried
	pattern
}

// NewQuery returns a query for the entities that pass all the filters.
func NewQuery(w *World, filters ...Filter) *Query {
	return &Query{world: w, pattern: w.pattern(nil, filters)}
}

func (q *Query) query() *Query { return q }

func (q *Query) matches() []*table {
	if int(q.seen.Load()) < len(q.world.tables) {
		q.refresh()
	}
	return q.tables
}

// refresh leaves the old list as it is, for an outer loop may be walking it.
// The chunks of a Parallel loop may call it at the same time.
func (q *Query) refresh() {
	q.world.refreshing.Lock()
	defer q.world.refreshing.Unlock()
	defer q.seen.Store(int32(len(q.world.tables)))
	var found []*table
	for _, t := range q.world.tables[q.seen.Load():] {
		if t.home == nil && q.accepts(t) {
			found = append(found, t)
		}
	}
	if len(found) == 0 {
		return
	}
	slices.SortFunc(found, compareTables)
	merged, old := make([]*table, 0, len(q.tables)+len(found)), q.tables
	for _, t := range found {
		i, _ := slices.BinarySearchFunc(old, t, compareTables)
		merged = append(append(merged, old[:i]...), t)
		old = old[i:]
	}
	merged = append(merged, old...)
	q.tables = merged
}

// begin opens a loop, which the caller closes with release.
func (q *Query) begin() []*table {
	q.world.hold()
	return q.matches()
}

// Entities loops over the matching entities.
func (q *Query) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
	tables:
		for _, t := range q.begin() {
			for _, e := range t.entities {
				if !yield(e) {
					break tables
				}
			}
		}
		q.world.release()
	}
}

// Count returns how many entities a loop would visit.
func (q *Query) Count() int {
	n := 0
	for _, t := range q.matches() {
		n += len(t.entities)
	}
	return n
}

// At returns the entity that a loop would visit after i others. It panics
// unless 0 <= i < Count().
func (q *Query) At(i int) Entity {
	row := i
	for _, t := range q.matches() {
		if uint(row) < uint(len(t.entities)) {
			return t.entities[row]
		}
		row -= len(t.entities)
	}
	panic(fmt.Sprintf("ecs: At(%d) of a query with %d entities; check Count first", i, q.Count()))
}

// Matches reports whether e is alive and passes the query's filters.
func (q *Query) Matches(e Entity) bool {
	s := q.world.find(e)
	return s != nil && q.accepts(q.world.tables[s.table])
}

// first returns the slot of the first matching entity, or nil.
func (q *Query) first() (Entity, *slot) {
	for _, t := range q.matches() {
		if len(t.entities) > 0 {
			return t.entities[0], q.world.find(t.entities[0])
		}
	}
	return Entity{}, nil
}

func (q *Query) related(r *Relation) *Relation {
	if r.world != q.world {
		panic("ecs: the relation belongs to another world; get this world's from NewRelation")
	}
	return r
}
