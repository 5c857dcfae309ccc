package text

import (
	"slices"
	"unicode"

	"github.com/sortie/sortie/internal/resize"
)

// simpleRunes are common characters that are always graphemes by themselves, unless another kind follows.
var simpleRunes = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x370, Hi: 0x482, Stride: 1},   // Greek and Cyrillic
	{Lo: 0x5d0, Hi: 0x5ea, Stride: 1},   // Hebrew
	{Lo: 0x61f, Hi: 0x64a, Stride: 1},   // Arabic
	{Lo: 0x2010, Hi: 0x2027, Stride: 1}, // dashes and quotes
	{Lo: 0x3000, Hi: 0x3029, Stride: 1}, // East Asian punctuation
	{Lo: 0x3041, Hi: 0x3096, Stride: 1}, // hiragana
	{Lo: 0x30a0, Hi: 0x9fff, Stride: 1}, // katakana and ideographs
	{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, // Korean syllables
	{Lo: 0xff01, Hi: 0xff9d, Stride: 1}, // full-width forms
}}

// mayCombine reports whether r can share a grapheme with a neighbour, in text without line ends.
func mayCombine(r rune) bool { return r >= 0x300 && !unicode.Is(simpleRunes, r) }

// readRunes puts a paragraph in s.runes, and finds its graphemes.
func (s *Shaper) readRunes(paragraph string) {
	s.runes = s.runes[:0]
	for _, r := range paragraph {
		s.runes = append(s.runes, r)
	}
	s.continues = resize.Scratch(s.continues, len(s.runes))
	clear(s.continues)
	if !slices.ContainsFunc(s.runes, mayCombine) {
		return
	}
	s.breaker.Init(s.runes)
	previous := 0
	for graphemes := s.breaker.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		start := grapheme.Offset
		for i := 1; i < len(grapheme.Text); i++ {
			s.continues[start+i] = true
		}
		// The library misses a joiner in an emoji that directly follows another, so that emoji is looked at by itself.
		if start > 0 && s.runes[start-1] == zeroWidthJoiner && s.isOneGrapheme(s.runes[previous:start+1]) {
			s.continues[start] = true
		}
		previous = start
	}
}

const zeroWidthJoiner = '\u200d'

func (s *Shaper) isOneGrapheme(runes []rune) bool {
	s.secondBreaker.Init(runes)
	graphemes := s.secondBreaker.GraphemeIterator()
	return graphemes.Next() && len(graphemes.Grapheme().Text) == len(runes)
}

// graphemeAt returns the runes from i to the end of its grapheme.
func (s *Shaper) graphemeAt(i int) []rune {
	end := i + 1
	for end < len(s.runes) && s.continues[end] {
		end++
	}
	return s.runes[i:end]
}

// isEmoji reports whether a grapheme asks to be drawn as a picture. Symbols
// that are older than emoji, such as a heart, do so only with a selector or a skin tone.
func isEmoji(grapheme []rune) bool {
	const textSelector, emojiSelector, keycap = '\ufe0e', '\ufe0f', '\u20e3'
	emoji := false
	for _, r := range grapheme {
		if r == textSelector {
			return false
		}
		emoji = emoji || r == emojiSelector || r == keycap || 0x1f000 <= r && r < 0x1fb00
	}
	return emoji
}

// CountGraphemes returns the number of graphemes in text, as a [Block] of it has.
func CountGraphemes(text string) int {
	var s Shaper
	count := 0
	for more := true; more; {
		var paragraph string
		paragraph, text, more = cutParagraph(text)
		s.readRunes(paragraph)
		for _, continues := range s.continues {
			if !continues {
				count++
			}
		}
		if more {
			count++
		}
	}
	return count
}
