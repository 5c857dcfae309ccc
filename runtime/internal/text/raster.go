package text

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// maxMaskSide is the greatest width or height of a glyph's mask, in pixels.
const maxMaskSide = 4096

type rasterizer struct {
	vector vector.Rasterizer
	mask   image.Alpha
	points []geom.Vec
}

// glyphOf returns what a key names. The face is nil if it has been forgotten.
func (s *Shaper) glyphOf(key GlyphKey) (*face, font.GID) {
	return s.byID[uint32(key>>16)], font.GID(uint16(key))
}

// Rasterize returns how much of each pixel a glyph's outline covers, with its pen
// subpixelX to the right of a pixel corner. The mask has a byte for each pixel
// of bounds, row by row, and is valid until the next call; bounds is relative
// to that corner. Both are empty for a glyph of a forgotten font, and for one
// that would be over 4,096 pixels wide or high.
func (s *Shaper) Rasterize(key GlyphKey, size, subpixelX float32) (mask []byte, bounds image.Rectangle) {
	f, id := s.glyphOf(key)
	if f == nil || !(size > 0) {
		return nil, image.Rectangle{}
	}
	outline := f.outline(id)
	m := metricsAt(size)
	r := &s.raster
	r.points = r.points[:0]
	low := geom.V(math.MaxFloat32, math.MaxFloat32)
	high := geom.V(-math.MaxFloat32, -math.MaxFloat32)
	for i := range outline {
		for _, arg := range outline[i].ArgsSlice() {
			p := geom.V(m.pixels(arg.X*f.perEm)+subpixelX, -m.pixels(arg.Y*f.perEm))
			low = geom.V(min(low.X, p.X), min(low.Y, p.Y))
			high = geom.V(max(high.X, p.X), max(high.Y, p.Y))
			r.points = append(r.points, p)
		}
	}
	low = geom.V(geom.Floor(low.X), geom.Floor(low.Y))
	high = geom.V(-geom.Floor(-high.X), -geom.Floor(-high.Y))
	if side := high.Sub(low); !(side.X > 0 && side.Y > 0 && max(side.X, side.Y) <= maxMaskSide) {
		return nil, image.Rectangle{}
	}
	for i, p := range r.points {
		r.points[i] = p.Sub(low)
	}
	bounds = image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
	return r.fill(outline, bounds.Dx(), bounds.Dy()), bounds
}

// fill draws outline through r.points, which replace its own.
func (r *rasterizer) fill(outline []font.Segment, width, height int) []byte {
	v := &r.vector
	v.Reset(width, height)
	v.DrawOp = draw.Src
	p := r.points
	for i := range outline {
		switch outline[i].Op {
		case opentype.SegmentOpMoveTo:
			v.ClosePath()
			v.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			v.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			v.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			v.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
		p = p[len(outline[i].ArgsSlice()):]
	}
	v.ClosePath()
	r.mask = image.Alpha{
		Pix:    resize.Scratch(r.mask.Pix, width*height),
		Stride: width,
		Rect:   image.Rect(0, 0, width, height),
	}
	v.Draw(&r.mask, r.mask.Rect, image.Opaque, image.Point{})
	return r.mask.Pix
}
