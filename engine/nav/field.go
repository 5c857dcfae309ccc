package nav

import (
	"image"
	"slices"

	"github.com/sortie/sortie/geom"
)

// Field knows the way from everywhere to the nearest of some goals, so a crowd of any number costs one search.
// It follows changes to its grid. It is not part of the world: set its goals from the world in each
// tick, which costs nothing while they stay in their cells. A [Beacon] does that, and spreads the work over ticks.
type Field struct {
	grid   *Grid
	radius float32
	flood  flood

	points []geom.Vec
	// goals are the cells of the points in the grid with that digest and origin.
	goals  []int32
	digest uint64
	origin geom.Vec
}

// NewField returns a field with no goals, for round agents of a radius.
func (g *Grid) NewField(radius float32) *Field { return &Field{grid: g, radius: radius} }

// SetGoals says where in the world the field leads. The search is made when the field is next asked.
//
//sortie:tick
func (f *Field) SetGoals(points ...geom.Vec) {
	f.points = append(f.points[:0], points...)
	f.grid.refresh()
	f.locateGoals(f.grid.layerFor(f.grid.sizeFor(f.radius)))
}

func (f *Field) locateGoals(l *layer) {
	f.digest, f.origin = f.grid.digest, f.grid.Origin
	f.goals = l.appendGoals(f.goals[:0], f.points)
}

// appendGoals fills an empty list with the cells that stand for some points of the world, sorted and with no repeats.
func (l *layer) appendGoals(goals []int32, points []geom.Vec) []int32 {
	for _, point := range points {
		if p, ok := l.nearestOpen(l.local(point), anyRegion); ok {
			goals = append(goals, l.grid.index(p))
		}
	}
	slices.Sort(goals)
	return slices.Compact(goals)
}

// cellAt brings the field up to date, and returns the cell for a point of the world, and whether a way leads from it.
func (f *Field) cellAt(p geom.Vec) (cell image.Point, ok bool) {
	g := f.grid
	g.refresh()
	l := g.layerFor(g.sizeFor(f.radius))
	if f.flood.layer != l || f.digest != g.digest || f.origin != g.Origin {
		f.locateGoals(l)
	}
	if !f.flood.isFor(l, f.goals) {
		f.flood.begin(l, f.goals)
	}
	f.flood.complete()
	cell, ok = l.nearestOpen(l.local(p), anyRegion)
	return cell, ok && f.flood.costs[g.index(cell)] != unreached
}

// Cost returns that of the cheapest path from a point to a goal, as [Grid.AppendCells] counts it, and whether there is one.
//
//sortie:tick
func (f *Field) Cost(p geom.Vec) (float32, bool) {
	cell, ok := f.cellAt(p)
	if !ok {
		return 0, false
	}
	return float32(f.flood.costs[f.grid.index(cell)]) / unitCost, true
}

// Direction returns the unit vector along which to go from a point. It is zero in a goal's cell, and where there is no way.
//
//sortie:tick
func (f *Field) Direction(p geom.Vec) geom.Vec {
	cell, ok := f.cellAt(p)
	if !ok {
		return geom.Vec{}
	}
	return f.flood.heading(cell, f.flood.layer.local(p))
}

// heading returns the direction from a local point, in or near a cell that the flood has reached.
func (f *flood) heading(cell image.Point, at geom.Vec) geom.Vec {
	l, g := f.layer, f.layer.grid
	index := g.index(cell)
	d, _ := f.bestStep(index)
	if f.costs[index] == 0 || d == nil {
		return geom.Vec{}
	}
	// In the open a crowd keeps its breadth. Near a wall it makes for the middle of the next cell.
	if l.moves[index] == l.allMoves && l.moves[index+d.offset] == l.allMoves {
		return d.unit
	}
	return g.center(cell.Add(d.step)).Sub(at).Unit()
}
