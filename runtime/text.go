package runtime

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/internal/text"
)

// Align says which part of each line of text lies at the position.
type Align = text.Align

// The alignments.
const (
	AlignLeft   = text.Left
	AlignCenter = text.Center
	AlignRight  = text.Right
)

// TextStyle says how to draw text. The zero value is white, in the built-in font, 16 pixels to the em.
type TextStyle struct {
	Font FontID
	// Fallbacks are tried in order for characters that Font lacks. The built-in font comes last.
	Fallbacks []FontID
	// Size is in pixels to the em.
	Size  float32
	Tint  Tint
	Align Align
	// Middle centres the whole text vertically on the position.
	Middle bool
	// Wrap, if not 0, is the width at which lines break.
	Wrap float32
	// LineSpacing multiplies the font's line height. 0 means 1.
	LineSpacing float32
}

const (
	defaultTextSize = 16
	// glyphBudget is the atlas area, in pixels, beyond which glyphs are dropped and rasterised again as needed.
	glyphBudget = 2 << 20
	// maxGlyphs bounds the number of cached glyphs likewise.
	maxGlyphs = 16384
	// Larger text is rasterised at maxGlyphSize and enlarged.
	maxGlyphSize = 512
	// Up to subpixelLimit, glyphs are rasterised at quarter-pixel sizes and offsets, and above it at whole ones.
	subpixelLimit = 32
)

type glyphKey struct {
	glyph        text.GlyphKey
	size, offset uint32 // in quarters of a pixel
}

type glyph struct {
	placement
	// bounds is relative to the pen.
	bounds geom.Rect
}

type glyphCache struct {
	shaper *text.Shaper
	fonts  []*assets.Font
	// known holds the fonts that the shaper has met, to tell it when they go.
	known  map[FontID]*assets.Font
	placed map[glyphKey]glyph
	pixels int
	mask   image.Alpha
}

func (g *graphics) layOut(s string, style *TextStyle) ([]text.Glyph, geom.Vec) {
	cache := &g.glyphs
	if cache.shaper == nil {
		cache.shaper = text.NewShaper()
		cache.known = map[FontID]*assets.Font{}
		cache.placed = map[glyphKey]glyph{}
	}
	style.Size = cmp.Or(style.Size, defaultTextSize)
	if !(style.Size > 0) {
		return nil, geom.Vec{}
	}
	cache.fonts = cache.fonts[:0]
	g.useFont(style.Font)
	for _, id := range style.Fallbacks {
		g.useFont(id)
	}
	return cache.shaper.Layout(s, text.Style{
		Fonts: cache.fonts, Size: style.Size, Align: style.Align, Wrap: style.Wrap, LineSpacing: style.LineSpacing,
	})
}

func (g *graphics) useFont(id FontID) {
	if id == 0 {
		return
	}
	font := g.glyphs.known[id]
	if font == nil {
		var ok bool
		font, ok = assets.Get(g.manager, id)
		if !ok {
			warnUnusable(g, "font", id, errStale)
			return
		}
		g.glyphs.known[id] = font
	}
	g.glyphs.fonts = append(g.glyphs.fonts, font)
}

func (g *graphics) forgetFont(id FontID) {
	if font := g.glyphs.known[id]; font != nil {
		g.glyphs.shaper.Forget(font)
		delete(g.glyphs.known, id)
		clear(g.glyphs.fonts)
		g.dropGlyphs()
	}
}

func (g *graphics) MeasureText(s string, style TextStyle) geom.Vec {
	_, size := g.layOut(s, &style)
	return size
}

func (g *graphics) DrawTextBytes(b []byte, at geom.Vec, style TextStyle) {
	// The shaper copies what it keeps, so the string does not outlive this call.
	g.DrawText(unsafe.String(unsafe.SliceData(b), len(b)), at, style)
}

func (g *graphics) DrawText(s string, at geom.Vec, style TextStyle) {
	glyphs, size := g.layOut(s, &style)
	if style.Middle {
		at.Y -= size.Y / 2
	}
	// Starting on a whole pixel keeps text crisp, and stops it shimmering as it moves.
	at = at.Round()
	steps, rasterSize := float32(4), style.Size
	if style.Size > subpixelLimit {
		steps = 1
		rasterSize = min(style.Size, maxGlyphSize)
	}
	key := glyphKey{size: max(uint32(geom.Round(rasterSize*steps)*4/steps), 1)}
	scale := style.Size / rasterSize
	// No glyph reaches further than this from its pen.
	near := g.VisibleArea().Grow(4 * style.Size)
	for _, gl := range glyphs {
		pen := at.Add(gl.Pen)
		if !near.Contains(pen) {
			continue
		}
		x := geom.Round(gl.Pen.X*steps) / steps
		pen = geom.V(at.X+geom.Floor(x), at.Y+geom.Round(gl.Pen.Y))
		key.glyph = gl.Key
		key.offset = uint32((x - geom.Floor(x)) * 4)
		placed, ok := g.glyphs.placed[key]
		if !ok {
			placed = g.placeGlyph(key)
		}
		if placed.surface != nil {
			area := geom.Rect{Min: placed.bounds.Min.Scale(scale), Max: placed.bounds.Max.Scale(scale)}
			g.addRectangle(placed.placement, area.Move(pen), style.Tint.packed())
		}
	}
}

func (g *graphics) placeGlyph(key glyphKey) glyph {
	cache := &g.glyphs
	mask, bounds := cache.shaper.Rasterize(key.glyph, float32(key.size)/4, float32(key.offset)/4)
	area := bounds.Dx() * bounds.Dy()
	if cache.pixels+area > glyphBudget || len(cache.placed) == maxGlyphs {
		g.dropGlyphs()
	}
	placed := glyph{bounds: rect(bounds)}
	if area > 0 && max(bounds.Dx(), bounds.Dy()) <= g.maxSize {
		// An image.Alpha is white, so this premultiplies to what a tint expects.
		cache.mask = image.Alpha{Pix: mask, Stride: bounds.Dx(), Rect: bounds}
		placed.placement = g.place(&cache.mask)
		cache.pixels += area
	}
	cache.placed[key] = placed
	return placed
}

func (g *graphics) dropGlyphs() {
	g.flush()
	for _, placed := range g.glyphs.placed {
		if placed.surface != nil {
			g.free(placed.placement)
		}
	}
	clear(g.glyphs.placed)
	g.glyphs.pixels = 0
}
