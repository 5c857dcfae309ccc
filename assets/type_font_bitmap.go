package assets

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"math"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/sortie/sortie/assets/internal/bmfont"
)

// unitsPerPixel is the fineness of the tables that are made up for a bitmap font.
const unitsPerPixel = 16

// bitmapGlyphs are the glyphs of a font that is made of pictures. Lengths are in its own pixels.
type bitmapGlyphs struct {
	name string
	// size is the em.
	size int
	// glyphOf returns 0 for a character that the font lacks.
	glyphOf func(r rune) font.GID
	// picture returns nil for a glyph that draws nothing. Its bounds are relative to the pen.
	picture func(glyph font.GID) *image.RGBA
	kerning map[[2]font.GID]int
}

// Lookup implements [font.Cmap].
func (b *bitmapGlyphs) Lookup(r rune) (font.GID, bool) {
	glyph := b.glyphOf(r)
	return glyph, glyph != 0
}

// Iter implements [font.Cmap].
func (b *bitmapGlyphs) Iter() font.CmapIter { return &bitmapRunes{glyphs: b, r: -1} }

type bitmapRunes struct {
	glyphs *bitmapGlyphs
	r      rune
}

func (it *bitmapRunes) Next() bool {
	for it.r++; it.r <= unicode.MaxRune; it.r++ {
		if it.glyphs.glyphOf(it.r) != 0 {
			return true
		}
	}
	return false
}

func (it *bitmapRunes) Char() (rune, font.GID) { return it.r, it.glyphs.glyphOf(it.r) }

// newBitmapFont gives glyphs the tables of an outline font, without the outlines.
// They are then shaped as any font is, which also joins Arabic from its presentation forms.
func newBitmapFont(glyphs *bitmapGlyphs, ascent, descent int, advances []int) (*Font, error) {
	metrics := make([]int, 0, 2*len(advances))
	for _, advance := range advances {
		metrics = append(metrics, min(max(advance*unitsPerPixel, 0), math.MaxInt16), 0)
	}
	table := func(tag string, words ...int) opentype.Table {
		content := make([]byte, 0, 2*len(words))
		for _, word := range words {
			content = binary.BigEndian.AppendUint16(content, uint16(word))
		}
		return opentype.Table{Tag: opentype.MustNewTag(tag), Content: content}
	}
	// The fields that are not named are versions, counts and zeros, in the order of the OpenType specification.
	unitsPerEm := glyphs.size * unitsPerPixel
	file := opentype.WriteTTF([]opentype.Table{
		table("cmap", 0, 1, 3, 10, 0, 12, 12, 0, 0, 16, 0, 0, 0, 0),
		table("head", 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, unitsPerEm, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0),
		table("hhea", 1, 0, ascent*unitsPerPixel, -descent*unitsPerPixel, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, len(advances)),
		table("hmtx", metrics...),
		table("maxp", 0, 0x5000, len(advances)),
	})
	loader, err := opentype.NewLoader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	tables, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	tables.Cmap = glyphs
	return &Font{tables: tables, bitmaps: glyphs, size: len(file)}, nil
}

// FontFromFace makes a bitmap font from a face of golang.org/x/image/font, such as
// basicfont.Face7x13, whose em is size pixels. It takes the characters below U+FFFF,
// without kerning. Nothing else may use the face afterwards. [Store] gives the font an ID.
func FontFromFace(face xfont.Face, size int) *Font {
	if size < 1 || size > bmfont.MaxSize {
		panic(fmt.Sprintf("assets: FontFromFace: a size of %d; give the face's pixels to the em, from 1 to %d", size, bmfont.MaxSize))
	}
	// A glyph has the number of its character.
	advances := make([]int, math.MaxUint16)
	for r := range advances {
		advance, _ := face.GlyphAdvance(rune(r))
		advances[r] = advance.Round()
	}
	var mu sync.Mutex
	glyphs := &bitmapGlyphs{size: size}
	glyphs.picture = func(glyph font.GID) *image.RGBA {
		mu.Lock()
		defer mu.Unlock()
		return pictureFromFace(face, rune(glyph))
	}
	// Some faces claim every character, and draw nothing for those that they lack.
	glyphs.glyphOf = func(r rune) font.GID {
		if r > 0 && int(r) < len(advances) && (advances[r] > 0 && unicode.Is(unicode.Zs, r) || glyphs.picture(font.GID(r)) != nil) {
			return font.GID(r)
		}
		return 0
	}
	metrics := face.Metrics()
	descent := max(metrics.Descent, metrics.Height-metrics.Ascent)
	f, err := newBitmapFont(glyphs, metrics.Ascent.Round(), descent.Round(), advances)
	if err != nil {
		panic("assets: FontFromFace: " + err.Error())
	}
	return f
}

func pictureFromFace(face xfont.Face, r rune) *image.RGBA {
	area, mask, corner, _, ok := face.Glyph(fixed.Point26_6{}, r)
	if !ok || r == 0 {
		return nil
	}
	picture := image.NewRGBA(area)
	draw.DrawMask(picture, area, image.White, image.Point{}, mask, corner, draw.Src)
	if bytes.Count(picture.Pix, []byte{0}) == len(picture.Pix) {
		return nil
	}
	return picture
}

// BitmapSize returns the size that a bitmap font was drawn at, in pixels to the em. It is 0 for other fonts.
func (f *Font) BitmapSize() int {
	if f.bitmaps == nil {
		return 0
	}
	return f.bitmaps.size
}

// BitmapGlyph returns a picture of a bitmap font's glyph, with bounds relative to the pen, or nil if it draws nothing.
func (f *Font) BitmapGlyph(glyph font.GID) *image.RGBA {
	if f.bitmaps == nil {
		return nil
	}
	return f.bitmaps.picture(glyph)
}

// BitmapKerning returns the pixels that a bitmap font adds between two glyphs.
func (f *Font) BitmapKerning(left, right font.GID) int {
	if f.bitmaps == nil {
		return 0
	}
	return f.bitmaps.kerning[[2]font.GID{left, right}]
}
