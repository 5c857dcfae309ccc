package text

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// mayRunRightToLeft reports whether r is in a block of right-to-left scripts,
// or is a control that starts such text.
func mayRunRightToLeft(r rune) bool {
	return r >= 0x590 && (r < 0x900 ||
		r == 0x200f || r == 0x202b || r == 0x202e || r == 0x2067 ||
		0xfb1d <= r && r < 0xfe00 || 0xfe70 <= r && r < 0xfeff ||
		0x10800 <= r && r < 0x11000 || 0x1e800 <= r && r < 0x1f000)
}

// embeddingLevels returns the level of each of s.runes, or nil if they all run
// left to right.
func (s *Shaper) embeddingLevels() []shaped {
	if s.direction != RightToLeft && !slices.ContainsFunc(s.runes, mayRunRightToLeft) {
		return nil
	}
	// The algorithm allocates, and its answer is the same for any digit.
	s.pieceKey = append(s.pieceKey[:0], levelsEntry, byte(s.direction))
	for _, r := range s.runes {
		switch {
		case '0' <= r && r <= '9':
			r = '0'
		case '٠' <= r && r <= '٩':
			r = '٠'
		case '۰' <= r && r <= '۹':
			r = '۰'
		}
		s.pieceKey = utf8.AppendRune(s.pieceKey, r)
	}
	found, ok := s.pieces.get(s.pieceKey)
	s.levels = append(s.levels[:0], found...)
	if !ok {
		// The library stops at a paragraph separator, such as U+001D, that ends no line.
		for rest := s.runes; len(rest) > 0; rest = s.runes[len(s.levels):] {
			end := slices.IndexFunc(rest, func(r rune) bool { return classOf(r) == classes.B })
			if end == 0 {
				s.levels = append(s.levels, shaped{})
				continue
			}
			if end > 0 {
				rest = rest[:end]
			}
			base := bidi.LeftToRight
			if s.runsRightToLeft(rest) {
				base = bidi.RightToLeft
			}
			runs := s.bidi.Segment(rest, base)
			s.levels = s.embeddings.appendLevels(s.levels, rest, &runs, base)
		}
		s.pieces.put(s.pieceKey, s.levels)
	}
	return s.levels
}

// runsRightToLeft gives the direction of a paragraph: the style's, or else that of its first letter.
func (s *Shaper) runsRightToLeft(paragraph []rune) bool {
	return s.direction == RightToLeft || s.direction == Auto && startsRightToLeft(paragraph, false)
}

// visualOrder returns line from left to right, valid until the next call.
func (s *Shaper) visualOrder(line []shaped, m metrics) []shaped {
	if len(line) == 0 || line[0].flags&bidirectional == 0 {
		return line
	}
	return s.reorder(line, m)
}

func (s *Shaper) reorder(line []shaped, m metrics) []shaped {
	s.line = append(s.line[:0], line...)
	line = s.line
	var x float32
	var highest int8
	for i := range line {
		g := &line[i]
		next := m.advance(x, g)
		if g.flags&tab != 0 { // stops count from where reading starts
			g.flags &^= tab
			g.advance = (next - x) / m.size
		}
		x = next
		highest = max(highest, g.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && line[end].level >= level {
				end++
			}
			slices.Reverse(line[start:end])
			start = end
		}
	}
	return line
}
