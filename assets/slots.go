package assets

import (
	"fmt"
	"sync/atomic"
)

// slots is the table behind IDs. Reading takes no lock; everything else needs the manager's.
type slots struct {
	table atomic.Pointer[[]atomic.Pointer[version]]
	used  uint32   // indexes handed out so far; index 0 is never used
	free  []uint32 // the next ID of each free slot
}

// version is one value of a resource. It never changes.
type version struct {
	id    uint32
	value any // a *T
	entry *entry
}

func (s *slots) get(id uint32) *version {
	table := *s.table.Load()
	if i := int(id & MaxResources); i < len(table) {
		if v := table[i].Load(); v != nil && v.id == id {
			return v
		}
	}
	return nil
}

func (s *slots) set(id uint32, v *version) { (*s.table.Load())[id&MaxResources].Store(v) }

func (s *slots) reserve() (uint32, error) {
	if last := len(s.free) - 1; last >= 0 {
		id := s.free[last]
		s.free = s.free[:last]
		return id, nil
	}
	if s.used == MaxResources {
		return 0, fmt.Errorf("a manager holds at most %d resources", MaxResources)
	}
	s.used++
	if old := *s.table.Load(); int(s.used) >= len(old) {
		table := make([]atomic.Pointer[version], max(64, 2*len(old)))
		for i := range old {
			table[i].Store(old[i].Load())
		}
		s.table.Store(&table)
	}
	return s.used, nil
}

// release frees a slot for its next generation, or retires it after its last.
func (s *slots) release(id uint32) {
	s.set(id, nil)
	if next := id + 1<<indexBits; next > id {
		s.free = append(s.free, next)
	}
}
