package collide

import (
	"image"
	"iter"

	"github.com/sortie/sortie/geom"
)

// Edge is a straight stretch of the terrain's surface. Seen on screen from From
// towards To, the solid is on the right: a floor runs from left to right.
type Edge struct {
	From, To geom.Vec
	// Before and After are the unit vectors along which the surface leads away
	// from From and from To. They are zero where it ends.
	Before, After geom.Vec
	// OneWay means that it stops only what comes down on it.
	OneWay bool
}

// MinEdge is the length, in pixels, below which an edge is a flaw in the drawing
// and not a step. It stops rays, and shapes glide over it.
const MinEdge = 0.5

// Normal returns the unit vector that leads out of the solid.
func (e *Edge) Normal() geom.Vec { return outward(e.To.Sub(e.From).Unit()) }

// IsFlaw reports whether the edge is shorter than [MinEdge].
func (e *Edge) IsFlaw() bool {
	side := e.To.Sub(e.From)
	return side.Dot(side) < MinEdge*MinEdge
}

// SetEdge makes c an edge of the terrain, with its points relative to origin.
func (c *Convex) SetEdge(e *Edge, origin geom.Vec) {
	c.count = 2
	c.points[0], c.points[1] = e.From.Sub(origin), e.To.Sub(origin)
	c.normals[0] = e.Normal()
	c.normals[1] = c.normals[0].Scale(-1)
	c.radius, c.inner = 0, 0
	c.linked, c.oneSided = true, true
	c.before, c.after = e.Before, e.After
}

// PatchSize is the side, in pixels, of the squares into which a [ShapedTerrain] cuts its surface.
const PatchSize = 128

// ShapedTerrain is terrain that need not be whole cells: slopes, fences, one-way
// platforms and polygons. Package tilemap makes it from Tiled maps.
type ShapedTerrain interface {
	Terrain
	// Layout says where the terrain is now.
	Layout() Layout
	// Patch returns the surface in the square whose top left corner is (x, y) times
	// [PatchSize]. Both are relative to the layout's Origin. The caller must not change the result.
	Patch(x, y int) []Edge
	// Contains reports whether a point of the world is inside the solid. One-way shapes have no inside.
	Contains(p geom.Vec) bool
}

// Layout describes a [ShapedTerrain].
type Layout struct {
	Origin geom.Vec
	// Bounds holds all that is solid. It is relative to Origin.
	Bounds geom.Rect
	// WholeCells means that the terrain is no more than what its Solid method says, with cell (0, 0) at the world's origin.
	WholeCells bool
	// Digest changes when the terrain does, and is the same for the same terrain in any process.
	Digest uint64
}

// Contains reports whether a point is inside the terrain.
func Contains(terrain Terrain, p geom.Vec) bool {
	if shaped, ok := terrain.(ShapedTerrain); ok {
		return shaped.Contains(p)
	}
	cells := cellsTouching(geom.Rect{Min: p, Max: p}, terrain.CellSize())
	return !cells.Empty() && terrain.Solid(cells.Min.X, cells.Min.Y)
}

// cellsTouching returns the cells of a grid that area reaches, or none if it is too large or too far out.
func cellsTouching(area geom.Rect, size geom.Vec) image.Rectangle {
	left, right := geom.Floor(area.Min.X/size.X), geom.Floor(area.Max.X/size.X)
	top, bottom := geom.Floor(area.Min.Y/size.Y), geom.Floor(area.Max.Y/size.Y)
	if !(left >= -farthest && top >= -farthest && right <= farthest && bottom <= farthest && (right-left+1)*(bottom-top+1) <= maxVisits) {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: image.Pt(int(left), int(top)), Max: image.Pt(int(right)+1, int(bottom)+1)}
}

// Edges yields the edges of the terrain whose bounds touch an area of the world.
// The order depends only on the terrain. It yields nothing for an area of more than 4 million cells or patches.
func Edges(terrain Terrain, area geom.Rect) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		if shaped, ok := terrain.(ShapedTerrain); ok {
			patchEdges(shaped, area, yield)
		} else {
			cellEdges(terrain, area, yield)
		}
	}
}

func (e *Edge) touches(area geom.Rect) bool {
	return (e.From.X >= area.Min.X || e.To.X >= area.Min.X) && (e.From.X <= area.Max.X || e.To.X <= area.Max.X) &&
		(e.From.Y >= area.Min.Y || e.To.Y >= area.Min.Y) && (e.From.Y <= area.Max.Y || e.To.Y <= area.Max.Y)
}

func patchEdges(terrain ShapedTerrain, area geom.Rect, yield func(Edge) bool) {
	layout := terrain.Layout()
	area = area.Move(layout.Origin.Scale(-1))
	// An edge on the border between two patches is in either.
	patches := cellsTouching(area.Intersect(layout.Bounds).Grow(MinEdge), geom.V(PatchSize, PatchSize))
	for y := patches.Min.Y; y < patches.Max.Y; y++ {
		for x := patches.Min.X; x < patches.Max.X; x++ {
			edges := terrain.Patch(x, y)
			for i := range edges {
				if !edges[i].touches(area) {
					continue
				}
				e := edges[i]
				e.From, e.To = e.From.Add(layout.Origin), e.To.Add(layout.Origin)
				if !yield(e) {
					return
				}
			}
		}
	}
}

func cellEdges(terrain Terrain, area geom.Rect, yield func(Edge) bool) {
	size := terrain.CellSize()
	solid := func(p image.Point) bool { return terrain.Solid(p.X, p.Y) }
	cells := cellsTouching(area.Grow(MinEdge), size)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cell := image.Pt(x, y)
			if !solid(cell) {
				continue
			}
			corner := cell
			for _, along := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				out := image.Pt(along.Y, -along.X)
				// onward returns which way the surface goes on from the end of the side that step leads to.
				onward := func(step image.Point) geom.Vec {
					switch beside := cell.Add(step); {
					case solid(beside.Add(out)):
						return geom.FromPoint(out)
					case solid(beside):
						return geom.FromPoint(step)
					}
					return geom.FromPoint(out.Mul(-1))
				}
				e := Edge{From: geom.FromPoint(corner).Mul(size), To: geom.FromPoint(corner.Add(along)).Mul(size)}
				corner = corner.Add(along)
				if !e.touches(area) || solid(cell.Add(out)) {
					continue
				}
				e.Before, e.After = onward(along.Mul(-1)), onward(along)
				if !yield(e) {
					return
				}
			}
		}
	}
}
