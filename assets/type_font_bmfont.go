package assets

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/go-text/typesetting/font"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/assets/internal/bmfont"
)

// missingChar is the number under which a BMFont has its picture for the characters that it lacks.
const missingChar = -1

// channelOffsets gives the byte of a pixel that each of a BMFont's single channels stands for.
var channelOffsets = map[int]int{1: 2, 2: 1, 4: 0, 8: 3}

func loadBMFont(ctx *Context, data []byte) (*Font, error) {
	description, err := bmfont.Parse(ctx.Name(), data)
	if err != nil {
		return nil, err
	}
	pages, pageBytes, err := loadFontPages(ctx, description)
	if err != nil {
		return nil, err
	}
	// Glyph 0 is for missing characters. If the font has no picture for them, they leave a gap.
	chars := []bmfont.Char{{Advance: description.Size / 2}}
	numbers := map[rune]font.GID{}
	for _, c := range description.Chars {
		if c.Rune == missingChar {
			chars[0] = c
			continue
		}
		numbers[c.Rune] = font.GID(len(chars))
		chars = append(chars, c)
	}
	advances := make([]int, len(chars))
	for i, c := range chars {
		advances[i] = c.Advance
	}
	glyphs := &bitmapGlyphs{
		name:    description.Name,
		size:    description.Size,
		kerning: map[[2]font.GID]int{},
		glyphOf: func(r rune) font.GID { return numbers[r] },
		picture: func(glyph font.GID) *image.RGBA {
			if int(glyph) >= len(chars) {
				return nil
			}
			return cutGlyph(pages, chars[glyph], description.Base)
		},
	}
	for _, k := range description.Kernings {
		if pair := [2]font.GID{numbers[k.First], numbers[k.Second]}; pair[0] != 0 && pair[1] != 0 {
			glyphs.kerning[pair] = k.Amount
		}
	}
	f, err := newBitmapFont(glyphs, description.Base, description.LineHeight-description.Base, advances)
	if err != nil {
		return nil, err
	}
	f.size += pageBytes
	return f, nil
}

// loadFontPages decodes the pages that have characters on them, and checks that those fit.
func loadFontPages(ctx *Context, description *bmfont.Font) (pages []*image.NRGBA, size int, err error) {
	pages = make([]*image.NRGBA, len(description.Pages))
	for _, c := range description.Chars {
		name := description.Pages[c.Page]
		if pages[c.Page] == nil {
			pages[c.Page], err = loadFontPage(ctx, name)
			if err != nil {
				return nil, 0, fmt.Errorf("page %d, %s: %w", c.Page, name, err)
			}
			size += len(pages[c.Page].Pix)
		}
		if page := pages[c.Page].Rect; !c.Area.In(page) {
			return nil, 0, fmt.Errorf("char %d is at %v, outside %s, which is %dx%d", c.Rune, c.Area, name, page.Dx(), page.Dy())
		}
	}
	return pages, size, nil
}

func loadFontPage(ctx *Context, name string) (*image.NRGBA, error) {
	data, err := ctx.ReadFile(ctx.Relative(name))
	if err != nil {
		return nil, err
	}
	page, err := imagefile.Decode(data)
	if err != nil {
		return nil, err
	}
	// An export of 8 bits a pixel is white on black, and its brightness is the coverage.
	if isOpaqueGray(page) {
		for p := page.Pix; len(p) > 0; p = p[4:] {
			copy(p, []byte{255, 255, 255, p[0]})
		}
	}
	return page, nil
}

func isOpaqueGray(page *image.NRGBA) bool {
	for p := page.Pix; len(p) > 0; p = p[4:] {
		if p[0] != p[1] || p[0] != p[2] || p[3] != 255 {
			return false
		}
	}
	return true
}

func cutGlyph(pages []*image.NRGBA, c bmfont.Char, base int) *image.RGBA {
	if c.Area.Empty() {
		return nil
	}
	page := pages[c.Page]
	toPen := c.Offset.Sub(image.Pt(0, base)).Sub(c.Area.Min)
	picture := image.NewRGBA(c.Area.Add(toPen))
	channel, packed := channelOffsets[c.Channel]
	if !packed {
		draw.Draw(picture, picture.Rect, page, c.Area.Min, draw.Src)
		return picture
	}
	for y := c.Area.Min.Y; y < c.Area.Max.Y; y++ {
		for x := c.Area.Min.X; x < c.Area.Max.X; x++ {
			coverage := page.Pix[page.PixOffset(x, y)+channel]
			picture.SetRGBA(x+toPen.X, y+toPen.Y, color.RGBA{coverage, coverage, coverage, coverage})
		}
	}
	return picture
}
