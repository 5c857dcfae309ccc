package text

import (
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
)

const (
	spacesPerTab = 4
	// Text below this size is measured in something larger than pixels, so
	// rounding its lines to whole units would ruin it.
	minPixelSize = 4
	// Fonts round their coordinates to units of a thousandth of an em or so.
	// A length this near (in ems) to a whole pixel was meant to be one.
	gridTolerance = 0.00051
)

// Align says which part of each line lies at x = 0.
type Align uint8

// The alignments. They mean the same for right-to-left text.
const (
	Left Align = iota
	Center
	Right
)

// Style says how to lay text out.
type Style struct {
	Fonts       []*assets.Font // first choice, then fallbacks; the built-in font is always last
	Size        float32        // of the em, in pixels
	Align       Align
	Wrap        float32 // the greatest width of a line; 0 for no limit
	LineSpacing float32 // a multiple of the first font's own; 0 means 1
}

// GlyphKey names one glyph of one font, at any size. It is never zero, and
// never reused for another font. Only its low 48 bits are used.
type GlyphKey uint64

// Glyph is a glyph in its place.
type Glyph struct {
	Key GlyphKey
	Pen geom.Vec // on the baseline; y = 0 is the top of the first line
}

// Shaper lays out and rasterises text. It is not safe for concurrent use.
type Shaper struct {
	faces      map[*font.Font]*face
	byID       map[uint32]*face
	lastID     uint32
	lastResort *face
	chain      []*face

	paragraphs, pieces cache
	bidi               bidi.Paragraph
	embeddings         embeddings
	breaker            segmenter.Segmenter
	raster             rasterizer

	// The rest is scratch space.
	paragraphKey, pieceKey []byte
	runes                  []rune
	levels                 []shaped
	paragraph, piece, line []shaped
	out                    []Glyph
}

// NewShaper returns a Shaper. Fonts are prepared, and caches made, on first use.
func NewShaper() *Shaper {
	return &Shaper{faces: map[*font.Font]*face{}, byID: map[uint32]*face{}}
}

// Layout returns the visible glyphs of text, valid until the next call, and the
// size of their block: the widest line, and the top of the first to the bottom
// of the last. Lines end at LF, CRLF and CR; tabs stop every four spaces. A
// word wider than style.Wrap is broken between characters.
func (s *Shaper) Layout(text string, style Style) (glyphs []Glyph, size geom.Vec) {
	if text == "" || !(style.Size > 0) || style.Size > math.MaxFloat32 {
		return nil, geom.Vec{}
	}
	s.useFonts(style.Fonts)
	s.out = s.out[:0]
	first := s.chain[0]
	m := metricsAt(style.Size)
	m.tab = m.pixels(first.tab)
	ascent, descent := first.ascent*m.size, first.descent*m.size
	step := ascent + descent + first.gap*m.size
	if style.LineSpacing != 0 {
		step *= style.LineSpacing
	}
	if m.size >= minPixelSize {
		ascent, descent, step = geom.Round(ascent), geom.Round(descent), geom.Round(step)
	}
	baseline := ascent - step
	for more := true; more; {
		var paragraph string
		paragraph, text, more = cutParagraph(text)
		rest := s.shapeParagraph(paragraph, style.Wrap > 0)
		for again := true; again; again = len(rest) > 0 {
			var line []shaped
			line, rest = m.cutLine(rest, style.Wrap)
			baseline += step
			size.X = max(size.X, s.place(line, m, baseline, style.Align))
		}
	}
	size.Y = baseline + descent
	return s.out, size
}

func cutParagraph(text string) (paragraph, rest string, more bool) {
	for i := range len(text) {
		switch text[i] {
		case '\n':
			return text[:i], text[i+1:], true
		case '\r':
			return text[:i], strings.TrimPrefix(text[i+1:], "\n"), true
		}
	}
	return text, "", false
}

// metrics turns ems into pixels.
type metrics struct{ size, toleranceSquared, tab float32 }

func metricsAt(size float32) metrics {
	return metrics{size: size, toleranceSquared: size * size * (gridTolerance * gridTolerance)}
}

// pixels scales a length, and puts it on the pixel grid if it all but is.
func (m metrics) pixels(ems float32) float32 {
	const bias = 3 << 22 // a float32 this large has no fraction
	v := ems * m.size
	whole := float32(v+bias) - bias
	if off := v - whole; off*off <= m.toleranceSquared {
		return whole
	}
	return v
}

// advance returns where the pen is after g, if it was at x.
func (m metrics) advance(x float32, g *shaped) float32 {
	if g.flags&tab != 0 {
		return float32(int32(x/m.tab+1.001)) * m.tab
	}
	return x + m.pixels(g.advance)
}

// cutLine splits off the longest line, of at least one character, that fits in
// width. Spaces at the cut belong to neither side.
func (m metrics) cutLine(glyphs []shaped, width float32) (line, rest []shaped) {
	if !(width > 0) {
		return glyphs, nil
	}
	var x float32
	var word, character int // the last places to cut
	for i := range glyphs {
		g := &glyphs[i]
		if g.flags&breakBefore != 0 {
			word = i
		}
		if i > 0 && g.cluster != glyphs[i-1].cluster {
			character = i
		}
		x = m.advance(x, g)
		if x <= width || g.flags&space != 0 || character == 0 {
			continue
		}
		if word == 0 {
			word = character
		}
		return trimSpace(glyphs[:word]), glyphs[word:]
	}
	if x > width {
		return trimSpace(glyphs), nil
	}
	return glyphs, nil
}

func trimSpace(glyphs []shaped) []shaped {
	for len(glyphs) > 0 && glyphs[len(glyphs)-1].flags&space != 0 {
		glyphs = glyphs[:len(glyphs)-1]
	}
	return glyphs
}

// place adds a line's glyphs to s.out, and returns its width.
func (s *Shaper) place(line []shaped, m metrics, baseline float32, align Align) float32 {
	if len(line) > 0 && line[0].flags&bidirectional != 0 {
		line = s.visualOrder(line, m)
	}
	start := len(s.out)
	out := slices.Grow(s.out, len(line))
	var x float32
	for i := range line {
		g := &line[i]
		if g.flags&blank == 0 {
			pen := geom.Vec{X: x, Y: baseline}
			if g.flags&shifted != 0 {
				pen = geom.Vec{X: x + m.pixels(g.x), Y: baseline - m.pixels(g.y)}
			}
			out = append(out, Glyph{GlyphKey(g.face)<<16 | GlyphKey(g.id), pen})
		}
		x = m.advance(x, g)
	}
	s.out = out
	if align == Left {
		return x
	}
	shift := x
	if align == Center {
		shift /= 2
		if m.size >= minPixelSize && x == geom.Floor(x) {
			shift = geom.Floor(shift) // a pixel font stays on the grid
		}
	}
	for i := start; i < len(out); i++ {
		out[i].Pen.X -= shift
	}
	return x
}
