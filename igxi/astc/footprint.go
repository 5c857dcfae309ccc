package astc

import (
	"fmt"
	"sync"
)

const (
	blockBytes = 16
	maxSide    = 12
	maxTexels  = maxSide * maxSide
	maxWeights = 64 // in a block, both planes together
	modeBits   = 11
)

// A footprint is a block size, with the tables that depend on it.
type footprint struct {
	*quantization
	width, height int
	modes         [1 << modeBits]mode
	grids         []*grid
}

// A mode is the meaning of the first bits of a block: how its weights are stored.
type mode struct {
	grid   *grid // nil if the mode is illegal
	code   uint16
	level  uint8
	planes uint8
	bits   uint8 // taken by the weights
}

// blockSize builds the tables of one footprint when they are first needed.
type blockSize struct {
	width, height int

	decodeOnce, encodeOnce sync.Once
	footprint              *footprint
	catalog                *catalog
}

var blockSizes = [...]blockSize{
	{width: 4, height: 4}, {width: 5, height: 4}, {width: 5, height: 5}, {width: 6, height: 5},
	{width: 6, height: 6}, {width: 8, height: 5}, {width: 8, height: 6}, {width: 8, height: 8},
	{width: 10, height: 5}, {width: 10, height: 6}, {width: 10, height: 8}, {width: 10, height: 10},
	{width: 12, height: 10}, {width: 12, height: 12},
}

func findBlockSize(width, height int) (*blockSize, error) {
	for i := range blockSizes {
		if s := &blockSizes[i]; s.width == width && s.height == height {
			return s, nil
		}
	}
	return nil, fmt.Errorf("astc: %dx%d is not a block size: use 4x4, 5x4, 5x5, 6x5, 6x6, "+
		"8x5, 8x6, 8x8, 10x5, 10x6, 10x8, 10x10, 12x10 or 12x12", width, height)
}

func (s *blockSize) forDecoding() *footprint {
	s.decodeOnce.Do(func() { s.footprint = newFootprint(s.width, s.height) })
	return s.footprint
}

func (s *blockSize) forEncoding() *catalog {
	s.encodeOnce.Do(func() { s.catalog = newCatalog(s.forDecoding()) })
	return s.catalog
}

func newFootprint(width, height int) *footprint {
	f := &footprint{quantization: sharedQuantization(), width: width, height: height}
	var grids [maxSide + 1][maxSide + 1]*grid
	for code := range f.modes {
		w, h, level, planes := parseMode(code)
		if level < 0 || w > width || h > height || w*h*planes > maxWeights {
			continue
		}
		bits := radices[level].size(w * h * planes)
		if bits < 24 || bits > 96 {
			continue
		}
		if grids[w][h] == nil {
			grids[w][h] = newGrid(w, h, width, height)
			f.grids = append(f.grids, grids[w][h])
		}
		f.modes[code] = mode{grids[w][h], uint16(code), uint8(level), uint8(planes), uint8(bits)}
	}
	return f
}

// parseMode returns the grid size, the weight level and the number of planes
// of a mode. The level is negative if the mode is reserved.
func parseMode(code int) (w, h, level, planes int) {
	a, b := code>>5&3, code>>7&3
	fine, dual := code>>9&1, code>>10
	rangeBits := code & 3
	if rangeBits != 0 {
		switch shape := code >> 2 & 3; {
		case shape == 0:
			w, h = b+4, a+2
		case shape == 1:
			w, h = b+8, a+2
		case shape == 2:
			w, h = a+2, b+8
		case b < 2:
			w, h = a+2, b+6
		default:
			w, h = b, a+2
		}
	} else {
		rangeBits = code >> 2 & 3
		switch {
		case b == 0:
			w, h = 12, a+2
		case b == 1:
			w, h = a+2, 12
		case b == 2:
			w = a + 6
			h = code>>9 + 6
			fine = 0
			dual = 0
		case a == 0:
			w, h = 6, 10
		case a == 1:
			w, h = 10, 6
		}
	}
	if rangeBits == 0 || w == 0 {
		return 0, 0, -1, 0
	}
	return w, h, 2*rangeBits + code>>4&1 - 2 + 6*fine, dual + 1
}
