package text

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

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

// The alignments. The first three mean the same for right-to-left text. Start and End
// place each line in a box that starts at x = 0, by the direction of its paragraph.
const (
	Left Align = iota
	Center
	Right
	Start
	End
)

// Direction is the way that a paragraph runs.
type Direction uint8

// The directions. With Auto, each paragraph takes that of its first letter.
const (
	Auto Direction = iota
	LeftToRight
	RightToLeft
)

// Style says how to lay text out.
type Style struct {
	Fonts       []*assets.Font // first choice, then fallbacks; the built-in font is always last
	Size        float32        // of the em, in pixels
	Align       Align
	Direction   Direction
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
	direction  Direction
	// rich is the paragraph of a Block that is being shaped. It is empty for plain text.
	rich richParagraph

	paragraphs, pieces cache
	bidi               bidi.Paragraph
	embeddings         embeddings
	breaker            segmenter.Segmenter
	secondBreaker      segmenter.Segmenter
	raster             rasterizer
	effects            effects

	// The rest is scratch space.
	paragraphKey, pieceKey []byte
	runes                  []rune
	levels                 []shaped
	paragraph, piece, line []shaped
	hyphenated             []shaped
	out                    []Glyph
	// continues says of each rune whether it is in the same grapheme as the one before.
	continues []bool
	// flushRight holds the ranges of out that belong at the right of the text's box.
	flushRight [][2]int
}

// NewShaper returns a Shaper. Fonts are prepared, and caches made, on first use.
func NewShaper() *Shaper {
	return &Shaper{faces: map[*font.Font]*face{}, byID: map[uint32]*face{}}
}

// Layout returns the visible glyphs of text, valid until the next call, and the
// size of their block: the widest line, and the top of the first to the bottom
// of the last. Tabs stop every four spaces. A word wider than style.Wrap is
// broken between graphemes.
func (s *Shaper) Layout(text string, style Style) (glyphs []Glyph, size geom.Vec) {
	if text == "" || !isUsableSize(style.Size) {
		return nil, geom.Vec{}
	}
	m, spacing := s.begin(&style)
	s.out = s.out[:0]
	s.flushRight = s.flushRight[:0]
	baseline := spacing.ascent - spacing.step
	for more := true; more; {
		var paragraph string
		paragraph, text, more = cutParagraph(text)
		rest := s.shapeParagraph(paragraph, style.Wrap > 0)
		for again := true; again; again = len(rest) > 0 {
			var line []shaped
			line, rest = s.cutLine(rest, m, style.Wrap)
			baseline += spacing.step
			size.X = max(size.X, s.place(line, m, baseline, style.Align))
		}
	}
	for _, part := range s.flushRight {
		for i := part[0]; i < part[1]; i++ {
			s.out[i].Pen.X += boxWidth(style.Wrap, size.X)
		}
	}
	size.Y = baseline + spacing.descent
	return s.out, size
}

func isUsableSize(size float32) bool { return size > 0 && size <= math.MaxFloat32 }

// boxWidth returns the width of the box in which lines are aligned to the start or the end.
func boxWidth(wrap, widest float32) float32 {
	if wrap > 0 {
		return wrap
	}
	return widest
}

// spacing is the height of a line, in pixels.
type spacing struct {
	ascent, descent float32
	// step leads from one baseline to the next.
	step float32
}

func (f *face) spacingAt(size, lineSpacing float32) spacing {
	ascent, descent := f.ascent*size, f.descent*size
	step := ascent + descent + f.gap*size
	if lineSpacing != 0 {
		step *= lineSpacing
	}
	if size < minPixelSize {
		return spacing{ascent, descent, step}
	}
	return spacing{geom.Round(ascent), geom.Round(descent), geom.Round(step)}
}

// begin readies the Shaper for text in a style.
func (s *Shaper) begin(style *Style) (metrics, spacing) {
	s.useFonts(style.Fonts)
	s.direction = style.Direction
	first := s.chain[0]
	m := metricsAt(style.Size)
	m.tab = m.pixels(first.tab)
	return m, first.spacingAt(style.Size, style.LineSpacing)
}

