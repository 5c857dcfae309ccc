package runtime

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/internal/text"
)

// TextLayout is text that has been laid out by [Graphics.LayOutText]: its lines, and the place of
// each grapheme, which is what a reader takes for one character. The zero value is empty.
// Keep one for each text, and do not copy it.
//
// Its positions are relative to the one that it is drawn at. Its offsets count the bytes of [TextLayout.Text].
type TextLayout struct {
	block text.Block
	// source and style are what it was last given, and owner the runtime that laid it out.
	source []byte
	style  TextStyle
	owner  *graphics
	// forgottenFonts is the owner's count when it was laid out.
	forgottenFonts uint64

	richText
	// plainCopy is plain as a string, once Text has been called.
	plainCopy string
	// lift is the part of the way up to the middle that was left out, to keep the block on whole pixels.
	lift float32

	// drawn holds, for the text and for its outline, each glyph as it was last drawn, with drawnZoom and drawnOutline.
	drawn                   [2][]drawnGlyph
	drawnZoom, drawnOutline float32
}

// TextLine is one line of a [TextLayout]. Start and End are its offsets, and First and Count its graphemes,
// with its line end or the spaces at which it was wrapped. Box is the area of what it shows, and
// Baseline the height on which its letters stand. RightToLeft is the direction of its paragraph.
type TextLine = text.Line

// Text returns the text without its tags. An icon is U+FFFC.
func (l *TextLayout) Text() string {
	if l.plainCopy != string(l.plain) {
		l.plainCopy = string(l.plain)
	}
	return l.plainCopy
}

// Size returns the width of the widest line, and the height of all the lines.
func (l *TextLayout) Size() geom.Vec { return l.block.Size }

// Bounds returns the area that holds the boxes of all the lines.
func (l *TextLayout) Bounds() geom.Rect {
	if len(l.block.Lines) == 0 {
		return geom.Rect{}
	}
	bounds := l.block.Lines[0].Box
	for _, line := range l.block.Lines {
		bounds.Min.X = min(bounds.Min.X, line.Box.Min.X)
		bounds.Max = geom.V(max(bounds.Max.X, line.Box.Max.X), line.Box.Max.Y)
	}
	return bounds
}

// Lines returns the lines from the top down. Do not change the slice, which the next layout reuses.
func (l *TextLayout) Lines() []TextLine { return l.block.Lines }

// Len returns the number of graphemes. Each space, icon and line end is one.
func (l *TextLayout) Len() int { return l.block.Len() }

// Offset returns where a grapheme starts: 0 before the first, and the length of the text after the last.
func (l *TextLayout) Offset(grapheme int) int { return l.block.Offset(grapheme) }

// Grapheme returns the index of the grapheme that holds the byte at offset, or Len at the end of the text.
func (l *TextLayout) Grapheme(offset int) int { return l.block.Grapheme(offset) }

// Box returns the area of a grapheme, as high as its line. It is empty if there is no such grapheme.
func (l *TextLayout) Box(grapheme int) geom.Rect { return l.block.Box(grapheme) }

// GraphemeAt returns the grapheme whose box holds a point.
func (l *TextLayout) GraphemeAt(point geom.Vec) (grapheme int, ok bool) {
	return l.block.GraphemeAt(point)
}

// LinkAt returns the value of the [link] tag round the grapheme at a point, or "".
func (l *TextLayout) LinkAt(point geom.Vec) string {
	grapheme, ok := l.GraphemeAt(point)
	if !ok {
		return ""
	}
	return l.LinkOf(grapheme)
}

// LinkOf returns the value of the [link] tag round a grapheme, or "".
func (l *TextLayout) LinkOf(grapheme int) string {
	if grapheme < 0 || grapheme >= l.Len() {
		return ""
	}
	after, _ := slices.BinarySearchFunc(l.spans, l.Offset(grapheme)+1, func(span text.Span, offset int) int { return span.Start - offset })
	return l.looks[after-1].link
}

// Caret returns the upright line, with no width, that stands for an offset.
func (l *TextLayout) Caret(offset int) geom.Rect { return l.block.Caret(offset) }

// OffsetAt returns the offset whose caret is nearest to a point.
func (l *TextLayout) OffsetAt(point geom.Vec) int { return l.block.OffsetAt(point) }

