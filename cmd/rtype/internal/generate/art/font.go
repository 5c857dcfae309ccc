package art

import (
	_ "embed"
	"strings"
	"unicode"

	"github.com/sortie/sortie/internal/media/pixel"
)

// Paragraphs of glyphs side by side, each under the character that it stands for.
//
//go:embed font.txt
var fontSource string

// Font returns the game's typeface. Small letters look like capitals.
func Font() pixel.Font {
	glyphs := map[rune][]string{' ': {"..."}}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(fontSource), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		for column, character := range strings.Fields(lines[0]) {
			var rows []string
			for _, line := range lines[1:] {
				rows = append(rows, strings.Fields(line)[column])
			}
			r := []rune(character)[0]
			glyphs[r] = rows
			glyphs[unicode.ToLower(r)] = rows
		}
	}
	return pixel.Font{Name: "Ember Lance", Glyphs: glyphs}
}
