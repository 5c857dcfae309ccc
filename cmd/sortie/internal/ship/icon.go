package ship

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	iconName = "icon.png"
	// maxIconSide is four times what any system shows.
	maxIconSide = 4096
	// maxPixelArtSide is the side of the largest icon whose pixels stay squares when it is enlarged.
	maxPixelArtSide = 128
)

// icon is a square picture.
type icon struct{ picture *image.RGBA }

// findIcon reads icon.png, in any letter case, from a folder. If there is none it draws one for the title.
func findIcon(dir, title string) (icon, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return icon{}, err
	}
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), iconName) {
			return readIcon(filepath.Join(dir, entry.Name()))
		}
	}
	return monogram(title)
}

// readIcon reads a PNG file. A picture that is not square is centred on a transparent square.
func readIcon(path string) (icon, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return icon{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return icon{}, fmt.Errorf("%s: %w", path, err)
	}
	side := max(size.Width, size.Height)
	if side > maxIconSide {
		return icon{}, fmt.Errorf("%s is %dx%d; an icon's side is at most %d", path, size.Width, size.Height, maxIconSide)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return icon{}, fmt.Errorf("%s: %w", path, err)
	}
	square := newSquare(side)
	corner := image.Pt(side-size.Width, side-size.Height).Div(2)
	draw.Draw(square, picture.Bounds().Add(corner), picture, image.Point{}, draw.Src)
	return icon{square}, nil
}

func newSquare(side int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, side, side)) }

// resized returns the icon with so many pixels a side.
func (i icon) resized(side int) *image.RGBA {
	from := i.picture
	if own := from.Rect.Dx(); own <= maxPixelArtSide && own < side {
		times := (side + own - 1) / own
		from = newSquare(own * times)
		draw.NearestNeighbor.Scale(from, from.Rect, i.picture, i.picture.Rect, draw.Src, nil)
	}
	if from.Rect.Dx() == side {
		return from
	}
	to := newSquare(side)
	draw.CatmullRom.Scale(to, to.Rect, from, from.Rect, draw.Src, nil)
	return to
}

// png returns the icon as a PNG file with so many pixels a side.
func (i icon) png(side int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, i.resized(side)) // It fails only for an empty picture or a failing writer.
	return out.Bytes()
}

// monogram draws a title's first letter on a rounded tile, whose colour depends on the title.
func monogram(title string) (icon, error) {
	const side, margin, radius = 1024, 64, 200
	colors := []color.RGBA{
		{0xe8, 0x59, 0x3c, 0xff}, {0xd9, 0x8a, 0x1c, 0xff}, {0x3f, 0xa8, 0x55, 0xff}, {0x1f, 0xa5, 0xa8, 0xff},
		{0x38, 0x84, 0xe8, 0xff}, {0x80, 0x60, 0xe6, 0xff}, {0xd6, 0x48, 0x92, 0xff},
	}
	top := colors[crc32.ChecksumIEEE([]byte(title))%uint32(len(colors))]
	picture := newSquare(side)
	for y := range side {
		darken := func(c uint8) uint8 { return uint8(int(c) * (5*side - 2*y) / (5 * side)) }
		row := color.RGBA{darken(top.R), darken(top.G), darken(top.B), 0xff}
		for x := range side {
			dx := max(margin+radius-x, x-(side-1-margin-radius), 0)
			dy := max(margin+radius-y, y-(side-1-margin-radius), 0)
			if dx*dx+dy*dy <= radius*radius {
				picture.SetRGBA(x, y, row)
			}
		}
	}
	return icon{picture}, drawInitial(picture, title)
}

// drawInitial draws a title's first letter in the middle of a picture, or a play sign if the font lacks the letter.
func drawInitial(picture *image.RGBA, title string) error {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	side := picture.Rect.Dx()
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: float64(side * 2 / 3), DPI: 72})
	if err != nil {
		return err
	}
	initial, _ := utf8.DecodeRuneInString(title)
	initial = unicode.ToUpper(initial)
	if _, found := face.GlyphAdvance(initial); !found || !unicode.In(initial, unicode.Letter, unicode.Digit) {
		initial = '►'
	}
	bounds, _ := font.BoundString(face, string(initial))
	middle := bounds.Min.Add(bounds.Max).Div(fixed.I(2))
	pen := font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(side/2, side/2).Sub(middle)}
	pen.DrawString(string(initial))
	return nil
}
