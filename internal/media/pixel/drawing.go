package pixel

import (
	"fmt"
	"strings"
)

// Inks gives the colour of each letter of a [Drawing].
type Inks map[rune]Color

// Drawing returns a picture that is written as rows of letters, with spaces or line breaks between the rows.
// A full stop is clear. It panics at a letter that inks lacks.
func Drawing(inks Inks, rows string) *Canvas {
	lines := strings.Fields(rows)
	width := 0
	for _, line := range lines {
		width = max(width, len(line))
	}
	c := NewCanvas(width, len(lines))
	for y, line := range lines {
		for x, letter := range line {
			color, known := inks[letter]
			if !known && letter != '.' {
				panic(fmt.Sprintf("pixel: row %d of a drawing has the letter %q: add it to the inks", y+1, letter))
			}
			c.Set(x, y, color)
		}
	}
	return c
}
