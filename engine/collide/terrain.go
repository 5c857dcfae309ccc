package collide

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// Terrain is a grid of solid and empty cells, with cell (0, 0) at the origin.
// If it is also a [ShapedTerrain], its shapes are what is solid.
type Terrain interface {
	// Solid must answer for any cell, also one outside the map.
	Solid(x, y int) bool
	CellSize() geom.Vec
}

// MaxCells is how much of one movement, in cells, is tested against terrain.
const MaxCells = 1 << 16

const (
	// maxVisits bounds the work of a sweep, which looks at each cell under the shape for each cell that it moves.
	maxVisits = 1 << 22
	// farthest keeps the numbers of cells within 32 bits.
	farthest = 1 << 29
)

// SweepTerrain moves a shape from at by motion, and reports where it first
// reaches into the terrain. Its cost grows with the distance to that place.
// It meets nothing past [MaxCells], after it has looked at 4 million cells, or
// if a number is not finite.
func SweepTerrain(terrain Terrain, shape Shape, at, motion geom.Vec) (Hit, bool) {
	return sweepTerrain(terrain, &shape, at, motion, 0)
}

// sweepTerrain is [SweepTerrain] for which an overlap no deeper than tolerance is no hit.
func sweepTerrain(terrain Terrain, shape *Shape, at, motion geom.Vec, tolerance float32) (Hit, bool) {
	size := terrain.CellSize()
	cells := func(v geom.Vec) float32 { return max(geom.Abs(v.X)/size.X, geom.Abs(v.Y)/size.Y) }
	from, length := shape.Bounds(at), cells(motion)
	if !(length <= math.MaxFloat32 && cells(from.Min) <= farthest && cells(from.Max) <= farthest) {
		return Hit{}, false
	}
	tested := float32(1)
	if length > MaxCells {
		tested = MaxCells / length
		motion = motion.Scale(tested)
		length = cells(motion)
	}
	s := terrainSweep{terrain: terrain, shape: *shape, at: at, motion: motion, tolerance: tolerance}
	byCells := tolerance == 0 && shape.isUpright()
	if shaped, ok := terrain.(ShapedTerrain); ok && byCells {
		byCells = shaped.Layout().WholeCells
	}
	legs := int(length) + 1
	if !byCells {
		legs = legs/cellsPerEdgeLeg + 1
		s.checkBuried()
	}
	var visits int64
	for leg := 1; leg <= legs; leg++ {
		done := float32(leg) / float32(legs)
		to := shape.Bounds(at.Add(motion.Scale(done)))
		area := from.Union(to)
		left, right := int(geom.Floor(area.Min.X/size.X)), int(geom.Floor(area.Max.X/size.X))
		top, bottom := int(geom.Floor(area.Min.Y/size.Y)), int(geom.Floor(area.Max.Y/size.Y))
		visits += int64(right-left+1) * int64(bottom-top+1)
		if visits > maxVisits {
			break
		}
		if byCells {
			s.tryCells(left, top, right, bottom, size)
		} else {
			s.tryEdges(area)
		}
		if s.found && s.best.Time <= done {
			break
		}
		from = to
	}
	s.best.Time *= tested
	return s.best, s.found
}

// cellsPerEdgeLeg is how many cells of a movement are tested against edges at a time.
const cellsPerEdgeLeg = 4

// terrainSweep is the search for where one shape first meets terrain.
type terrainSweep struct {
	terrain    Terrain
	shape      Shape
	at, motion geom.Vec
	tolerance  float32
	best       Hit
	found      bool
	// onSeam means that the best hit is on a side between two solid cells.
	onSeam bool
}

