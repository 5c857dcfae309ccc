package text

import (
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
)

// Span is a stretch of text in one font and size. It ends where the next starts.
type Span struct {
	// Start is an offset in the text, in bytes.
	Start int
	Fonts []*assets.Font
	Size  float32
	// Icon, if it is not zero, is the size of a picture that takes the place of the span's one character.
	Icon geom.Vec
}

// Block is text that has been laid out, with the place of each line, grapheme and glyph.
type Block struct {
	Lines []Line
	// Glyphs holds what can be seen, line by line and from left to right.
	Glyphs []BlockGlyph
	// Size is that of the widest line, and of the top of the first to the bottom of the last.
	Size geom.Vec

	graphemes []grapheme
	length    int
}

// Line is one line of a [Block].
type Line struct {
	// Start and End are offsets in the text. The line end, or the spaces at which it was wrapped, lie inside.
	Start, End int
	// First is the index of the line's first grapheme, and Count how many it has.
	First, Count int
	// Box is as wide as what the line shows, and as high as its tallest font or icon.
	Box      geom.Rect
	Baseline float32
	// RightToLeft is the direction of the line's paragraph.
	RightToLeft bool

	flushRight bool
	glyphsEnd  int
}

// BlockGlyph is a glyph of a [Block]. For an icon, Key is 0 and Pen is the top left corner.
type BlockGlyph struct {
	Glyph
	Span, Grapheme int32
	// Unit is the first grapheme of those that must move together, as the joined letters of an Arabic word must.
	Unit int32
}

// grapheme is what a reader takes for one character.
type grapheme struct {
	offset, line, unit int32
	left, right        float32
	level              int8
	// placed is set once a glyph has given it its edges.
	placed bool
}

// format is a Span, ready for shaping.
type format struct {
	chain []*face
	// scale is the span's size as a multiple of the text's.
	scale  float32
	isIcon bool
	// iconWidth is in the span's ems.
	iconWidth float32
	// ascent and descent are the pixels that the span needs above and below the baseline.
	ascent, descent float32
}

// richParagraph says which span and grapheme each rune of a paragraph belongs to.
type richParagraph struct {
	formats []format
	faces   []*face // the memory of their chains
	runes   []richRune
}

type richRune struct{ span, grapheme int32 }

// formatAt returns the format of rune i, or nil for plain text.
func (p *richParagraph) formatAt(i int) *format {
	if len(p.runes) == 0 {
		return nil
	}
	return &p.formats[p.runes[i].span]
}

func (p *richParagraph) startsSpan(i int) bool {
	return len(p.runes) > 0 && p.runes[i].span != p.runes[i-1].span
}

// blockBuilder is the state of one call of Shaper.LayOutBlock.
type blockBuilder struct {
	*Shaper
	block *Block
	spans []Span
	style Style
	m     metrics
	base  spacing
	// span is that of the latest rune that has been read.
	span int
	// baseline is where the next line's would be, if it had the style's font and size.
	baseline float32
}

// LayOutBlock lays out text in b, reusing its memory. The first span starts at 0.
// Text in one span of the style's font and size is placed exactly as [Shaper.Layout] places it.
func (s *Shaper) LayOutBlock(b *Block, text string, spans []Span, style Style) {
	*b = Block{Lines: b.Lines[:0], Glyphs: b.Glyphs[:0], graphemes: b.graphemes[:0]}
	if !isUsableSize(style.Size) {
		return
	}
	b.length = len(text)
	builder := blockBuilder{Shaper: s, block: b, spans: spans, style: style}
	builder.m, builder.base = s.begin(&style)
	builder.baseline = builder.base.ascent
	builder.readSpans()
	for rest, more := text, true; more; {
		start := len(text) - len(rest)
		var paragraph string
		paragraph, rest, more = cutParagraph(rest)
		builder.addParagraph(paragraph, start, more)
	}
	s.rich.runes = s.rich.runes[:0]
	clear(s.rich.faces)
	builder.finish()
}

