package runtime

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/text"
)

const (
	// glyphBudget is the atlas area, in pixels, beyond which glyphs are dropped and rasterised again as needed.
	glyphBudget = 2 << 20
	// maxGlyphs bounds the number of cached glyphs likewise.
	maxGlyphs = 16384
	// Larger text is rasterised at maxGlyphSize and enlarged.
	maxGlyphSize = 512
	// Up to subpixelLimit, glyphs are rasterised at quarter-pixel sizes and offsets, and above it at whole ones.
	subpixelLimit = 32
)

// glyphKey names a picture of a glyph. Its lengths are in quarters of a pixel.
type glyphKey struct {
	glyph           text.GlyphKey
	size            uint32
	offset, outline uint16
}

// glyphPicture is a glyph in the atlas. One that draws nothing has no surface.
type glyphPicture struct {
	surface *surface
	region  driver.Region
	// colored means that it keeps its own colours, as an emoji does.
	colored bool
}

type cachedGlyph struct {
	glyphPicture
	// bounds is relative to the pen.
	bounds geom.Rect
}

type glyphCache struct {
	placed map[glyphKey]cachedGlyph
	pixels int
	// drops counts the times that the cache was emptied. No glyphPicture outlives one.
	drops uint32
}

// pixelGrid relates the positions that draw calls take to the target's pixels, so that glyphs are rasterised at the size that they are seen.
type pixelGrid struct {
	// zoom is the number of pixels to a unit.
	zoom float32
	view *geom.Matrix
}

func (g *graphics) pixelGrid() pixelGrid {
	g.settle()
	grid := pixelGrid{zoom: 1, view: &g.next.View}
	// A camera that only turns has a length that is rounded.
	const rounding = 1e-5
	if zoom := grid.view.X.Len(); zoom > 0 && geom.Abs(zoom-1) > rounding {
		grid.zoom = zoom
	}
	return grid
}

// round returns an offset as a whole number of pixels.
func (p pixelGrid) round(offset geom.Vec) geom.Vec {
	return offset.Scale(p.zoom).Round().Scale(1 / p.zoom)
}

// snap returns the corner of a pixel near a position. Starting there keeps text crisp, and stops it shimmering as it moves.
func (p pixelGrid) snap(at geom.Vec) geom.Vec {
	if p.zoom == 1 {
		return at.Round()
	}
	if turned := p.view.X.Y != 0; turned {
		return at
	}
	pixel := p.view.Apply(at)
	return at.Add(pixel.Round().Sub(pixel).Scale(1 / p.view.X.X))
}

// glyphSizing is how glyphs of one size are rasterised and placed.
type glyphSizing struct {
	key glyphKey
	// steps is the number of places within a pixel at which a glyph may start.
	steps float32
	// zoom is the number of pixels to a unit, and perPixel its inverse.
	zoom, perPixel float32
	// perTexel is the number of units to a pixel of a glyph's picture.
	perTexel float32
}

func newGlyphSizing(grid pixelGrid, size, outline float32) glyphSizing {
	s := glyphSizing{steps: 4, zoom: grid.zoom, perPixel: 1 / grid.zoom}
	rasterSize := size * grid.zoom
	if rasterSize > subpixelLimit {
		s.steps = 1
		rasterSize = min(rasterSize, maxGlyphSize)
	}
	s.perTexel = size / rasterSize
	s.key.size = max(uint32(geom.Round(rasterSize*s.steps)*4/s.steps), 1)
	if outline > 0 {
		s.key.outline = max(uint16(geom.Round(4*min(outline/s.perTexel, text.MaxOutline))), 1)
	}
	return s
}

// glyphAt returns the picture of a glyph, and the area that it covers relative to the text's origin.
func (g *graphics) glyphAt(glyph *text.Glyph, s *glyphSizing) (glyphPicture, geom.Rect) {
	x := geom.Round(glyph.Pen.X*s.zoom*s.steps) / s.steps
	pen := geom.V(geom.Floor(x), geom.Round(glyph.Pen.Y*s.zoom))
	key := s.key
	key.glyph = glyph.Key
	key.offset = uint16((x - pen.X) * 4)
	cached, ok := g.glyphs.placed[key]
	if !ok {
		cached = g.placeGlyph(key)
	}
	area := geom.Rect{Min: cached.bounds.Min.Scale(s.perTexel), Max: cached.bounds.Max.Scale(s.perTexel)}
	return cached.glyphPicture, area.Move(pen.Scale(s.perPixel))
}

// addGlyph draws a glyph in a colour. With ownColors, a coloured glyph takes only the colour's opacity.
func (g *graphics) addGlyph(picture glyphPicture, area geom.Rect, c driver.Color, ownColors bool) {
	if picture.surface == nil {
		return
	}
	if picture.colored && ownColors {
		c |= rgbBits
	}
	g.addQuad(picture.surface, &driver.Quad{Position: area.Min, Size: area.Size(), Region: picture.region, Color: c})
}

func (g *graphics) placeGlyph(key glyphKey) cachedGlyph {
	cache := &g.glyphs
	picture, colored := g.fonts.shaper.Picture(key.glyph, float32(key.size)/4, float32(key.offset)/4, float32(key.outline)/4)
	var cached cachedGlyph
	var area int
	if picture != nil && max(picture.Bounds().Dx(), picture.Bounds().Dy()) <= g.maxSize {
		area = picture.Bounds().Dx() * picture.Bounds().Dy()
	}
	if cache.pixels+area > glyphBudget || len(cache.placed) == maxGlyphs {
		g.dropGlyphs()
	}
	if area > 0 {
		placed := g.place(picture)
		cached = cachedGlyph{glyphPicture{placed.surface, placed.region(), colored}, geom.FromRectangle(picture.Bounds())}
		cache.pixels += area
	}
	if cache.placed == nil {
		cache.placed = map[glyphKey]cachedGlyph{}
	}
	cache.placed[key] = cached
	return cached
}

func (g *graphics) dropGlyphs() {
	g.flush()
	for _, cached := range g.glyphs.placed {
		if cached.surface != nil {
			g.free(placement{cached.surface, cached.region.Rectangle()})
		}
	}
	clear(g.glyphs.placed)
	g.glyphs.pixels = 0
	g.glyphs.drops++
}
