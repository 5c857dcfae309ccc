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
	run.Kind, run.Source, run.Layer = kind, source.handle, source.layer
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
	return true
}

// addQuad draws a region of source, unless it is out of sight.
func (g *graphics) addQuad(source *surface, region driver.Region, shape geom.Matrix, c driver.Color) {
	if source != g.open && !g.begin(driver.Quads, source, region) {
		return
	}
	if g.visible.Contains(shape.Origin) || reaches(&shape, &g.visible) {
		g.frame.Quads = append(g.frame.Quads, driver.Quad{Shape: shape, Region: region, Color: c})
	}
}

// reaches reports whether the bounds of a quad overlap area. It is false for one that has a NaN.
func reaches(shape *geom.Matrix, area *geom.Rect) bool {
	return spans(shape.Origin.X, shape.X.X, shape.Y.X, area.Min.X, area.Max.X) &&
		spans(shape.Origin.Y, shape.X.Y, shape.Y.Y, area.Min.Y, area.Max.Y)
}

func spans(origin, a, b, lo, hi float32) bool {
	return origin+min(a, 0)+min(b, 0) < hi && origin+max(a, 0)+max(b, 0) > lo
}

func (g *graphics) ClearWindow(c color.Color) {
	g.settle()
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
	g.submit()
	g.unsettle()
}
