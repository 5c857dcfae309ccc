package ecs

import (
	"fmt"
	"slices"
	"strconv"
)

const (
	indexBits = 24
	indexMask = 1<<indexBits - 1

	// MaxEntities is the most entities that a world holds at once.
	MaxEntities = indexMask
)

// Entity is a handle to a game object. The zero value means none.
//
// Beside its index, a handle holds a 40-bit generation. A world counts these
// up from a random start and never back, not even for [World.Reset] or
// [World.Restore], so a handle from the past, from an undone future or from
// another world matches nothing. Generations are not simulation state: only ==
// reveals them, and neither order nor checksums depend on them.
type Entity struct{ bits uint64 }

// Index returns a small number, from 1, that no other living entity of the
// world has. It depends only on the operations performed, and is used again
// after a despawn. The zero Entity has index 0.
func (e Entity) Index() int { return int(e.bits & indexMask) }

// IsZero reports whether e is the zero Entity. A dead entity is not zero.
func (e Entity) IsZero() bool { return e.bits == 0 }

// String returns the index, as in "#12".
func (e Entity) String() string { return "#" + strconv.Itoa(e.Index()) }

// A slot says where the entity with its index lives. In a free slot, entity
// has some other index, so that no handle matches, and row is the next free
// index, or 0.
type slot struct {
	entity     Entity
	table, row uint32
}

// allocator hands out indices, the most recently freed first.
type allocator struct {
	slots []slot // slot 0 is never used, and those past the end are zero
	free  uint32
	alive int
}

func (a *allocator) reset() {
	clear(a.slots)
	*a = allocator{slots: append(a.slots[:0], slot{entity: Entity{1}})}
}

func (a *allocator) copyFrom(b *allocator) {
	clear(a.slots[min(len(a.slots), len(b.slots)):])
	a.slots = append(a.slots[:0], b.slots...)
	a.free, a.alive = b.free, b.alive
}

// find returns nil unless e is alive.
func (a *allocator) find(e Entity) *slot {
	if i := e.bits & indexMask; i < uint64(len(a.slots)) && a.slots[i].entity == e {
		return &a.slots[i]
	}
	return nil
}

// reserve makes sure that n more entities can be allocated without growing.
func (w *World) reserve(n int) {
	if n > MaxEntities-w.alive {
		panic(fmt.Sprintf("ecs: a world holds at most %d entities; despawn some first", MaxEntities))
	}
	if need := w.alive + n + 1; need > cap(w.slots) {
		// Capping here makes a full slice the only check that a spawn needs.
		capacity := 1 + min(max(need-1, grown(cap(w.slots)-1)), MaxEntities)
		w.slots = append(make([]slot, 0, capacity), w.slots...)
		for _, c := range w.components {
			w.updateDirect(c)
		}
	}
}

// allocate needs room: see reserve.
func (w *World) allocate(table, row uint32) Entity {
	i := w.free
	if i != 0 {
		w.free = w.slots[i].row
	} else {
		i = uint32(len(w.slots))
		w.slots = w.slots[:i+1]
	}
	w.generation += 1 << indexBits
	e := Entity{w.generation | uint64(i)}
	w.slots[i] = slot{e, table, row}
	return e
}

func (a *allocator) vacate(s *slot, index int) {
	*s = slot{row: a.free}
	a.free = uint32(index)
}

// Alive reports whether e is an entity of this world that has not been
// despawned. Inside a loop, see also [World.Doomed].
func (w *World) Alive(e Entity) bool { return w.find(e) != nil }

// Len returns the number of living entities.
func (w *World) Len() int { return w.alive }

// Tombstone returns a new handle that is not zero and is never alive. A loader
// uses it for a reference to an entity that had died.
func (w *World) Tombstone() Entity {
	w.refuseParallel()
	w.generation += 1 << indexBits
	if w.generation == 0 {
		return w.Tombstone()
	}
	return Entity{w.generation}
}

// FreeIndices returns the indices of despawned entities, in the order in which
// spawns will use them again.
func (w *World) FreeIndices() []int {
	indices := make([]int, 0, len(w.slots)-1-w.alive)
	for i := w.free; i != 0; i = w.slots[i].row {
		indices = append(indices, int(i))
	}
	return indices
}

// ResetWithIndices is [World.Reset], after which spawns take the given indices
// in order. They must be the numbers from 1 to len(indices), each once;
// otherwise it returns an error and changes nothing.
//
// It lets a saved game continue with the same checksum and iteration order. To
// save, list the entities in the order of [World.All], then [World.FreeIndices],
// and each relation's [Relation.Sources]. To load, pass the entities' indices
// followed by the free ones; spawn each entity in order with all its
// components ([World.SpawnIDs]); fill in the values; and set the relations in
// the order of their sources. Do all but the reset inside [World.Defer], and
// observers see finished entities.
func (w *World) ResetWithIndices(indices []int) error {
	if len(indices) > MaxEntities {
		return fmt.Errorf("ecs: %d entity indices, but a world holds at most %d", len(indices), MaxEntities)
	}
	seen := make([]bool, len(indices)+1)
	for _, i := range indices {
		if i < 1 || i > len(indices) {
			return fmt.Errorf("ecs: entity index %d is outside 1 to %d", i, len(indices))
		}
		if seen[i] {
			return fmt.Errorf("ecs: entity index %d appears twice", i)
		}
		seen[i] = true
	}
	w.Reset()
	w.reserve(len(indices))
	w.slots = w.slots[:len(indices)+1]
	for _, i := range slices.Backward(indices) {
		w.vacate(&w.slots[i], i)
	}
	return nil
}
