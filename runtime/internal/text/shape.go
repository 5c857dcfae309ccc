package text

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// shaped is a glyph in reading order, measured in ems.
type shaped struct {
	face          uint32
	id            uint16
	flags         flags
	level         int8  // of bidirectional embedding; odd is right to left
	cluster       int32 // index of the first rune that it stands for
	advance, x, y float32
}

type flags uint16

const (
	blank         flags = 1 << iota // draws nothing
	space                           // is dropped at the end of a wrapped line
	tab                             // advances to the next stop
	shifted                         // x or y is not zero
	breakBefore                     // a wrapped line may start here
	bidirectional                   // its paragraph has right-to-left text
	rightToLeft                     // its paragraph starts at the right
	midGrapheme                     // it is not the first of its grapheme
	softHyphen                      // is a hyphen x wide at the end of a wrapped line, and elsewhere blank
)

// run is what all the runes of a piece have in common.
type run struct {
	// face is nil for an icon.
	face   *face
	script language.Script
	level  int8
	// scale is the size of the runes as a multiple of the text's.
	scale float32
}

// context holds the letters before and after a piece, if it must join them although they are shaped apart. 0 is none.
type context struct{ before, after rune }

// The kinds of entry in Shaper.pieces.
const (
	glyphsEntry byte = iota
	kerningEntry
	levelsEntry
)

// shapeParagraph returns the glyphs of a text without line ends, valid until the next call.
func (s *Shaper) shapeParagraph(text string, wrap bool) []shaped {
	key := s.paragraphKey[:0]
	for _, f := range s.chain {
		key = binary.LittleEndian.AppendUint32(key, f.id)
	}
	key = append(key, 0, 0, 0, 0, byte(s.direction), 0) // no face has ID 0
	if wrap {
		key[len(key)-1] = 1
	}
	key = append(key, text...)
	s.paragraphKey = key
	if glyphs, ok := s.paragraphs.get(key); ok {
		return glyphs
	}
	s.readRunes(text)
	s.shapeRunes()
	if wrap {
		s.markBreaks()
	}
	return s.paragraphs.put(key, s.paragraph)
}

// shapeRunes cuts s.runes into pieces, and joins their glyphs in s.paragraph.
func (s *Shaper) shapeRunes() {
	s.paragraph = s.paragraph[:0]
	levels := s.embeddingLevels()
	current := run{script: language.Latin}
	var start int
	var kerning float32 // between the piece at start and the one before it
	for i := range s.runes {
		attached := s.runes[i] >= utf8.RuneSelf && s.isAttached(i)
		next := current
		if !attached {
			next = s.runAt(i, current.script)
		}
		if levels != nil {
			next.level = levels[i].level
		}
		var gap float32
		if i > 0 && next == current {
			var apart bool
			gap, apart = s.cutBefore(i, current, attached)
			if !apart {
				continue
			}
		}
		s.appendPiece(current, start, i, kerning)
		current = next
		start = i
		kerning = gap
	}
	s.appendPiece(current, start, len(s.runes), kerning)
	if levels == nil {
		return
	}
	direction := bidirectional
	if s.runsRightToLeft(s.runes) {
		direction |= rightToLeft
	}
	for i := range s.paragraph {
		s.paragraph[i].flags |= direction
	}
}

// runAt returns the font, size and script of the grapheme that starts at rune i. One with no script of its own keeps the one before.
func (s *Shaper) runAt(i int, script language.Script) run {
	if own := scriptOf(s.runes[i]); own.Strong() && own != language.Unknown {
		script = own
	}
	format := s.rich.formatAt(i)
	switch {
	case format == nil:
		return run{face: s.faceFor(s.chain, s.graphemeAt(i)), script: script, scale: 1}
	case format.isIcon:
		return run{script: script, scale: format.scale}
	}
	return run{face: s.faceFor(format.chain, s.graphemeAt(i)), script: script, scale: format.scale}
}