func (s *terrainSweep) tryCells(left, top, right, bottom int, size geom.Vec) {
	cell := sum(s.shape.upright(), upright{size: size})
	// A ray along the line between two rows only touches each. It is moved into the second, where it meets what is solid in both.
	at := s.at
	alongX := oneIf(s.shape.Radius+s.shape.Size.Y == 0 && s.motion.Y == 0 && at.Y == float32(top)*size.Y)
	alongY := oneIf(s.shape.Radius+s.shape.Size.X == 0 && s.motion.X == 0 && at.X == float32(left)*size.X)
	if alongX|alongY != 0 {
		at = at.Add(geom.V(float32(alongY), float32(alongX)).Mul(size).Scale(1.0 / 1024))
	}
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if !s.terrain.Solid(x, y) || alongX|alongY != 0 && !s.terrain.Solid(x-alongY, y-alongX) {
				continue
			}
			hit, ok := cell.cast(at.Sub(geom.V(float32(x)+0.5, float32(y)+0.5).Mul(size)), s.motion)
			if !ok || s.found && hit.Time > s.best.Time {
				continue
			}
			// Of hits at one moment, a side on the surface beats a seam between two cells.
			onSeam := s.terrain.Solid(x+int(hit.Normal.X), y+int(hit.Normal.Y))
			if !s.found || hit.Time < s.best.Time || s.onSeam && !onSeam || s.onSeam == onSeam && hit.Depth > s.best.Depth {
				s.best, s.onSeam, s.found = hit, onSeam, true
			}
		}
	}
}

func (s *terrainSweep) tryEdges(area geom.Rect) {
	var moving, edge Convex
	for i := range s.shape.Pieces() {
		moving.Set(&s.shape, i, geom.Vec{}, unturned)
		isRay := moving.count == 1 && moving.radius == 0
		for e := range Edges(s.terrain, area) {
			if e.IsFlaw() && !isRay {
				continue
			}
			edge.SetEdge(&e, s.at)
			hit, ok := moving.Sweep(s.motion, &edge, geom.Vec{}, s.tolerance)
			if ok && (!e.OneWay || hit.StopsOneWay(s.motion)) && (!s.found || hit.Before(s.best)) {
				s.best, s.found = hit, true
			}
		}
	}
}

// StopsOneWay reports whether a one-way platform stops a shape that hit it with
// that motion: whether the shape comes down on it, and has not already passed into it.
func (h Hit) StopsOneWay(motion geom.Vec) bool {
	return h.Normal.Y < -0.1 && h.Depth < MinEdge && motion.Dot(h.Normal) <= 0
}

// checkBuried finds the nearest way out for a shape whose middle is inside the terrain.
// Edges are solid from one side only, so they would not see it.
func (s *terrainSweep) checkBuried() {
	if s.shape.Pieces() == 0 {
		return
	}
	var piece Convex
	piece.Set(&s.shape, 0, geom.Vec{}, unturned)
	if hit, ok := piece.Unbury(s.terrain, s.at); ok && hit.Depth > s.tolerance {
		s.best, s.found = hit, true
	}
}

// Unbury reports whether the middle of c, with its origin at a point of the
// world, is inside the terrain. The hit leads it out through the nearest edge
// within two cells, or else up by one cell.
func (c *Convex) Unbury(terrain Terrain, at geom.Vec) (Hit, bool) {
	middle := c.Middle().Add(at)
	if !Contains(terrain, middle) {
		return Hit{}, false
	}
	cell := terrain.CellSize()
	hit := Hit{Normal: geom.V(0, -1), Depth: cell.Y}
	least := float32(math.MaxFloat32)
	for e := range Edges(terrain, geom.Around(middle, cell.Scale(4))) {
		out := nearestOnSegment(middle, e.From, e.To).Sub(middle)
		if normal := e.Normal(); !e.OneWay && !e.IsFlaw() && out.Dot(normal) >= 0 && out.Dot(out) < least {
			least = out.Dot(out)
			hit = Hit{Normal: normal, Depth: e.From.Sub(at).Sub(c.Support(normal.Scale(-1))).Dot(normal)}
		}
	}
	return hit, hit.Depth > 0
}
