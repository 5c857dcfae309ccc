package headless

import (
	"math"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// subpixels is the grid that GPUs snap corners to. Doing likewise covers the same pixels as they do.
const subpixels = 256

// painter draws the shapes of one run.
type painter struct {
	run            *driver.Run
	target, source *texture
	region         driver.Region

	u, v plane
	// The colour is tint, unless the corners differ and it is shaded.
	tint   pixel
	shaded bool
	shade  [4]plane

	span [256]pixel
}

type point struct{ x, y float64 }

// plane is a value that varies evenly over the target.
type plane struct{ atZero, dx, dy float64 }

func (p plane) at(x, y float64) float64 { return p.atZero + p.dx*x + p.dy*y }

// polygon draws a triangle or a parallelogram.
func (p *painter) polygon(vertices []driver.Vertex) {
	var exact, snapped [4]point
	top, bottom := math.Inf(1), math.Inf(-1)
	for i, v := range vertices {
		at := p.run.View.Apply(v.Position)
		exact[i] = point{float64(at.X), float64(at.Y)}
		snapped[i] = point{math.RoundToEven(exact[i].x*subpixels) / subpixels, math.RoundToEven(exact[i].y*subpixels) / subpixels}
		top, bottom = min(top, snapped[i].y), max(bottom, snapped[i].y)
	}
	if !p.interpolate(vertices, exact) {
		return
	}
	corners, clip := snapped[:len(vertices)], p.run.Clip
	for y, end := firstPixel(top, clip.Min.Y, clip.Max.Y), firstPixel(bottom, clip.Min.Y, clip.Max.Y); y < end; y++ {
		left, right := crossings(corners, float64(y)+0.5)
		p.row(firstPixel(left, clip.Min.X, clip.Max.X), firstPixel(right, clip.Min.X, clip.Max.X), y)
	}
}

// firstPixel returns the first pixel, from lo to hi, whose centre is at or after edge.
func firstPixel(edge float64, lo, hi int) int {
	if !(edge > float64(lo)) {
		return lo
	}
	return int(math.Ceil(min(edge, float64(hi)) - 0.5))
}

// crossings returns where a convex outline meets the horizontal line at y.
func crossings(corners []point, y float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	previous := corners[len(corners)-1]
	for _, corner := range corners {
		// Shapes that share an edge must compute it alike, so it always runs downwards.
		a, b := previous, corner
		if a.y > b.y {
			a, b = b, a
		}
		if a.y <= y && y < b.y {
			x := a.x + (b.x-a.x)*(y-a.y)/(b.y-a.y)
			left, right = min(left, x), max(right, x)
		}
		previous = corner
	}
	return left, right
}

// interpolate fits the planes to the first three corners. It reports false if they enclose nothing.
func (p *painter) interpolate(v []driver.Vertex, at [4]point) bool {
	b := point{at[1].x - at[0].x, at[1].y - at[0].y}
	c := point{at[2].x - at[0].x, at[2].y - at[0].y}
	area := b.x*c.y - b.y*c.x
	if area == 0 || math.IsNaN(area) || math.IsInf(area, 0) {
		return false
	}
	fit := func(v0, v1, v2 float32) plane {
		toB, toC := float64(v1)-float64(v0), float64(v2)-float64(v0)
		dx, dy := (toB*c.y-toC*b.y)/area, (toC*b.x-toB*c.x)/area
		return plane{float64(v0) - dx*at[0].x - dy*at[0].y, dx, dy}
	}
	p.u = fit(v[0].Texel.X, v[1].Texel.X, v[2].Texel.X)
	p.v = fit(v[0].Texel.Y, v[1].Texel.Y, v[2].Texel.Y)
	p.tint = premultiply(v[0].Color)
	p.shaded = v[0].Color != v[1].Color || v[0].Color != v[2].Color
	if p.shaded {
		for i := range p.shade {
			channel := func(corner int) float32 { return float32(premultiply(v[corner].Color) >> (8 * i) & 0xff) }
			p.shade[i] = fit(channel(0), channel(1), channel(2))
		}
	}
	return true
}

func (p *painter) row(left, right, y int) {
	for ; left < right; left += len(p.span) {
		span := p.span[:min(len(p.span), right-left)]
		cx, cy := float64(left)+0.5, float64(y)+0.5
		p.sample(span, cx, cy)
		p.color(span, cx, cy)
		blendRow(p.run.Blend, p.target.pixels[y*p.target.width+left:], span)
	}
}

// Texel coordinates step along a row in fixed point.
const (
	fractionBits = 24
	oneTexel     = 1 << fractionBits
)

func (p *painter) sample(span []pixel, x, y float64) {
	bias := float64(p.run.Filter.Bias())
	u, du := int64((p.u.at(x, y)+bias)*oneTexel), int64(p.u.dx*oneTexel)
	v, dv := int64((p.v.at(x, y)+bias)*oneTexel), int64(p.v.dx*oneTexel)
	x0, y0, x1, y1 := int64(p.region.X0), int64(p.region.Y0), int64(p.region.X1)-1, int64(p.region.Y1)-1
	texels, width := p.source.pixels, int64(p.source.width)
	if p.run.Filter == driver.FilterNearest {
		for i := range span {
			span[i] = texels[min(max(v>>fractionBits, y0), y1)*width+min(max(u>>fractionBits, x0), x1)]
			u, v = u+du, v+dv
		}
		return
	}
	// Texels' centres are half way across them; the rest rounds the 8-bit weights.
	const offset = oneTexel/512 - oneTexel/2
	u, v = u+offset, v+offset
	for i := range span {
		left, right := min(max(u>>fractionBits, x0), x1), min(max(u>>fractionBits+1, x0), x1)
		above := min(max(v>>fractionBits, y0), y1) * width
		below := min(max(v>>fractionBits+1, y0), y1) * width
		across, down := pixel(u>>(fractionBits-8)&0xff), pixel(v>>(fractionBits-8)&0xff)
		span[i] = texels[above+left].mix(texels[above+right], across).mix(texels[below+left].mix(texels[below+right], across), down)
		u, v = u+du, v+dv
	}
}

func (p *painter) color(span []pixel, x, y float64) {
	switch {
	case p.shaded:
		for i := range span {
			var c pixel
			for channel, shade := range p.shade {
				c |= pixel(geom.Clamp(float32(shade.at(x+float64(i), y)), 0, 255)+0.5) << (8 * channel)
			}
			span[i] = span[i].times(c)
		}
	case p.tint != white:
		for i, s := range span {
			if s == white {
				span[i] = p.tint
			} else if s != 0 {
				span[i] = s.times(p.tint)
			}
		}
	}
}
