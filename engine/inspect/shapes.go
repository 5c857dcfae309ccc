package inspect

import (
	"math/bits"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The most colliders and cells of terrain that are drawn in a frame.
const (
	maxShapes = 10_000
	maxCells  = 1 << 17
)

type pen struct {
	thickness float32
	color     runtime.Color
}

// outline draws round a box that is grown by a radius, as a collision shape is.
func (in *Inspector) outline(core geom.Rect, radius float32, toWindow geom.Matrix, p pen) {
	corners := [...]geom.Vec{core.Max, {X: core.Min.X, Y: core.Max.Y}, core.Min, {X: core.Max.X, Y: core.Min.Y}}
	// Each corner is an arc of this many lines.
	lines := int(min(geom.Sqrt(max(radius*toWindow.X.Len(), 0)), 12))
	from := toWindow.Apply(corners[3].Add(geom.V(radius, 0)))
	for i, corner := range corners {
		for k := 0; k <= lines; k++ {
			angle := (float32(i) + float32(k)/float32(max(lines, 1))) * geom.Turn / 4
			to := toWindow.Apply(corner.Add(geom.Polar(radius, angle)))
			in.rt.DrawLine(from, to, p.thickness, p.color)
			from = to
		}
	}
}

// drawShapes colours each collider by its lowest layer.
func (in *Inspector) drawShapes() {
	palette := [...]uint32{0x5fd68b, 0xff6fb5, 0xffa24d, 0x5ee0ff, 0xc79bff, 0xf4f47a}
	toWindow, visible, thickness := in.toWindow(), in.toWorld().ApplyRect(in.picture()), 2*in.ui.Theme.Border
	if in.options.Terrain != nil {
		if terrain := in.options.Terrain(); terrain != nil {
			in.drawTerrain(terrain, visible, toWindow, pen{thickness, runtime.RGB(palette[0])})
		}
	}
	drawn := 0
	for _, row := range in.stage.bodies.All() {
		at, c := row.Get()
		center := at.Position.Add(c.Offset)
		if !c.Shape.Bounds(center).Grow(1).Overlaps(visible) {
			continue
		}
		if drawn++; drawn > maxShapes {
			in.notice.show("Only the first 10,000 shapes are drawn", false)
			break
		}
		p := pen{thickness, runtime.RGB(0xffffff)}
		if c.Layer != 0 {
			p.color = runtime.RGB(palette[bits.TrailingZeros64(uint64(c.Layer))%len(palette)])
		}
		in.outline(geom.Around(center, c.Shape.Size), c.Shape.Radius, toWindow, p)
	}
}

// drawTerrain draws the edges between solid and empty cells.
func (in *Inspector) drawTerrain(terrain collide.Terrain, visible geom.Rect, toWindow geom.Matrix, p pen) {
	size := terrain.CellSize()
	if !(visible.Size().X/size.X*visible.Size().Y/size.Y <= maxCells) {
		return
	}
	corner := func(x, y int) geom.Vec { return toWindow.Apply(geom.V(float32(x), float32(y)).Mul(size)) }
	cell := func(at, side float32) int { return int(geom.Floor(at / side)) }
	for y := cell(visible.Min.Y, size.Y); y <= cell(visible.Max.Y, size.Y); y++ {
		for x := cell(visible.Min.X, size.X); x <= cell(visible.Max.X, size.X); x++ {
			solid := terrain.Solid(x, y)
			if solid != terrain.Solid(x-1, y) {
				in.rt.DrawLine(corner(x, y), corner(x, y+1), p.thickness, p.color)
			}
			if solid != terrain.Solid(x, y-1) {
				in.rt.DrawLine(corner(x, y), corner(x+1, y), p.thickness, p.color)
			}
		}
	}
}