func (b *blockBuilder) readSpans() {
	rich := &b.rich
	rich.formats = rich.formats[:0]
	rich.faces = rich.faces[:0]
	for _, span := range b.spans {
		first := len(rich.faces)
		rich.faces = b.appendChain(rich.faces, span.Fonts)
		spacing := rich.faces[first].spacingAt(span.Size, 1)
		f := format{chain: rich.faces[first:], scale: span.Size / b.style.Size, ascent: spacing.ascent, descent: spacing.descent}
		if span.Icon != (geom.Vec{}) {
			// An icon is centred on the height of its span's font.
			f.isIcon = true
			f.iconWidth = span.Icon.X / span.Size
			f.ascent = (span.Icon.Y + spacing.ascent - spacing.descent) / 2
			if span.Size >= minPixelSize {
				f.ascent = geom.Floor(f.ascent)
			}
			f.descent = span.Icon.Y - f.ascent
		}
		rich.formats = append(rich.formats, f)
	}
}

// readParagraph adds the graphemes of a paragraph that starts at an offset, and fills b.rich.runes.
func (b *blockBuilder) readParagraph(paragraph string, start int) {
	b.readRunes(paragraph)
	b.rich.runes = b.rich.runes[:0]
	var joinsNext bool
	var unit int32
	for offset, r := range paragraph {
		offset += start
		startsGrapheme := !b.continues[len(b.rich.runes)]
		// A grapheme keeps to the span that it starts in, but an icon's span has only the icon.
		for b.span+1 < len(b.spans) && b.spans[b.span+1].Start <= offset &&
			(startsGrapheme || b.rich.formats[b.span].isIcon || b.rich.formats[b.span+1].isIcon) {
			b.span++
		}
		if startsGrapheme {
			joins := r >= utf8.RuneSelf && isCursive(scriptOf(r))
			if !joins || !joinsNext {
				unit = int32(len(b.block.graphemes))
			}
			joinsNext = joins
			b.block.graphemes = append(b.block.graphemes, grapheme{offset: int32(offset), unit: unit})
		}
		b.rich.runes = append(b.rich.runes, richRune{int32(b.span), int32(len(b.block.graphemes) - 1)})
	}
}

// isCursive reports whether the letters of a script's words touch.
func isCursive(script language.Script) bool {
	switch script {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Devanagari, language.Bengali, language.Gurmukhi:
		return true
	}
	return false
}

func (b *blockBuilder) addParagraph(paragraph string, start int, hasLineEnd bool) {
	block := b.block
	first := len(block.graphemes)
	b.readParagraph(paragraph, start)
	shownEnd := len(block.graphemes)
	if hasLineEnd {
		block.graphemes = append(block.graphemes, grapheme{offset: int32(start + len(paragraph))})
	}
	b.shapeRunes()
	if b.style.Wrap > 0 {
		b.markBreaks()
	}
	startsRight := b.runsRightToLeft(b.runes)
	graphemeOf := func(glyphs []shaped, otherwise int) int {
		if len(glyphs) == 0 {
			return otherwise
		}
		return int(b.rich.runes[glyphs[0].cluster].grapheme)
	}
	for glyphs, again := b.paragraph, true; again; again = len(glyphs) > 0 {
		shown, rest := b.cutLine(glyphs, b.m, b.style.Wrap)
		next := graphemeOf(rest, len(block.graphemes))
		line := Line{First: first, Count: next - first, RightToLeft: startsRight}
		b.addLine(line, shown, graphemeOf(glyphs[len(shown):], shownEnd))
		first = next
		glyphs = rest
	}
}

// addLine places the glyphs of a line. Its graphemes from hiddenFrom on are its line end, and the spaces at which it was wrapped.
func (b *blockBuilder) addLine(line Line, glyphs []shaped, hiddenFrom int) {
	block := b.block
	ascent, descent := b.heightOf(glyphs)
	line.Baseline = b.baseline + (ascent - b.base.ascent)
	b.baseline = line.Baseline + b.base.step + (descent - b.base.descent)
	var x float32
	for _, g := range b.visualOrder(glyphs, b.m) {
		next := b.m.advance(x, &g)
		b.addGlyph(&g, x, next, line.Baseline)
		x = next
	}
	line.Box = geom.R(0, line.Baseline-ascent, x, ascent+descent)
	line.glyphsEnd = len(block.Glyphs)
	var shift float32
	shift, line.flushRight = b.m.alignment(b.style.Align, x, line.RightToLeft)

	end := grapheme{left: x, right: x}
	if line.RightToLeft {
		end = grapheme{level: 1}
	}
	shareLigatures(block.graphemes[line.First:hiddenFrom])
	for i := line.First; i < line.First+line.Count; i++ {
		g := &block.graphemes[i]
		g.line = int32(len(block.Lines))
		if i >= hiddenFrom {
			g.left, g.right = end.left, end.right
			g.level = end.level
		}
	}
	block.Lines = append(block.Lines, line)
	block.moveLine(len(block.Lines)-1, -shift)
	block.Size = geom.V(max(block.Size.X, x), line.Baseline+descent)
}

