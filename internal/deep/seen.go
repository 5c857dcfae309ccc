package deep

import "math/bits"

// A mark identifies something that a walk has met.
type mark struct {
	address uintptr
	length  int // of a slice, or one of the values below
	typ     int32
}

// What a mark stands for, if not for a slice.
const (
	markPointer = -1 - iota
	markMap
	markCapacity // the array of a slice, by its last item
	markID
)

func markOf(t *Type, address pointer, length int) mark {
	return mark{uintptr(address), length, t.index}
}

// seen maps marks to numbers. Unlike Go's map, it is emptied in constant time,
// which a walk in every tick needs.
type seen struct {
	cells []cell // open addressing; the length is a power of two
	count int
	epoch uint32 // cells of any other are empty
}

type cell struct {
	address uintptr
	length  int
	typ     int32
	epoch   uint32
	value   uint64
}

func (s *seen) reset() {
	s.count = 0
	s.epoch++
	if s.epoch == 0 {
		s.cells = nil
	}
}

// cellOf returns the cell that holds m, or else the empty one where it belongs.
func (s *seen) cellOf(m mark) *cell {
	high, low := bits.Mul64(uint64(m.address)+uint64(m.length)<<40, odd1)
	for i := high ^ low>>32; ; i++ {
		c := &s.cells[i&uint64(len(s.cells)-1)]
		if c.epoch != s.epoch || c.address == m.address && c.length == m.length && c.typ == m.typ {
			return c
		}
	}
}

func (s *seen) find(m mark) (value uint64, found bool) {
	if s.count == 0 {
		return 0, false
	}
	c := s.cellOf(m)
	return c.value, c.epoch == s.epoch
}

// add gives m a value, unless it has one. It returns the value that m then has.
func (s *seen) add(m mark, value uint64) (kept uint64, isNew bool) {
	if 2*s.count >= len(s.cells) {
		s.grow()
	}
	c := s.cellOf(m)
	if c.epoch == s.epoch {
		return c.value, false
	}
	*c = cell{m.address, m.length, m.typ, s.epoch, value}
	s.count++
	return value, true
}

func (s *seen) grow() {
	old := s.cells
	s.cells = make([]cell, max(2*len(old), 16))
	s.epoch = max(s.epoch, 1)
	for _, c := range old {
		if c.epoch == s.epoch {
			*s.cellOf(mark{c.address, c.length, c.typ}) = c
		}
	}
}
