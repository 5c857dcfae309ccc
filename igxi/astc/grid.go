package astc

// texelBytes holds a byte for each texel of a block or each point of a grid.
// It is 256 long so that a uint8 indexes it without a bounds check.
type texelBytes [256]uint8

// A grid is the lattice on which a block stores its weights. It may be coarser
// than the block, whose texels then blend the four points around them.
type grid struct {
	width, height int
	full          bool // a point for each texel
	blends        []blend
}

// A blend gives one texel's weight.
type blend struct {
	corner uint8    // the point above and to the left
	shares [4]uint8 // in sixteenths: of that point, the next, and the two below
}

// gridPosition returns where a texel lies along a grid's side, in sixteenths.
func gridPosition(texel, texels, points int) int {
	scale := (1024 + texels/2) / (texels - 1)
	return (scale*texel*(points-1) + 32) >> 6
}

func newGrid(width, height, blockW, blockH int) *grid {
	g := &grid{width: width, height: height, full: width == blockW && height == blockH}
	g.blends = make([]blend, 0, blockW*blockH)
	for y := range blockH {
		gy := gridPosition(y, blockH, height)
		for x := range blockW {
			gx := gridPosition(x, blockW, width)
			fx, fy := uint8(gx&15), uint8(gy&15)
			both := (fx*fy + 8) >> 4
			g.blends = append(g.blends, blend{
				corner: uint8(gy>>4*width + gx>>4),
				shares: [4]uint8{16 - fx - fy + both, fx - both, fy - both, both},
			})
		}
	}
	return g
}

// infill returns the weight of each texel: points itself if the grid is full,
// and otherwise scratch.
func (g *grid) infill(points, scratch *texelBytes) *texelBytes {
	if g.full {
		return points
	}
	below := uint8(g.width)
	blends := g.blends
	for i := range blends {
		b := &blends[i]
		p := b.corner
		sum := uint32(points[p])*uint32(b.shares[0]) + uint32(points[p+1])*uint32(b.shares[1]) +
			uint32(points[p+below])*uint32(b.shares[2]) + uint32(points[p+below+1])*uint32(b.shares[3])
		scratch[uint8(i)] = uint8((sum + 8) >> 4)
	}
	return scratch
}
