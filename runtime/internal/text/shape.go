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

type flags uint8

const (
	blank         flags = 1 << iota // draws nothing
	space                           // is dropped at the end of a wrapped line
	tab                             // advances to the next stop
	shifted                         // x or y is not zero
	breakBefore                     // a wrapped line may start here
	bidirectional                   // its paragraph has right-to-left text
)

// run is what all the runes of a piece have in common.
type run struct {
	face   *face
	script language.Script
	level  int8
}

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
	key = append(key, 0, 0, 0, 0, 0) // no face has ID 0
	if wrap {
		key[len(key)-1] = 1
	}
	key = append(key, text...)
	s.paragraphKey = key
	if glyphs, ok := s.paragraphs.get(key); ok {
		return glyphs
	}
	s.runes = s.runes[:0]
	for _, r := range text {
		s.runes = append(s.runes, r)
	}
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
	for i, r := range s.runes {
		next := current
		if levels != nil {
			next.level = levels[i].level
		}
		attached := i > 0 && !unicode.IsControl(s.runes[i-1]) && isAttached(r)
		if !attached {
			next.face = s.faceFor(r)
			if script := scriptOf(r); script.Strong() && script != language.Unknown {
				next.script = script
			}
		}
		var gap float32
		if i > 0 && next == current && !unicode.IsControl(r) && !unicode.IsControl(s.runes[i-1]) {
			if attached || !standsAlone(r) && !standsAlone(s.runes[i-1]) {
				continue
			}
			var apart bool
			gap, apart = s.kerning(current, s.runes[i-1:i+1])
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
	if levels != nil {
		for i := range s.paragraph {
			s.paragraph[i].flags |= bidirectional
		}
	}
}

func standsAlone(r rune) bool { return r == ' ' || isDigit(r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' || r >= utf8.RuneSelf && unicode.IsDigit(r) }

// isAttached reports whether r takes its font from the rune before it.
func isAttached(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r))
}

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
	case !unicode.IsControl(c):
		s.paragraph = append(s.paragraph, s.shapePiece(r, s.runes[start:end])...)
	}
	for i := first; i < len(s.paragraph); i++ {
		s.paragraph[i].cluster += int32(start)
		s.paragraph[i].level = r.level
	}
	// Kerning widens whichever of the two glyphs ends up on the left.
	if left := first - 1 + int(r.level&1); kerning != 0 && left >= 0 && left < len(s.paragraph) {
		s.paragraph[left].advance += kerning
	}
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
func (s *Shaper) shapePiece(r run, runes []rune) []shaped {
	key := s.keyOf(glyphsEntry, r, runes)
	if glyphs, ok := s.pieces.get(key); ok {
		return glyphs
	}
	s.piece = r.shape(s.piece[:0], runes)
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
func (r run) shape(dst []shaped, runes []rune) []shaped {
	props := harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.level&1 != 0 {
		props.Direction = harfbuzz.RightToLeft
	}
	f := r.face
	b := f.shape(runes, props)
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
		if len(f.outline(info.Glyph)) == 0 {
			g.flags |= blank
			if c := runes[info.Cluster]; c == ' ' || c == '\u3000' {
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

// markBreaks flags the glyphs of s.paragraph before which Unicode lets a line break.
func (s *Shaper) markBreaks() {
	s.breaker.Init(s.runes)
	glyphs := s.paragraph
	for lines := s.breaker.LineIterator(); lines.Next(); {
		at := int32(lines.Line().Offset)
		for len(glyphs) > 0 && glyphs[0].cluster < at {
			glyphs = glyphs[1:]
		}
		if len(glyphs) > 0 && glyphs[0].cluster == at {
			glyphs[0].flags |= breakBefore
		}
	}
}
