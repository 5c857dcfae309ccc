package astc

import (
	"cmp"
	"slices"
)

// A catalog lists the ways to code a block of one size, for the encoder.
type catalog struct {
	*footprint
	*rounding
	texels     []uint8    // 0, 1, 2, ...
	transposed texelBytes // each texel's index when counted column by column
	lattices   []lattice
	// across and down resample rows and columns, by the number of grid points.
	across, down [maxSide + 1]resampler
	samples      []uint8 // at most 64 texels, by which patterns are matched
	patterns     [maxSplit + 1]patternSet
}

// A lattice is a grid as the encoder sees it.
type lattice struct {
	*grid
	modes [2][]*mode // with one plane and with two, finest weights first
	taps  [][]tap    // for each point, the texels that it moves
	gain  float32    // how much of the points' squared error reaches a texel
}

type tap struct {
	texel uint8
	share float32
}

func newCatalog(f *footprint) *catalog {
	c := &catalog{footprint: f, rounding: sharedRounding()}
	for i := range f.width * f.height {
		c.texels = append(c.texels, uint8(i))
		c.transposed[i] = uint8(i%f.width*f.height + i/f.width)
	}
	modes := map[*grid][]*mode{}
	for i := range f.modes {
		modes[f.modes[i].grid] = append(modes[f.modes[i].grid], &f.modes[i])
	}
	for _, g := range f.grids {
		c.lattices = append(c.lattices, newLattice(g, modes[g]))
	}
	// Fine grids are the likeliest to win, and an early winner prunes the rest.
	slices.SortStableFunc(c.lattices, func(a, b lattice) int { return cmp.Compare(len(b.taps), len(a.taps)) })
	for points := 2; points <= f.width; points++ {
		c.across[points] = newResampler(f.width, points)
	}
	for points := 2; points <= f.height; points++ {
		c.down[points] = newResampler(f.height, points)
	}
	c.samples = sampleTexels(c.texels)
	for subsets := 2; subsets <= maxSplit; subsets++ {
		c.patterns[subsets] = c.newPatternSet(subsets)
	}
	return c
}

func newLattice(g *grid, modes []*mode) lattice {
	l := lattice{grid: g, taps: make([][]tap, g.width*g.height)}
	slices.SortStableFunc(modes, func(a, b *mode) int { return cmp.Compare(b.level, a.level) })
	for _, m := range modes {
		if list := &l.modes[m.planes-1]; len(*list) == 0 || (*list)[len(*list)-1].level != m.level {
			*list = append(*list, m)
		}
	}
	for texel, b := range g.blends {
		for k, sixteenths := range b.shares {
			if sixteenths != 0 {
				point, share := int(b.corner)+k&1+k>>1*g.width, float32(sixteenths)/16
				l.taps[point] = append(l.taps[point], tap{uint8(texel), share})
				l.gain += mul(share, share)
			}
		}
	}
	l.gain /= float32(len(g.blends))
	return l
}
