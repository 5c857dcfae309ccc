package assets

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/sortie/sortie/assets/internal/cff2"
	"github.com/sortie/sortie/assets/internal/fontfile"
	"github.com/sortie/sortie/assets/internal/guard"
)

// Font is a TrueType or OpenType typeface, which can be drawn at any size.
// It loads from a TTF or OTF file. A TTC or OTC collection gives its first font,
// and "file.ttc#1" its second. A Font never changes, so goroutines may share it.
type Font struct {
	tables *font.Font
	// variable holds the outlines of a variable OTF, and is nil for other fonts.
	variable *cff2.Table
	size     int
}

// fontCollection is the whole of which each font in a collection is a part.
type fontCollection struct{}

func loadFont(ctx *Context) (*Font, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return ParseFont(data, 0)
}

func loadFontCollection(ctx *Context) (*fontCollection, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	count, err := fontfile.CheckTables(data, 0)
	if err != nil {
		return nil, err
	}
	for i := range count {
		f, err := ParseFont(data, i)
		if err == nil {
			f.size /= count
			_, err = Provide(ctx, strconv.Itoa(i), f)
		}
		if err != nil {
			return nil, fmt.Errorf("font %d: %w", i, err)
		}
	}
	return &fontCollection{}, nil
}

// ParseFont reads a TTF or OTF file, or the font at index in a TTC or OTC
// collection. A file of one font has only index 0.
func ParseFont(data []byte, index int) (_ *Font, err error) {
	if _, err := fontfile.CheckTables(data, index); err != nil {
		return nil, err
	}
	// The parser trusts some of the counts and offsets inside a table.
	defer guard.Recover(&err)
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	loader := loaders[index]
	if !slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool {
		return loader.HasTable(opentype.MustNewTag(tag))
	}) {
		return nil, errors.New("the font holds only bitmaps: use one with outlines")
	}
	tables, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	// A font that claims to have no advances parses, and then panics at its first use.
	face := font.NewFace(tables)
	face.HorizontalAdvance(0)
	face.VerticalAdvance(0)
	f := &Font{tables: tables, size: len(data)}
	if err := f.readOutlines(loader, face); err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	return f, nil
}

// readOutlines returns an error if the font would draw nothing. The parser passes over a table of outlines that it cannot read.
func (f *Font) readOutlines(loader *opentype.Loader, face *font.Face) error {
	// One damaged glyph does not spoil a font.
	const glyphsToTry = 8
	data, err := loader.RawTable(opentype.MustNewTag("CFF2"))
	if err != nil {
		for glyph := range font.GID(glyphsToTry) {
			if _, ok := face.GlyphDataOutline(glyph); ok {
				return nil
			}
		}
		return errors.New(`its table of outlines, "glyf" or "CFF ", cannot be read`)
	}
	f.variable, err = cff2.Parse(data)
	if err != nil {
		return fmt.Errorf(`table "CFF2": %w`, err)
	}
	for glyph := glyphsToTry - 1; glyph >= 0; glyph-- {
		if _, err = f.variable.Outline(glyph); err == nil {
			return nil
		}
	}
	return fmt.Errorf(`table "CFF2": glyph 0: %w`, err)
}

// VariableOutline returns a glyph's contours if the font is a variable OTF, whose
// outlines [Font.Tables] cuts short. A damaged glyph has none.
func (f *Font) VariableOutline(glyph font.GID) (outline []font.Segment, isVariableOTF bool) {
	if f.variable == nil {
		return nil, false
	}
	outline, _ = f.variable.Outline(int(glyph))
	return outline, true
}

// Family returns the font's own name for itself, such as "Go".
func (f *Font) Family() string { return f.tables.Describe().Family }

// MemorySize returns the bytes that the font took in its file.
func (f *Font) MemorySize() int { return f.size }

// Tables returns the parsed font, for shaping and drawing. Do not change it.
func (f *Font) Tables() *font.Font { return f.tables }
