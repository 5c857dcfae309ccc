package runtime

import (
	"unsafe"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/text"
)

// Align says which part of each line of text lies at the position.
type Align = text.Align

// The alignments. With AlignStart and AlignEnd the position is the left edge of a box that is
// TextStyle.Wrap wide, or else as wide as the widest line. Each paragraph then keeps to the
// side of the box at which its reading starts, or ends.
const (
	AlignLeft   = text.Left
	AlignCenter = text.Center
	AlignRight  = text.Right
	AlignStart  = text.Start
	AlignEnd    = text.End
)

// Direction is the way that a paragraph runs as a whole. Words of the other direction inside it keep their own.
type Direction = text.Direction

// The directions. With DirectionAuto each paragraph takes that of its first letter.
const (
	DirectionAuto = text.Auto
	LeftToRight   = text.LeftToRight
	RightToLeft   = text.RightToLeft
)

// TextStyle says how to draw text. The zero value is white, in the built-in font, 16 pixels to the em.
type TextStyle struct {
	Font FontID
	// Fallbacks are tried in order for characters that Font and its own fallbacks lack. The built-in font comes last.
	Fallbacks []FontID
	// Size is in pixels to the em. 0 means a bitmap font's own size, and otherwise 16.
	Size float32
	// Tint is the colour of the text. Its opacity also fades coloured spans, icons, emoji, the outline and the shadow.
	Tint  Tint
	Align Align
	// Middle centres the whole text vertically on the position.
	Middle bool
	// Wrap, if not 0, is the width at which lines break.
	Wrap float32
	// LineSpacing multiplies the font's line height. 0 means 1.
	LineSpacing float32
	Direction   Direction

	// Markup makes tags such as [color=#f80] take effect. Pass text that a player wrote through [EscapeMarkup].
	Markup bool
	// Names, if not nil, gives the colours, fonts and icons that tags may name.
	Names *MarkupNames

	// Outline is the thickness of a border round each glyph. It does not change the layout.
	Outline float32
	// Shadow is the offset of a copy of the text that lies under it.
	Shadow geom.Vec
	// OutlineColor and ShadowColor are black if they are left out.
	OutlineColor, ShadowColor Color
}

const defaultTextSize = 16

// fontCache connects the manager's fonts to the shaper.
type fontCache struct {
	shaper *text.Shaper
	// known holds the fonts that the shaper has met, to tell it when they go.
	known map[FontID]*assets.Font
	// forgotten counts the fonts that have gone. A layout from before the last of them is out of date.
	forgotten uint64
	// chain holds the fonts of the latest style.
	chain []*assets.Font
}

// shaperStyle resolves a style's fonts, and sets its size if that was left out. The result is valid until the next call.
func (g *graphics) shaperStyle(style *TextStyle) text.Style {
	cache := &g.fonts
	if cache.shaper == nil {
		cache.shaper = text.NewShaper()
		cache.known = map[FontID]*assets.Font{}
	}
	cache.chain = g.appendFont(cache.chain[:0], style.Font)
	if style.Size == 0 {
		style.Size = defaultTextSize
		if len(cache.chain) > 0 && cache.chain[0].BitmapSize() > 0 {
			style.Size = float32(cache.chain[0].BitmapSize())
		}
	}
	for _, id := range style.Fallbacks {
		cache.chain = g.appendFont(cache.chain, id)
	}
	return text.Style{
		Fonts: cache.chain, Size: style.Size, Align: style.Align, Direction: style.Direction,
		Wrap: style.Wrap, LineSpacing: style.LineSpacing,
	}
}

// appendFont appends a font and its fallbacks.
func (g *graphics) appendFont(chain []*assets.Font, id FontID) []*assets.Font {
	if id == 0 {
		return chain
	}
	font := g.fonts.known[id]
	if font == nil {
		var ok bool
		font, ok = assets.Get(g.manager, id)
		if !ok {
			warnUnusable(g, "font", id, errStale)
			return chain
		}
		g.fonts.known[id] = font
	}
	return append(append(chain, font), font.Fallbacks()...)
}

func (g *graphics) forgetFont(id FontID) {
	cache := &g.fonts
	font := cache.known[id]
	if font == nil {
		return
	}
	cache.shaper.Forget(font)
	for _, fallback := range font.Fallbacks() {
		cache.shaper.Forget(fallback)
	}
	delete(cache.known, id)
	clear(cache.chain)
	cache.forgotten++
	g.dropGlyphs()
}

// borrow returns b as a string, for a callee that copies what it keeps. Nothing may change b meanwhile.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (g *graphics) MeasureText(s string, style TextStyle) geom.Vec {
	if style.Markup {
		return g.recentLayout(s, &style).Size()
	}
	resolved := g.shaperStyle(&style)
	_, size := g.fonts.shaper.Layout(s, resolved)
	return size
}

func (g *graphics) DrawTextBytes(b []byte, at geom.Vec, style TextStyle) {
	g.DrawText(borrow(b), at, style)
}

func (g *graphics) DrawText(s string, at geom.Vec, style TextStyle) {
	if style.Markup {
		layout := g.recentLayout(s, &style)
		g.DrawLayout(layout, at, layout.Len())
		return
	}
	resolved := g.shaperStyle(&style)
	glyphs, size := g.fonts.shaper.Layout(s, resolved)
	if len(glyphs) == 0 {
		return
	}
	if style.Middle {
		at.Y -= size.Y / 2
	}
	grid := g.pixelGrid()
	var layers [maxTextLayers]textLayer
	for _, layer := range style.appendLayers(layers[:0], grid, grid.snap(at)) {
		sizing := newGlyphSizing(grid, style.Size, layer.outline)
		// No glyph reaches further than this from its pen.
		near := g.visible.Grow(4*style.Size + layer.outline).Move(layer.origin.Scale(-1))
		for i := range glyphs {
			if near.Contains(glyphs[i].Pen) {
				picture, area := g.glyphAt(&glyphs[i], &sizing)
				g.addGlyph(picture, area.Move(layer.origin), layer.color, layer.isText)
			}
		}
	}
}

// textLayer is one pass over the glyphs of a text: its shadow, its outline or the text itself.
type textLayer struct {
	origin  geom.Vec
	outline float32
	color   driver.Color
	// The outline is neither of these.
	isText, isShadow bool
}

const maxTextLayers = 3

// appendLayers appends the passes that the style needs, from the lowest up.
func (style *TextStyle) appendLayers(layers []textLayer, grid pixelGrid, origin geom.Vec) []textLayer {
	under := func(c Color) driver.Color {
		if c == (Color{}) {
			c = RGB(0)
		}
		return faded(c.packed(), style.Tint.packed())
	}
	var outline float32
	if style.Outline > 0 {
		outline = style.Outline
	}
	if style.Shadow != (geom.Vec{}) {
		layers = append(layers, textLayer{origin: origin.Add(grid.round(style.Shadow)), outline: outline, color: under(style.ShadowColor), isShadow: true})
	}
	if outline > 0 {
		layers = append(layers, textLayer{origin: origin, outline: outline, color: under(style.OutlineColor)})
	}
	return append(layers, textLayer{origin: origin, color: style.Tint.packed(), isText: true})
}

// rgbBits are those of a colour's red, green and blue.
const rgbBits driver.Color = 0xffffff

// faded returns c with its alpha multiplied by that of another colour.
func faded(c, by driver.Color) driver.Color {
	return c&rgbBits | ((c>>24)*(by>>24)+127)/255<<24
}