// cutBefore reports whether a new piece starts at rune i of a run, and the kerning across that cut.
func (s *Shaper) cutBefore(i int, current run, attached bool) (kerning float32, apart bool) {
	before, r := s.runes[i-1], s.runes[i]
	switch {
	case current.face == nil || unicode.IsControl(r) || unicode.IsControl(before):
		return 0, true
	case attached:
		return 0, false
	case standsAlone(r) || standsAlone(before):
		return s.kerning(current, s.runes[i-1:i+1])
	case current.script == language.Latin && s.rich.startsSpan(i):
		// A ligature has one colour, and Latin reads as well without.
		kerning, _ = s.kerning(current, s.runes[i-1:i+1])
		return kerning, true
	}
	return 0, false
}

func standsAlone(r rune) bool { return r == ' ' || isDigit(r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' || r >= utf8.RuneSelf && unicode.IsDigit(r) }

// isAttached reports whether rune i, which is not ASCII, takes its font from the rune before it.
func (s *Shaper) isAttached(i int) bool {
	r := s.runes[i]
	if i == 0 || unicode.IsControl(s.runes[i-1]) {
		return false
	}
	if format := s.rich.formatAt(i - 1); format != nil && format.isIcon {
		return false
	}
	return s.continues[i] || isTransparent(r)
}

// isTransparent reports whether the letters on either side of r join as if it were not there.
func isTransparent(r rune) bool { return unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r) }

func scriptOf(r rune) language.Script {
	switch {
	case r >= utf8.RuneSelf:
		return language.LookupScript(r)
	case 'a' <= r|0x20 && r|0x20 <= 'z':
		return language.Latin
	}
	return language.Common
}

func (s *Shaper) appendPiece(r run, start, end int, kerning float32) {
	if start == end {
		return
	}
	first := len(s.paragraph)
	switch c := s.runes[start]; {
	case c == '\t':
		s.paragraph = append(s.paragraph, shaped{flags: blank | space | tab})
	case unicode.IsControl(c):
		s.paragraph = append(s.paragraph, shaped{flags: blank})
	case r.face == nil:
		s.paragraph = append(s.paragraph, shaped{advance: s.rich.formatAt(start).iconWidth})
	default:
		s.paragraph = append(s.paragraph, s.shapePiece(r, s.runes[start:end], s.contextOf(r, start, end))...)
	}
	for i := first; i < len(s.paragraph); i++ {
		g := &s.paragraph[i]
		g.cluster += int32(start)
		g.level = r.level
		if s.continues[g.cluster] {
			g.flags |= midGrapheme
		}
		if r.scale != 1 {
			g.advance *= r.scale
			g.x *= r.scale
			g.y *= r.scale
		}
	}
	// Kerning widens whichever of the two glyphs ends up on the left.
	if left := first - 1 + int(r.level&1); kerning != 0 && left >= 0 && left < len(s.paragraph) {
		s.paragraph[left].advance += kerning * r.scale
	}
}

// contextOf finds the letters that a right-to-left piece joins, when its word changes font or size.
func (s *Shaper) contextOf(r run, start, end int) context {
	if r.level&1 == 0 || !unicode.IsLetter(s.runes[start]) {
		return context{}
	}
	letter := func(i, step int) rune {
		for ; i >= 0 && i < len(s.runes); i += step {
			c := s.runes[i]
			if unicode.IsLetter(c) && scriptOf(c) == r.script {
				return c
			}
			if !unicode.IsMark(c) {
				break
			}
		}
		return 0
	}
	return context{letter(start-1, -1), letter(end, 1)}
}

func (s *Shaper) keyOf(kind byte, r run, runes []rune) []byte {
	s.pieceKey = append(s.pieceKey[:0], kind, byte(r.level&1))
	key := binary.LittleEndian.AppendUint64(s.pieceKey, uint64(r.face.id)<<32|uint64(r.script))
	for _, c := range runes {
		key = utf8.AppendRune(key, c)
	}
	s.pieceKey = key
	return key
}

// shapePiece returns the glyphs of runes, valid until the next use of s.pieces.
func (s *Shaper) shapePiece(r run, runes []rune, around context) []shaped {
	key := s.keyOf(glyphsEntry, r, runes)
	if around != (context{}) {
		// No piece has a control character.
		key = utf8.AppendRune(utf8.AppendRune(append(key, 0), around.before), around.after)
		s.pieceKey = key
	}
	if glyphs, ok := s.pieces.get(key); ok {
		return glyphs
	}
	s.piece = r.shapeAmid(s.piece[:0], runes, around)
	return s.pieces.put(key, s.piece)
}

// kerning returns the space to add between a pair of runes, and whether that
// is all that they do to each other, so that they can be shaped apart.
func (s *Shaper) kerning(r run, pair []rune) (ems float32, apart bool) {
	key := s.keyOf(kerningEntry, r, pair)
	found, ok := s.pieces.get(key)
	if !ok {
		g := r.shape(s.piece[:0], pair)
		together := len(g)
		g = r.shape(r.shape(g, pair[:1]), pair[1:])
		s.piece = g
		if together == 2 && len(g) == 4 && g[0].id == g[2].id && g[1].id == g[3].id && g[0].y == g[2].y && g[1].y == g[3].y {
			found = g[:1]
			found[0].advance = (g[0].advance - g[2].advance) + (g[1].advance - g[3].advance)
		}
		s.pieces.put(key, found)
	}
	if len(found) == 0 {
		return 0, false
	}
	return found[0].advance, true
}

// shape appends the glyphs that HarfBuzz chooses for runes.
func (r run) shape(dst []shaped, runes []rune) []shaped { return r.shapeAmid(dst, runes, context{}) }

func (r run) shapeAmid(dst []shaped, runes []rune, around context) []shaped {
	props := harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.level&1 != 0 {
		props.Direction = harfbuzz.RightToLeft
	}
	f := r.face
	b := f.shape(runes, around, props)
	start := len(dst)
	for i, info := range b.Info {
		pos := b.Pos[i]
		g := shaped{
			face: f.id, id: uint16(info.Glyph), cluster: int32(info.Cluster),
			advance: float32(pos.XAdvance) * f.perEm,
			x:       float32(pos.XOffset) * f.perEm,
			y:       float32(pos.YOffset) * f.perEm,
		}
		if g.x != 0 || g.y != 0 {
			g.flags |= shifted
		}
		if i+1 < len(b.Info) {
			g.advance += f.bitmapKerning(info.Glyph, b.Info[i+1].Glyph)
		}
		switch c := runes[info.Cluster]; {
		case c == '\u00ad' && g.advance == 0:
			g = f.softHyphen(g.cluster)
		case f.isBlank(info.Glyph):
			g.flags |= blank
			if isBreakingSpace(c) {
				g.flags |= space
			}
		}
		dst = append(dst, g)
	}
	if r.level&1 != 0 {
		slices.Reverse(dst[start:])
	}
	return dst
}

// isBreakingSpace reports whether r is a space that a line break takes the place of.
func isBreakingSpace(r rune) bool {
	const noBreak, figure, narrowNoBreak, zeroWidth = '\u00a0', '\u2007', '\u202f', '\u200b'
	return r == zeroWidth || unicode.Is(unicode.Zs, r) && r != noBreak && r != figure && r != narrowNoBreak
}

// markBreaks flags the glyphs of s.paragraph before which Unicode lets a line break.
func (s *Shaper) markBreaks() {
	s.breaker.Init(s.runes)
	glyphs := s.paragraph
	for lines := s.breaker.LineIterator(); lines.Next(); {
		at := int32(lines.Line().Offset)
		for len(glyphs) > 0 && glyphs[0].cluster < at {
			glyphs = glyphs[1:]
		}
		if len(glyphs) > 0 && glyphs[0].cluster == at && glyphs[0].flags&midGrapheme == 0 {
			glyphs[0].flags |= breakBefore
		}
	}
}