// heightOf returns the room that a line needs above and below its baseline.
func (b *blockBuilder) heightOf(glyphs []shaped) (ascent, descent float32) {
	if len(glyphs) == 0 {
		return b.base.ascent, b.base.descent
	}
	for i := range glyphs {
		f := b.rich.formatAt(int(glyphs[i].cluster))
		ascent = max(ascent, f.ascent)
		descent = max(descent, f.descent)
	}
	return ascent, descent
}

// addGlyph adds a glyph that takes the pen from left to right.
func (b *blockBuilder) addGlyph(g *shaped, left, right, baseline float32) {
	from := b.rich.runes[g.cluster]
	owner := &b.block.graphemes[from.grapheme]
	if !owner.placed {
		owner.placed = true
		owner.left = left
		owner.level = g.level
	}
	owner.right = max(right, owner.left)
	if g.flags&blank != 0 {
		return
	}
	placed := g.placed(b.m, left, baseline)
	if f := &b.rich.formats[from.span]; f.isIcon {
		placed.Pen.Y -= f.ascent
	}
	b.block.Glyphs = append(b.block.Glyphs, BlockGlyph{Glyph: placed, Span: from.span, Grapheme: from.grapheme, Unit: owner.unit})
}

// shareLigatures divides the width of each glyph that stands for several graphemes among them. The first has it all so far.
func shareLigatures(graphemes []grapheme) {
	for len(graphemes) > 0 {
		count := 1
		for count < len(graphemes) && !graphemes[count].placed {
			count++
		}
		if whole := graphemes[0]; count > 1 {
			edge := func(place int) float32 { return geom.Lerp(whole.left, whole.right, float32(place)/float32(count)) }
			for i := range count {
				place := i
				if whole.level%2 == 1 {
					place = count - 1 - i
				}
				graphemes[i].left, graphemes[i].right = edge(place), edge(place+1)
				graphemes[i].level = whole.level
			}
		}
		graphemes = graphemes[count:]
	}
}

func (b *Block) moveLine(index int, by float32) {
	if by == 0 {
		return
	}
	line := &b.Lines[index]
	line.Box = line.Box.Move(geom.V(by, 0))
	for i := line.First; i < line.First+line.Count; i++ {
		b.graphemes[i].left += by
		b.graphemes[i].right += by
	}
	first := 0
	if index > 0 {
		first = b.Lines[index-1].glyphsEnd
	}
	for i := first; i < line.glyphsEnd; i++ {
		b.Glyphs[i].Pen.X += by
	}
}

// finish does what needs all the lines.
func (b *blockBuilder) finish() {
	block := b.block
	for i := range block.Lines {
		line := &block.Lines[i]
		line.Start = block.Offset(line.First)
		line.End = block.Offset(line.First + line.Count)
		if line.flushRight {
			block.moveLine(i, boxWidth(b.style.Wrap, block.Size.X))
		}
	}
	if block.length == 0 {
		block.Size = geom.Vec{}
	}
}

// Raise moves a block of text of a size up by about a distance, in whole pixels if its lines are. It returns how far.
func (b *Block) Raise(distance, size float32) float32 {
	if size >= minPixelSize {
		distance = -geom.Round(-distance)
	}
	for i := range b.Lines {
		b.Lines[i].Box = b.Lines[i].Box.Move(geom.V(0, -distance))
		b.Lines[i].Baseline -= distance
	}
	for i := range b.Glyphs {
		b.Glyphs[i].Pen.Y -= distance
	}
	return distance
}
