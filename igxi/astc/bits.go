package astc

import (
	"encoding/binary"
	"math/bits"
)

// bits128 is a block, or a run of bits taken from one. Bit 0 is the lowest
// bit of the first byte.
type bits128 struct{ lo, hi uint64 }

func loadBits(block []byte) bits128 {
	return bits128{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
}

func (b bits128) store(block []byte) {
	binary.LittleEndian.PutUint64(block, b.lo)
	binary.LittleEndian.PutUint64(block[8:], b.hi)
}

// from drops the bits below the given one. Like the other methods, it relies
// on a shift by 64 or more, or by a count that wrapped round, giving zero.
func (b bits128) from(at uint) bits128 {
	return bits128{b.lo>>at | b.hi<<(64-at) | b.hi>>(at-64), b.hi >> at}
}

// skip is a faster from, for 1 to 63 bits.
func (b bits128) skip(n uint) bits128 {
	return bits128{b.lo>>(n&63) | b.hi<<(-n&63), b.hi >> (n & 63)}
}

// first keeps the lowest n bits.
func (b bits128) first(n uint) bits128 {
	if n < 64 {
		return bits128{b.lo & (1<<n - 1), 0}
	}
	return bits128{b.lo, b.hi & (1<<(n-64) - 1)}
}

// field returns n bits, at most 32, starting at the given one.
func (b bits128) field(at, n uint) uint {
	return uint(b.from(at).lo & (1<<n - 1))
}

// with returns b with v merged in, starting at the given bit.
func (b bits128) with(at uint, v uint64) bits128 {
	return bits128{b.lo | v<<at, b.hi | v>>(64-at) | v<<(at-64)}
}

// reversed turns the block end for end: weights are stored from the top down.
func (b bits128) reversed() bits128 {
	return bits128{bits.Reverse64(b.hi), bits.Reverse64(b.lo)}
}
