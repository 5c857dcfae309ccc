package locale

import (
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/internal/markup"
)

// The tags of two made-up languages, for [Locale.Set]. They show the source language with accents,
// about as much longer as translations are, and between « and ». A missing » is text that was cut
// off, and text with no accents does not come from the files. PseudoMirrored also runs from right to left.
const (
	Pseudo         = "en-XA"
	PseudoMirrored = "ar-XB"
)

// These are in Latin-1, which nearly every font has.
const plainLetters, accentedLetters = "aeiouycnAEIOUYCN", "áéîöüýçñÅÉÎÖÜÝÇÑ"

// appendPseudo appends the made-up translation of a wording. Its tags and arguments stay as they are.
func appendPseudo(dst []byte, wording string) []byte {
	dst = append(dst, "«"...)
	shown := 0
	for wording != "" {
		token, rest := markup.Next(wording)
		written := wording[:len(wording)-len(rest)]
		wording = rest
		if token.Tag != markup.Text {
			dst = append(dst, written...)
			continue
		}
		for written != "" {
			words, _, after, _ := cutArgument(written)
			dst = appendAccented(dst, words)
			dst = append(dst, written[len(words):len(written)-len(after)]...)
			shown += utf8.RuneCountInString(words)
			written = after
		}
	}
	// Short texts grow the most.
	for i := range min(shown, 4+shown*2/5) {
		if i%6 == 0 && shown > 12 {
			dst = append(dst, ' ')
		} else {
			dst = append(dst, '~')
		}
	}
	return append(dst, "»"...)
}

func appendAccented(dst []byte, words string) []byte {
	const accentedSize = len("á")
	for i := range len(words) {
		if letter := strings.IndexByte(plainLetters, words[i]); letter >= 0 {
			dst = append(dst, accentedLetters[letter*accentedSize:][:accentedSize]...)
		} else {
			dst = append(dst, words[i])
		}
	}
	return dst
}
