// Package bmfont reads the description of an AngelCode BMFont, in its text, XML or binary form.
package bmfont

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/sortie/sortie/internal/resize"
)

// The limits of a font.
const (
	MaxSize  = 1024 // pixels to the em, and the height of a line
	MaxChars = 65534
	maxPages = 256
)

// Font is what a .fnt file says. Lengths are in pixels.
type Font struct {
	Name string
	// Size is the em. Base is the distance from the top of a line to its baseline.
	Size, LineHeight, Base int
	// Pages are the names of the images, relative to the file.
	Pages    []string
	Chars    []Char
	Kernings []Kerning
}

// Char is one character's picture and spacing.
type Char struct {
	Rune rune
	Page int
	Area image.Rectangle
	// Offset leads from the pen, at the top of the line, to the picture's corner.
	Offset  image.Point
	Advance int
	// Channel is 1, 2, 4 or 8 for a picture that is only in its page's blue, green, red or alpha.
	Channel int
}

// Kerning is the space to add between two characters.
type Kerning struct {
	First, Second rune
	Amount        int
}

// Match reports whether data starts as a text or binary BMFont does.
func Match(data []byte) bool {
	return bytes.HasPrefix(data, []byte(binaryMagic)) || bytes.HasPrefix(data, []byte("info "))
}

// Parse reads a font. The file's name is for errors.
func Parse(file string, data []byte) (*Font, error) {
	f := &Font{}
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		if err := f.readBinary(data); err != nil {
			return nil, err
		}
	} else if err := f.readText(file, data); err != nil {
		return nil, err
	}
	// A negative size says that it was matched to the characters' height.
	f.Size = max(f.Size, -f.Size)
	if f.Size == 0 {
		f.Size = f.LineHeight
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Font) check() error {
	switch {
	case f.LineHeight <= 0:
		return errors.New(`not a BMFont: it has no "common" line with a lineHeight`)
	case max(f.Size, f.LineHeight, f.Base, -f.Base) > MaxSize:
		return fmt.Errorf("size %d, lineHeight %d, base %d: the limit of each is %d", f.Size, f.LineHeight, f.Base, MaxSize)
	case len(f.Chars) == 0:
		return errors.New("the font has no characters")
	}
	for _, c := range f.Chars {
		if c.Page < 0 || c.Page >= len(f.Pages) || f.Pages[c.Page] == "" {
			return fmt.Errorf("char %d is on page %d, which names no file", c.Rune, c.Page)
		}
	}
	return nil
}

func (f *Font) addPage(id int, file string) error {
	if id < 0 || id >= maxPages {
		return fmt.Errorf("page %d: pages count from 0 to %d", id, maxPages-1)
	}
	f.Pages = resize.AtLeast(f.Pages, id+1)
	f.Pages[id] = strings.ReplaceAll(file, `\`, "/")
	return nil
}

func (f *Font) addChar(c Char) error {
	if len(f.Chars) == MaxChars {
		return fmt.Errorf("the font has more than %d characters", MaxChars)
	}
	f.Chars = append(f.Chars, c)
	return nil
}

// areaAt is [image.Rect] from a corner and a size. A negative size gives an empty area.
func areaAt(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}
