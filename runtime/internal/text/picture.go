package text

import (
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// MaxOutline is the greatest thickness of an outline, in pixels of the screen.
const MaxOutline = 64

// effects is scratch space for the pictures of glyphs.
type effects struct{ mask, outline image.Alpha }

// Picture returns a glyph as it is drawn, or nil if it draws nothing. Its pen is subpixelX to the right of
// (0, 0). It is white, to be tinted, unless colored is set. If outline is not 0, it is instead
// the glyph's shape, grown by that many pixels. It is valid until the next call.
func (s *Shaper) Picture(key GlyphKey, size, subpixelX, outline float32) (picture image.Image, colored bool) {
	f, id := s.glyphOf(key)
	if f == nil {
		return nil, false
	}
	e := &s.effects
	var pixels *image.RGBA
	if own := f.source.BitmapSize(); own > 0 {
		pixels = scaleBitmap(f.source.BitmapGlyph(id), size/float32(own), geom.Round(subpixelX))
	} else if f.isColored(id) {
		pixels = s.paintColored(f, id, size, subpixelX)
		colored = pixels != nil
	}
	switch {
	case pixels != nil && outline == 0:
		return pixels, colored
	case pixels != nil:
		resizeMask(&e.mask, pixels.Rect)
		draw.Draw(&e.mask, pixels.Rect, pixels, pixels.Rect.Min, draw.Src)
	default:
		mask, bounds := s.Rasterize(key, size, subpixelX)
		if bounds.Empty() {
			return nil, false
		}
		resizeMask(&e.mask, bounds)
		copy(e.mask.Pix, mask)
	}
	if outline == 0 {
		return &e.mask, false
	}
	dilate(&e.outline, &e.mask, min(outline, MaxOutline))
	return &e.outline, false
}

// resizeMask gives mask new bounds, and clears it.
func resizeMask(mask *image.Alpha, bounds image.Rectangle) {
	area := bounds.Dx() * bounds.Dy()
	*mask = image.Alpha{Pix: resize.Scratch(mask.Pix, area), Stride: bounds.Dx(), Rect: bounds}
	clear(mask.Pix)
}

// newPicture returns a clear picture that covers an area to the nearest pixel, or nil if that is too large.
func newPicture(area geom.Rect) *image.RGBA {
	if reach := max(-area.Min.X, -area.Min.Y, area.Max.X, area.Max.Y); area.Empty() || !(reach <= maxMaskSide/2) {
		return nil
	}
	low, high := area.Min.Round(), area.Max.Round()
	return image.NewRGBA(image.Rect(int(low.X), int(low.Y), int(max(high.X, low.X+1)), int(max(high.Y, low.Y+1))))
}

// scaleBitmap enlarges or reduces a glyph of a bitmap font, and moves it right. Its pixels stay
// squares: exact ones at a whole scale, and otherwise with a soft edge of one pixel.
func scaleBitmap(glyph *image.RGBA, scale, right float32) *image.RGBA {
	if glyph == nil {
		return nil
	}
	from := glyph.Rect
	area := geom.R(float32(from.Min.X)*scale+right, float32(from.Min.Y)*scale, float32(from.Dx())*scale, float32(from.Dy())*scale)
	scaled := newPicture(area)
	if scaled == nil {
		return nil
	}
	whole := image.NewRGBA(image.Rectangle{Max: from.Size().Mul(int(math.Ceil(float64(scale))))})
	draw.NearestNeighbor.Scale(whole, whole.Rect, glyph, from, draw.Src, nil)
	draw.BiLinear.Scale(scaled, scaled.Rect, whole, whole.Rect, draw.Src, nil)
	return scaled
}

// isColored reports whether a glyph has colours of its own. The library may panic on a damaged one.
func (f *face) isColored(id font.GID) (colored bool) {
	if !f.source.IsColored() {
		return false
	}
	defer func() { _ = recover() }()
	if _, ok := f.font.GlyphDataColor(id); ok {
		return true
	}
	bitmap, ok := f.font.GlyphDataBitmap(id)
	return ok && (bitmap.Format == font.PNG || bitmap.Format == font.JPG)
}

// paintColored draws a glyph of a COLR, CBDT or sbix table. It returns nil for a damaged one.
func (s *Shaper) paintColored(f *face, id font.GID, size, subpixelX float32) (picture *image.RGBA) {
	defer func() { _ = recover() }()
	scale := size * f.perEm
	toPixels := geom.Matrix{X: geom.V(scale, 0), Y: geom.V(0, -scale), Origin: geom.V(subpixelX, 0)}
	if _, ok := f.font.GlyphDataColor(id); ok {
		return paintLayers(f, &s.raster, id, toPixels)
	}
	bitmap, _ := f.font.GlyphDataBitmap(id)
	extents, _ := f.font.GlyphExtents(id)
	decoded, err := imagefile.Decode(bitmap.Data)
	if err != nil {
		return nil
	}
	// The height of the extents is negative.
	picture = newPicture(toPixels.ApplyRect(geom.R(extents.XBearing, extents.YBearing+extents.Height, extents.Width, -extents.Height)))
	if picture != nil {
		draw.BiLinear.Scale(picture, picture.Rect, decoded, decoded.Rect, draw.Src, nil)
	}
	return picture
}

// dilate makes grown the shape of mask, grown by radius. A shape with no soft pixels,
// as a pixel font has, grows by squares and stays crisp. Others grow by circles.
func dilate(grown, mask *image.Alpha, radius float32) {
	crisp := !slices.ContainsFunc(mask.Pix, func(a uint8) bool { return a != 0 && a != 255 })
	reach := int(math.Ceil(float64(radius)))
	resizeMask(grown, mask.Rect.Inset(-reach))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			coverage := mask.AlphaAt(x, y).A
			inside := min(coverage, mask.AlphaAt(x-1, y).A, mask.AlphaAt(x+1, y).A, mask.AlphaAt(x, y-1).A, mask.AlphaAt(x, y+1).A) == 255
			if inside {
				grown.Pix[grown.PixOffset(x, y)] = 255
			} else if coverage != 0 {
				// The edge of the shape lies as far across this pixel as it is covered.
				stamp(grown, image.Pt(x, y), reach, radius+float32(coverage)/255, crisp)
			}
		}
	}
}

// stamp covers the pixels that are nearer to center than limit, and fades out over the last pixel.
func stamp(mask *image.Alpha, center image.Point, reach int, limit float32, square bool) {
	for dy := -reach; dy <= reach; dy++ {
		row := mask.Pix[mask.PixOffset(center.X-reach, center.Y+dy):]
		for dx := -reach; dx <= reach; dx++ {
			pixel := &row[dx+reach]
			if *pixel == 255 {
				continue
			}
			distance := float32(max(dx, -dx, dy, -dy))
			if !square {
				distance = geom.Sqrt(float32(dx*dx + dy*dy))
			}
			*pixel = max(*pixel, uint8(255*geom.Clamp(limit-distance, 0, 1)+0.5))
		}
	}
}
