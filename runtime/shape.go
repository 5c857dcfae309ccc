package runtime

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

func (g *graphics) FillRectangle(r geom.Rect, c Color) {
	if r.Empty() {
		return
	}
	// After a circle or a line it is two triangles, so that a mix of shapes stays one batch.
	// A shader could tell the difference, by the source positions.
	if last := g.lastRun(); last != nil && last.Kind == driver.Triangles && g.state.shader == 0 {
		g.fillParallelogram(r.Min, geom.V(r.Max.X-r.Min.X, 0), geom.V(0, r.Max.Y-r.Min.Y), c)
	} else {
		g.addRectangle(g.white, r, c.packed())
	}
}

func (g *graphics) DrawRectangle(r geom.Rect, thickness float32, c Color) {
	inner := r.Grow(-thickness)
	if inner.Empty() {
		g.FillRectangle(r, c)
		return
	}
	// The sides do not overlap, so a translucent outline is even.
	g.FillRectangle(geom.Rect{Min: r.Min, Max: geom.V(r.Max.X, inner.Min.Y)}, c)
	g.FillRectangle(geom.Rect{Min: geom.V(r.Min.X, inner.Max.Y), Max: r.Max}, c)
	g.FillRectangle(geom.Rect{Min: geom.V(r.Min.X, inner.Min.Y), Max: geom.V(inner.Min.X, inner.Max.Y)}, c)
	g.FillRectangle(geom.Rect{Min: geom.V(inner.Max.X, inner.Min.Y), Max: geom.V(r.Max.X, inner.Max.Y)}, c)
}

func (g *graphics) DrawLine(from, to geom.Vec, thickness float32, c Color) {
	along := to.Sub(from)
	across := along.Unit().Perp().Scale(thickness)
	g.fillParallelogram(from.Sub(across.Scale(0.5)), along, across, c)
}

func (g *graphics) fillParallelogram(corner, a, b geom.Vec, c Color) {
	if !g.begin(driver.Triangles, g.white.surface, g.white.region()) {
		return
	}
	first := g.nextVertex()
	for _, p := range [...]geom.Vec{corner, corner.Add(a), corner.Add(b), corner.Add(a).Add(b)} {
		g.plainVertex(p, c)
	}
	g.frame.Indices = append(g.frame.Indices, first, first+1, first+2, first+1, first+3, first+2)
}

func (g *graphics) plainVertex(p geom.Vec, c Color) {
	texel := geom.FromPoint(g.white.area.Min).Add(geom.V(0.5, 0.5))
	g.frame.Vertices = append(g.frame.Vertices, driver.Vertex{Position: p, Texel: texel, Color: c.packed()})
}

// beginCircle returns the number of sides that keep a circle within a quarter
// of a pixel of round, or 0 if it cannot be seen.
func (g *graphics) beginCircle(center geom.Vec, radius float32) uint32 {
	const maxSides = 1024
	g.settle()
	if !(radius > 0) || !g.visible.Grow(radius).Contains(center) ||
		!g.begin(driver.Triangles, g.white.surface, g.white.region()) {
		return 0
	}
	sides := min(4.5*geom.Sqrt(radius*g.next.View.X.Len()), maxSides)
	return max(uint32(sides)+3, 8) &^ 3
}

func (g *graphics) FillCircle(center geom.Vec, radius float32, c Color) {
	sides := g.beginCircle(center, radius)
	if sides == 0 {
		return
	}
	first, step := g.nextVertex(), geom.Turn/float32(sides)
	for i := range sides {
		g.plainVertex(center.Add(geom.Polar(radius, float32(i)*step)), c)
	}
	for i := first + 2; i < first+sides; i++ {
		g.frame.Indices = append(g.frame.Indices, first, i-1, i)
	}
}

func (g *graphics) DrawCircle(center geom.Vec, radius, thickness float32, c Color) {
	sides := g.beginCircle(center, radius)
	if sides == 0 || !(thickness > 0) {
		return
	}
	first := g.nextVertex()
	step := geom.Turn / float32(sides)
	inner := max(radius-thickness, 0)
	previous := first + 2*(sides-1)
	for i := range sides {
		direction := geom.Polar(1, float32(i)*step)
		g.plainVertex(center.Add(direction.Scale(radius)), c)
		g.plainVertex(center.Add(direction.Scale(inner)), c)
		this := first + 2*i
		g.frame.Indices = append(g.frame.Indices, previous, this, previous+1, previous+1, this, this+1)
		previous = this
	}
}