// Beside returns the offset to which an arrow key takes the caret: the next to the left if side is negative,
// and otherwise to the right, whichever way the text runs. It returns the same offset if there is none.
func (l *TextLayout) Beside(offset, side int) int { return l.block.Beside(offset, side) }

// AppendBoxes appends the areas that the text between two offsets covers, as a selection is
// lit. A line has more than one where it changes direction.
func (l *TextLayout) AppendBoxes(boxes []geom.Rect, from, to int) []geom.Rect {
	return l.block.AppendBoxes(boxes, from, to)
}

// layoutSettings are the parts of a style, but for its fallbacks, on which a layout depends. Numbers are bits, so that NaN equals itself.
type layoutSettings struct {
	font                    FontID
	size, wrap, lineSpacing uint32
	align                   Align
	direction               Direction
	middle, markup          bool
}

func (style *TextStyle) layoutSettings() layoutSettings {
	return layoutSettings{
		font: style.Font, align: style.Align, direction: style.Direction, middle: style.Middle, markup: style.Markup,
		size: math.Float32bits(style.Size), wrap: math.Float32bits(style.Wrap), lineSpacing: math.Float32bits(style.LineSpacing),
	}
}

func (g *graphics) LayOutText(l *TextLayout, s string, style TextStyle) {
	same := l.owner == g && l.style.layoutSettings() == style.layoutSettings() && l.style.Names == style.Names &&
		slices.Equal(l.style.Fallbacks, style.Fallbacks) && string(l.source) == s
	// The caller may change its slice later.
	style.Fallbacks = append(l.style.Fallbacks[:0], style.Fallbacks...)
	l.style = style
	if same && g.isCurrent(l) {
		return
	}
	l.source = append(l.source[:0], s...)
	g.layOut(l)
}

// isCurrent reports whether the fonts and names that a layout was made with still hold.
func (g *graphics) isCurrent(l *TextLayout) bool {
	return l.owner == g && l.forgottenFonts == g.fonts.forgotten && g.namesHold(&l.richText, l.style.Names)
}

func (g *graphics) layOut(l *TextLayout) {
	style := l.style
	resolved := g.shaperStyle(&style)
	g.readRichText(&l.richText, borrow(l.source), &style, resolved.Fonts)
	g.fonts.shaper.LayOutBlock(&l.block, borrow(l.plain), l.spans, resolved)
	l.owner = g
	l.forgottenFonts = g.fonts.forgotten
	l.drawnZoom = 0
	l.lift = 0
	if style.Middle {
		up := l.block.Size.Y / 2
		l.lift = up - l.block.Raise(up, style.Size)
	}
}

// maxRecentLayouts bounds the layouts that DrawText and MeasureText keep within one frame.
const maxRecentLayouts = 4096

// recentLayouts holds the layouts of the markup that was drawn or measured in this frame and the one before.
type recentLayouts struct {
	seed          maphash.Seed
	frame         uint64
	current, last map[recentKey]*TextLayout
	spare         []*TextLayout
}

type recentKey struct {
	text     uint64
	settings layoutSettings
}

// turn starts a new frame's layouts. Those that were not used in the frame that ends are kept only for their memory.
func (r *recentLayouts) turn() {
	for _, layout := range r.last {
		r.spare = append(r.spare, layout)
	}
	clear(r.last)
	r.current, r.last = r.last, r.current
}

// recentLayout returns the layout of markup, valid until the next call.
func (g *graphics) recentLayout(s string, style *TextStyle) *TextLayout {
	r := &g.recentLayouts
	if r.current == nil {
		*r = recentLayouts{seed: maphash.MakeSeed(), current: map[recentKey]*TextLayout{}, last: map[recentKey]*TextLayout{}}
	}
	if r.frame != g.win.frameCount || len(r.current) == maxRecentLayouts {
		r.frame = g.win.frameCount
		r.turn()
	}
	key := recentKey{maphash.String(r.seed, s), style.layoutSettings()}
	layout := r.current[key]
	if layout == nil {
		layout = r.take(key)
		r.current[key] = layout
	}
	g.LayOutText(layout, s, *style)
	return layout
}

// take returns the last frame's layout for a key, or else one to fill.
func (r *recentLayouts) take(key recentKey) *TextLayout {
	if layout := r.last[key]; layout != nil {
		delete(r.last, key)
		return layout
	}
	last := len(r.spare) - 1
	if last < 0 {
		return &TextLayout{}
	}
	layout := r.spare[last]
	r.spare = r.spare[:last]
	return layout
}
