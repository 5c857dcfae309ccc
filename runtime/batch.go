package runtime

import (
	"image/color"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// begin makes the frame's last run one that draws kind from the source with the
// current settings. It reports false if nothing can be seen.
func (g *graphics) begin(kind driver.Kind, source *surface, region driver.Region) bool {
	g.settle()
	if g.next.Clip.Empty() {
		return false
	}
	if source.handle == g.next.Target {
		panic("runtime: a render target cannot be drawn into itself; call ResetTarget first, or use two targets")
	}
	run := g.next
	run.Kind = kind
	run.Source = source.handle
	run.Layer = source.layer
	g.open = nil
	if g.effect != nil {
		g.bind(g.effect, &run)
	}
	// A shader sees the bounds of its source, so under one each image is a run of its own.
	if kind == driver.Quads && g.effect == nil {
		g.open = source
	} else {
		run.Region = region
	}
	g.continueOrStart(&run)
	g.gbuffer.noteGlow(&g.frame, g.state.glow)
	return true
}

// addQuad draws q from source, unless it is out of sight.
func (g *graphics) addQuad(source *surface, q *driver.Quad) {
	if (source == g.open || g.begin(driver.Quads, source, q.Region)) && (g.visible.Contains(q.Position) || reaches(q, &g.visible)) {
		g.frame.Quads = append(g.frame.Quads, *q)
	}
}

// addRectangle stretches an image over r.
func (g *graphics) addRectangle(from placement, r geom.Rect, c driver.Color) {
	g.addQuad(from.surface, &driver.Quad{Position: r.Min, Size: r.Size(), Region: from.region(), Color: c})
}

// reaches reports whether the bounds of a quad overlap area. It is false for one that has a NaN.
func reaches(q *driver.Quad, area *geom.Rect) bool { return quadBounds(q).Overlaps(*area) }

func quadBounds(q *driver.Quad) geom.Rect {
	if q.Rotation == 0 && q.Size.X > 0 && q.Size.Y > 0 {
		corner := q.Position.Add(q.Corner)
		return geom.Rect{Min: corner, Max: corner.Add(q.Size)}
	}
	corner, across, down := q.Edges(geom.Sincos(q.Rotation))
	reach := geom.V(geom.Abs(across.X)+geom.Abs(down.X), geom.Abs(across.Y)+geom.Abs(down.Y))
	return geom.Around(corner.Add(across.Add(down).Scale(0.5)), reach)
}

func (g *graphics) ClearWindow(c color.Color) {
	g.settle()
	if g.coversCanvas(&g.next) {
		g.canvasBacklog.Reset()
	}
	if !g.next.Clip.Empty() {
		g.start(&driver.Run{Kind: driver.Clear, Target: g.next.Target, Clip: g.next.Clip, Color: straight(c).packed()})
	}
	g.open = nil
}

// straight is color.NRGBAModel without the allocation.
func straight(c color.Color) Color {
	r, g, b, a := c.RGBA()
	if a == 0 {
		return Color{}
	}
	channel := func(v uint32) uint8 { return uint8((min(v, a)*255 + a/2) / a) }
	return Color{channel(r), channel(g), channel(b), uint8(a >> 8)}
}

// flush has the driver draw all that is waiting. It must come before a texture
// or shader that a waiting run may use is changed, read or freed.
func (g *graphics) flush() {
	g.splitWaiting()
	g.submit()
	g.gbuffer.restart(0)
	g.unsettle()
}
