package ecs

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"sync"
)

// World holds entities, their components and resources. Make one with
// [NewWorld].
type World struct {
	allocator
	generation uint64 // of the latest handle, already shifted into place
	tables     []*table
	queue

	components []*component
	byType     map[reflect.Type]*component
	archetypes map[string]*table
	changes    map[string]*change
	key        []byte // scratch for the keys of archetypes and changes
	// SpawnIDs was last given these, which lead to this table.
	lastIDs   []ID
	lastByIDs *table

	observers []*observer
	relations []*Relation
	links     int // entities' targets, over all relations
	resources resources

	everything Query
	refreshing sync.Mutex // guards queries' lists of tables
	walkers    *walkers   // made on first use
	namer      Namer
	crew       *crew
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		generation: rand.Uint64() &^ indexMask,
		byType:     map[reflect.Type]*component{},
		archetypes: map[string]*table{},
		changes:    map[string]*change{},
	}
	w.reset()
	w.everything.world = w
	return w
}

// All loops over every entity.
func (w *World) All() iter.Seq[Entity] { return w.everything.Entities() }

// Reset removes every entity, without calling observers, and starts indices
// from 1 again. Old handles stay dead. Memory, resources, queries, maps and
// observers are kept. It panics inside a loop.
func (w *World) Reset() {
	w.refuseDeferred("Reset")
	for _, t := range w.tables {
		t.truncate(0)
	}
	for _, r := range w.relations {
		r.links = r.links[:0]
	}
	w.links = 0
	w.reset()
}
