package astc

const (
	maxSubsets = 4
	seedBits   = 10
)

// partition writes the subset of each texel under one of the format's
// generated patterns. Each subset has a sawtooth ramp, and the highest wins.
func (f *footprint) partition(dst *texelBytes, subsets int, seed uint) {
	random := hashSeed(uint32(seed) + uint32(subsets-1)<<seedBits)
	shiftX, shiftY := uint32(5), uint32(5)
	if seed&2 != 0 {
		shiftX = 4
	}
	if subsets == 3 {
		shiftY = 6
	}
	if seed&1 == 0 {
		shiftX, shiftY = shiftY, shiftX
	}
	// The ramps run side by side, a byte each. Unused ones stay at zero.
	var row, stepX, stepY uint32
	for s := range subsets {
		x, y := random>>(8*s)&15, random>>(8*s+4)&15
		stepX |= x * x >> shiftX << (8 * s)
		stepY |= y * y >> shiftY << (8 * s)
		row |= random >> (14 - 4*s) & 63 << (8 * s)
	}
	if f.width*f.height < 31 {
		stepX, stepY = 2*stepX, 2*stepY
	}
	const wrap = 0x3F3F3F3F
	i := uint8(0)
	for range f.height {
		ramps := row
		for range f.width {
			// The two bits under each height name its subset and settle ties.
			ranked := ramps<<2 | 0x00010203
			dst[i] = 3 - uint8(max(ranked&255, ranked>>8&255, ranked>>16&255, ranked>>24))&3
			ramps = (ramps + stepX) & wrap
			i++
		}
		row = (row + stepY) & wrap
	}
}

func hashSeed(h uint32) uint32 {
	h ^= h >> 15
	h *= 0xEEDE0891 // (1 - 1<<17) * (1 + 1<<7) * (1 + 1<<4)
	h ^= h >> 5
	h += h << 16
	h ^= h >> 7
	h ^= h >> 3
	h ^= h << 6
	return h ^ h>>17
}
