package bc

import "sync"

// unit is the position of the far end of a line.
const unit = 256

// A lineFormat is how a block stores a line through colour space: the
// precision of its two ends, and the stops along it that pixels may take.
type lineFormat struct {
	channels int
	// grids lists the choices of low bits that all channels of an end share.
	// Each maps [end][channel][value] to the nearest value that can be stored.
	grids [][2][4]*[256]uint8
	// nearest maps a position from 0 to 255 to the closest stop.
	nearest [256]uint8
	// moments holds that stop's place in its low half, and the square in its high.
	moments [256]uint64
	// flat maps [channel][value] to ends whose second stop is closest to it.
	// A format with shared bits has none.
	flat [4]*[256][2]uint8
}

// sharedBits lists the values that the shared low bits of the two ends may take.
type sharedBits [][2]uint8

var (
	bitPerEnd  = sharedBits{{0, 0}, {0, 1}, {1, 0}, {1, 1}}
	bitPerLine = sharedBits{{0, 0}, {1, 1}}
	bitsSet    = sharedBits{{1, 1}}
)

// lazyFormat returns a format that is built on first use, so that programs that
// only decode never pay for it. It has a number of stops, and bits for each
// channel that do not count the shared ones. Stop gives the exact value of a stop.
func lazyFormat(bits []uint, shared sharedBits, stops int, stop func(a, b, i int) int) func() *lineFormat {
	return sync.OnceValue(func() *lineFormat {
		f := &lineFormat{channels: len(bits), grids: make([][2][4]*[256]uint8, max(1, len(shared)))}
		for c, n := range bits {
			for i, low := range shared {
				f.grids[i][0][c] = newGrid(n+1, int(low[0]), 2)
				f.grids[i][1][c] = newGrid(n+1, int(low[1]), 2)
			}
			if shared == nil {
				grid := newGrid(n, 0, 1)
				f.grids[0][0][c], f.grids[0][1][c] = grid, grid
				f.flat[c] = newFlatEnds(n, stop)
			}
		}
		i := 0
		for t := range f.nearest {
			if i+1 < stops && 2*t+1 > stop(0, unit, i)+stop(0, unit, i+1) {
				i++
			}
			at := uint64(stop(0, unit, i))
			f.nearest[t] = uint8(i)
			f.moments[t] = at | at*at<<32
		}
		return f
	})
}

// expand widens a value of 4 to 8 bits to 8 by repeating its top bits.
func expand(v uint32, bits uint) uint32 { return v<<(8-bits) | v>>(2*bits-8) }

// newGrid rounds to the codes first, first+step, ... of the given width.
func newGrid(bits uint, first, step int) *[256]uint8 {
	var grid [256]uint8
	code := uint32(first)
	for v := range grid {
		if next := code + uint32(step); next < 1<<bits && uint32(2*v) > expand(code, bits)+expand(next, bits) {
			code = next
		}
		grid[v] = uint8(expand(code, bits))
	}
	return &grid
}

func newFlatEnds(bits uint, stop func(a, b, i int) int) *[256][2]uint8 {
	var ends [256][2]uint8
	for v := range ends {
		least, code := 1<<30, v>>(8-bits)
		for i := max(code-2, 0); i <= min(code+2, 1<<bits-1); i++ {
			for j := max(code-4, 0); j <= min(code+4, 1<<bits-1); j++ {
				a, b := int(expand(uint32(i), bits)), int(expand(uint32(j), bits))
				miss := stop(a, b, 1) - v
				// Close ends leave GPUs least room to differ.
				if cost := miss*miss<<14 + (a-b)*(a-b); cost < least {
					least = cost
					ends[v] = [2]uint8{uint8(a), uint8(b)}
				}
			}
		}
	}
	return &ends
}

// evenStops returns the rule of BC1 to BC5 for a line of n stops.
func evenStops(n int) func(a, b, i int) int {
	return func(a, b, i int) int { return (a*(n-1-i) + b*i) / (n - 1) }
}