// cutParagraph cuts text at the first of Unicode's line ends: LF, CRLF, CR, VT, FF, NEL, and the line and paragraph separators.
func cutParagraph(text string) (paragraph, rest string, more bool) {
	for i := range len(text) {
		c := text[i]
		if c > '\r' && c < 0xc2 {
			continue
		}
		switch {
		case c == '\r':
			return text[:i], strings.TrimPrefix(text[i+1:], "\n"), true
		case '\n' <= c && c <= '\f':
			return text[:i], text[i+1:], true
		case c == 0xc2 || c == 0xe2:
			if r, size := utf8.DecodeRuneInString(text[i:]); r == '\u0085' || r == '\u2028' || r == '\u2029' {
				return text[:i], text[i+size:], true
			}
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

// cutLine splits off the longest line, of at least one grapheme, that fits in width.
// Spaces at the cut belong to neither side, and a soft hyphen there is shown.
// The line is valid until the next call.
func (s *Shaper) cutLine(glyphs []shaped, m metrics, width float32) (line, rest []shaped) {
	if !(width > 0) {
		return glyphs, nil
	}
	var x float32
	word := 0 // the last place to cut between words
	for i := range glyphs {
		g := &glyphs[i]
		if g.flags&breakBefore != 0 && i > 0 {
			if before := &glyphs[i-1]; before.flags&softHyphen == 0 || x+m.pixels(before.x) <= width {
				word = i
			}
		}
		x = m.advance(x, g)
		if x <= width || g.flags&space != 0 {
			continue
		}
		if word > 0 {
			return s.showHyphen(trimSpace(glyphs[:word])), glyphs[word:]
		}
		return cutWord(glyphs, i)
	}
	if x > width {
		return trimSpace(glyphs), nil
	}
	return glyphs, nil
}

// cutWord cuts a line inside its first word, of which the glyph at tooWide is the first that does not fit.
func cutWord(glyphs []shaped, tooWide int) (line, rest []shaped) {
	startsGrapheme := func(i int) bool { return glyphs[i].cluster != glyphs[i-1].cluster && glyphs[i].flags&midGrapheme == 0 }
	cut := tooWide
	for cut > 0 && !startsGrapheme(cut) {
		cut--
	}
	if cut == 0 {
		// The first grapheme has a line to itself, and the spaces that follow it.
		cut = tooWide + 1
		for cut < len(glyphs) && (!startsGrapheme(cut) || glyphs[cut].flags&space != 0) {
			cut++
		}
	}
	return trimSpace(glyphs[:cut]), glyphs[cut:]
}

// showHyphen returns line, or a copy in which the soft hyphen at its end can be seen.
func (s *Shaper) showHyphen(line []shaped) []shaped {
	if len(line) == 0 || line[len(line)-1].flags&softHyphen == 0 {
		return line
	}
	s.hyphenated = append(s.hyphenated[:0], line...)
	hyphen := &s.hyphenated[len(line)-1]
	hyphen.flags &^= blank
	hyphen.advance = hyphen.x
	return s.hyphenated
}

func trimSpace(glyphs []shaped) []shaped {
	for len(glyphs) > 0 && glyphs[len(glyphs)-1].flags&space != 0 {
		glyphs = glyphs[:len(glyphs)-1]
	}
	return glyphs
}

// place adds a line's glyphs to s.out, and returns its width.
func (s *Shaper) place(line []shaped, m metrics, baseline float32, align Align) float32 {
	startsRight := len(line) > 0 && line[0].flags&rightToLeft != 0
	line = s.visualOrder(line, m)
	start := len(s.out)
	out := slices.Grow(s.out, len(line))
	var x float32
	for i := range line {
		g := &line[i]
		if g.flags&(blank|shifted) == 0 {
			out = append(out, Glyph{g.key(), geom.Vec{X: x, Y: baseline}}) // the common case, without a call
		} else if g.flags&blank == 0 {
			out = append(out, g.placed(m, x, baseline))
		}
		x = m.advance(x, g)
	}
	s.out = out
	shift, flushRight := m.alignment(align, x, startsRight)
	if shift != 0 {
		for i := start; i < len(out); i++ {
			out[i].Pen.X -= shift
		}
	}
	if flushRight {
		s.flushRight = append(s.flushRight, [2]int{start, len(out)})
	}
	return x
}

func (g *shaped) key() GlyphKey { return GlyphKey(g.face)<<16 | GlyphKey(g.id) }

// placed returns the glyph as it is drawn with the pen at x.
func (g *shaped) placed(m metrics, x, baseline float32) Glyph {
	if g.flags&shifted != 0 {
		x += m.pixels(g.x)
		baseline -= m.pixels(g.y)
	}
	return Glyph{g.key(), geom.Vec{X: x, Y: baseline}}
}

// alignment returns how far to move a line to the left. With flushRight, it must then move right by the width of the text's box.
func (m metrics) alignment(align Align, width float32, startsRight bool) (shift float32, flushRight bool) {
	switch {
	case align == Right:
		return width, false
	case align == Center && m.size >= minPixelSize && width == geom.Floor(width):
		return geom.Floor(width / 2), false // a pixel font stays on the grid
	case align == Center:
		return width / 2, false
	case align == Start && startsRight, align == End && !startsRight:
		return width, true
	}
	return 0, false
}
