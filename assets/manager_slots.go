package assets

import (
	"fmt"
	"sync/atomic"
)

// slots is the table behind IDs. Reading takes no lock; everything else needs the manager's.
type slots struct {
	table  atomic.Pointer[[]atomic.Pointer[version]] // its length is a power of two
	vacant version                                   // what a slot with no resource holds
	used   uint32                                    // indexes handed out so far; index 0 is never used
	free   []uint32                                  // the next ID of each free slot
}

// version is one value of a resource. It never changes.
type version struct {
	id    uint32
	value any // a *T
	entry *entry
}

func (s *slots) init() {
	s.table.Store(new(make([]atomic.Pointer[version], 1)))
	s.set(0, &s.vacant)
}

// at returns the only version that can have this ID. It is small enough for [Get] to be inlined.
func (s *slots) at(id uint32) *version {
	table := *s.table.Load()
	return table[int(id)&(len(table)-1)].Load()
}

func (s *slots) get(id uint32) *version {
	if v := s.at(id); v.id == id && id != 0 {
		return v
	}
	return nil
}

func (s *slots) set(id uint32, v *version) { (*s.table.Load())[id&maxResources].Store(v) }

func (s *slots) reserve() (uint32, error) {
	if last := len(s.free) - 1; last >= 0 {
		id := s.free[last]
		s.free = s.free[:last]
		return id, nil
	}
	if s.used == maxResources {
		return 0, fmt.Errorf("a manager holds at most %d resources", maxResources)
	}
	s.used++
	if old := *s.table.Load(); int(s.used) >= len(old) {
		table := make([]atomic.Pointer[version], max(64, 2*len(old)))
		for i := range table {
			table[i].Store(&s.vacant)
			if i < len(old) {
				table[i].Store(old[i].Load())
			}
		}
		s.table.Store(&table)
	}
	return s.used, nil
}

// release frees a slot for its next generation, or retires it after its last.
func (s *slots) release(id uint32) {
	s.set(id, &s.vacant)
	if next := id + 1<<indexBits; next > id {
		s.free = append(s.free, next)
	}
}
