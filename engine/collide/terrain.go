package collide

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// Terrain is a grid of solid and empty cells, with cell (0, 0) at the origin.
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
// reaches into a solid cell. Its cost grows with the distance to that cell.
// It meets nothing past [MaxCells], after it has looked at 4 million cells, or
// if a number is not finite.
func SweepTerrain(terrain Terrain, shape Shape, at, motion geom.Vec) (Hit, bool) {
	size := terrain.CellSize()
	cells := func(v geom.Vec) float32 { return max(geom.Abs(v.X)/size.X, geom.Abs(v.Y)/size.Y) }
	if start := shape.Bounds(at); !(cells(motion) <= math.MaxFloat32 && cells(start.Min) <= farthest && cells(start.Max) <= farthest) {
		return Hit{}, false
	}
	tested := float32(1)
	if cells(motion) > MaxCells {
		tested = MaxCells / cells(motion)
		motion = motion.Scale(tested)
	}
	cell := sum(shape, Shape{Size: size})
	var best Hit
	found, bestBuried := false, false
	legs := int(cells(motion)) + 1
	from, visits := at, int64(0)
	for leg := 1; leg <= legs; leg++ {
		done := float32(leg) / float32(legs)
		to := at.Add(motion.Scale(done))
		area := shape.Bounds(from).Union(shape.Bounds(to))
		left, right := int(geom.Floor(area.Min.X/size.X)), int(geom.Floor(area.Max.X/size.X))
		top, bottom := int(geom.Floor(area.Min.Y/size.Y)), int(geom.Floor(area.Max.Y/size.Y))
		if visits += int64(right-left+1) * int64(bottom-top+1); visits > maxVisits {
			break
		}
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				if !terrain.Solid(x, y) {
					continue
				}
				hit, ok := cell.cast(at.Sub(geom.V(float32(x)+0.5, float32(y)+0.5).Mul(size)), motion)
				if !ok || found && hit.Time > best.Time {
					continue
				}
				// Of hits at one moment, a face on the surface beats a seam between two cells.
				buried := terrain.Solid(x+int(hit.Normal.X), y+int(hit.Normal.Y))
				if !found || hit.Time < best.Time || bestBuried && !buried || bestBuried == buried && hit.Depth > best.Depth {
					best, bestBuried, found = hit, buried, true
				}
			}
		}
		if found && best.Time <= done {
			break
		}
		from = to
	}
	best.Time *= tested
	return best, found
}

// Slide moves a shape from at by motion, gliding along the terrain that it
// meets, and returns where it ends. Normal is the sum of the normals of what it
// touched: its Y is negative on a floor. A shape that starts in a wall is pushed out.
func Slide(terrain Terrain, shape Shape, at, motion geom.Vec) (end, normal geom.Vec) {
	const skin = 1.0 / 64 // left between shape and wall, so that rounding never puts it inside
	for range 4 {
		hit, ok := SweepTerrain(terrain, shape, at, motion)
		if !ok {
			return at.Add(motion), normal
		}
		at = at.Add(motion.Scale(hit.Time)).Add(hit.Normal.Scale(hit.Depth + skin))
		motion = motion.Scale(1 - hit.Time)
		motion = motion.Sub(hit.Normal.Scale(min(motion.Dot(hit.Normal), 0)))
		normal = normal.Add(hit.Normal)
	}
	return at, normal
}
