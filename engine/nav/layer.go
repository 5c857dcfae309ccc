package nav

import (
	"image"

	"github.com/sortie/sortie/geom"
)

// layer is the grid as agents of one size see it. Each cell stands for the block of
// cells that such an agent covers, so that searches treat every agent as one cell wide.
type layer struct {
	grid      *Grid
	size      int
	footprint []image.Point
	// shift leads from the centre of a cell to that of the block that it stands for.
	shift geom.Vec
	// costs has the dearest cell of each block, or Blocked if any is.
	costs []Cost
	// moves has, for each cell, a bit for each direction in which it can be left.
	moves []uint8
	// allMoves is the moves of a cell with nothing blocked around it, counting any diagonals.
	allMoves uint8
	regions  regions

	// journal lists the latest cells whose cost has changed, for fields to catch up with. forgotten counts those before them.
	journal   []int32
	forgotten uint64
}

// maxJournal is how many changes a field can fall behind by, before it is computed afresh.
const maxJournal = 4096

func newLayer(g *Grid, size int) *layer {
	l := &layer{grid: g, size: size, footprint: g.footprint(size), allMoves: 0xff}
	if g.hex {
		l.allMoves = 1<<g.sides - 1
	}
	for _, p := range l.footprint {
		l.shift = l.shift.Add(g.toPixels.ApplyDirection(geom.FromPoint(p)).Scale(1 / float32(len(l.footprint))))
	}
	l.costs = make([]Cost, len(g.costs))
	l.moves = make([]uint8, len(g.costs))
	for y := 1; y < g.height-1; y++ {
		for x := 1; x < g.width-1; x++ {
			p := image.Pt(x, y)
			l.costs[g.index(p)] = l.blockCost(p)
		}
	}
	for i := range int32(len(l.moves)) {
		l.moves[i] = l.movesOf(i)
	}
	l.regions.init(l)
	return l
}

func (l *layer) blockCost(p image.Point) Cost {
	g, dearest := l.grid, Blocked
	for _, part := range l.footprint {
		cell := p.Add(part)
		if !g.inside(cell) || g.costs[g.index(cell)] == Blocked {
			return Blocked
		}
		dearest = max(dearest, g.costs[g.index(cell)])
	}
	return dearest
}

func (l *layer) movesOf(index int32) (moves uint8) {
	g := l.grid
	if l.costs[index] == Blocked {
		return 0
	}
	for i := range g.sides {
		if l.costs[index+g.directions[i].offset] != Blocked {
			moves |= 1 << i
		}
	}
	if g.hex || g.noDiagonals {
		return moves
	}
	for i := range 4 {
		beside := uint8(1<<i | 1<<((i+1)%4))
		if moves&beside == beside && l.costs[index+g.directions[4+i].offset] != Blocked {
			moves |= 1 << (4 + i)
		}
	}
	return moves
}

// update follows a change to one cell of the grid.
func (l *layer) update(changed image.Point) {
	g := l.grid
	for _, part := range l.footprint {
		if p := changed.Sub(part); g.inside(p) {
			l.set(g.index(p), l.blockCost(p))
		}
	}
}

func (l *layer) set(index int32, cost Cost) {
	old := l.costs[index]
	if cost == old {
		return
	}
	l.costs[index] = cost
	if len(l.journal) == maxJournal {
		l.journal = append(l.journal[:0], l.journal[maxJournal/2:]...)
		l.forgotten += maxJournal / 2
	}
	l.journal = append(l.journal, index)
	if cost != Blocked && old != Blocked {
		return
	}
	l.moves[index] = l.movesOf(index)
	for i := range l.grid.directions {
		neighbor := index + l.grid.directions[i].offset
		l.moves[neighbor] = l.movesOf(neighbor)
	}
	if cost == Blocked {
		l.regions.block(index)
	} else {
		l.regions.unblock(index)
	}
}

// stepCost returns the cost of a step from one open cell to another, which is the same both ways.
func (l *layer) stepCost(from int32, d *direction) uint32 {
	if l.grid.dear == 0 {
		return 2 * d.length
	}
	return d.length * (uint32(l.costs[from]) + uint32(l.costs[from+d.offset]))
}

func (l *layer) isOpen(p image.Point) bool {
	return l.grid.inside(p) && l.costs[l.grid.index(p)] != Blocked
}

// local turns a point of the world into the layer's pixels, in which an agent's cell is the one under it. world does the reverse.
func (l *layer) local(p geom.Vec) geom.Vec { return p.Sub(l.grid.Origin).Sub(l.shift) }
func (l *layer) world(p geom.Vec) geom.Vec { return p.Add(l.shift).Add(l.grid.Origin) }

// margin returns how far from blocked cells of the layer an agent must keep: the part of its radius that its size does not cover.
func (l *layer) margin(radius float32) float32 {
	const least, most = 0.01, 0.4995
	width := l.grid.narrowest
	margin := radius - geom.Mul(width, float32(l.size-1)/2)
	if !(margin > least*width) {
		return geom.Mul(least, l.grid.doorway)
	}
	return min(margin, geom.Mul(most, l.grid.doorway))
}

// anyRegion stands for the label of whichever region is nearest.
const anyRegion = 0

// nearestOpen returns the cell under a local point if that is open, whatever its region. If not, it returns the nearest
// cell of the region that is no more cells away than the agent is wide, so that a point at a wall still counts.
func (l *layer) nearestOpen(at geom.Vec, region int32) (nearest image.Point, ok bool) {
	g := l.grid
	under := g.pointAt(at)
	if l.isOpen(under) {
		return under, true
	}
	var least float32
	for y := -l.size; y <= l.size; y++ {
		for x := -l.size; x <= l.size; x++ {
			p := under.Add(image.Pt(x, y))
			if !l.isOpen(p) || region != anyRegion && l.regions.labels[g.index(p)] != region {
				continue
			}
			if apart := g.center(p).Sub(at).Len(); !ok || apart < least {
				nearest, least, ok = p, apart, true
			}
		}
	}
	return nearest, ok
}

// ends returns the cells in which a path between two local points starts and ends, and whether there is one.
func (l *layer) ends(from, to geom.Vec) (start, goal image.Point, ok bool) {
	start, ok = l.nearestOpen(from, anyRegion)
	if !ok {
		return start, goal, false
	}
	goal, ok = l.nearestOpen(to, l.regions.labels[l.grid.index(start)])
	return start, goal, ok && l.joins(start, goal)
}

// joins reports whether two cells are open, with a way between them.
func (l *layer) joins(a, b image.Point) bool {
	g, labels := l.grid, l.regions.labels
	return l.isOpen(a) && l.isOpen(b) && labels[g.index(a)] == labels[g.index(b)]
}
