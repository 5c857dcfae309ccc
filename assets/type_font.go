package assets

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/sortie/sortie/assets/internal/bmfont"
	"github.com/sortie/sortie/assets/internal/cff2"
	"github.com/sortie/sortie/assets/internal/fontfile"
	"github.com/sortie/sortie/assets/internal/guard"
)

// Font is a typeface, which can be drawn at any size, and the fonts that stand in for the
// characters that it lacks. It loads from a TTF or OTF file, a BMFont's .fnt, or a .font.json
// that lists fallbacks. A TTC or OTC collection gives its first font, and "file.ttc#1" its
// second. A Font never changes, so goroutines may share it.
type Font struct {
	tables *font.Font
	// variable holds the outlines of a variable OTF, and is nil for other fonts.
	variable *cff2.Table
	// bitmaps is nil but for a BMFont, or a font from FontFromFace.
	bitmaps   *bitmapGlyphs
	colored   bool
	fallbacks []*Font
	size      int
}

// fontCollection is the whole of which each font in a collection is a part.
type fontCollection struct{}

func loadFont(ctx *Context) (*Font, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(path.Ext(ctx.Name()))
	switch {
	case extension == ".json":
		return loadFontDefinition(ctx)
	case extension == ".fnt" || extension == ".xml" || bmfont.Match(data):
		return loadBMFont(ctx, data)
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
	has := func(tags ...string) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return loader.HasTable(opentype.MustNewTag(tag)) })
	}
	pictures := has("CBDT", "sbix")
	if !pictures && !has("glyf", "CFF ", "CFF2") {
		return nil, errors.New("the font holds only bitmaps, and they are not in colour: use one with outlines, or export it as a BMFont")
	}
	tables, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	// A font that claims to have no advances parses, and then panics at its first use.
	face := font.NewFace(tables)
	face.HorizontalAdvance(0)
	face.VerticalAdvance(0)
	f := &Font{tables: tables, size: len(data), colored: pictures || tables.COLR != nil}
	if pictures && len(tables.BitmapSizes()) > 0 {
		return f, nil
	}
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
func (f *Font) Family() string {
	if f.bitmaps != nil {
		return f.bitmaps.name
	}
	return f.tables.Describe().Family
}

// IsColored reports whether the font has glyphs in colours of their own, as one of emoji has.
func (f *Font) IsColored() bool { return f.colored }

// MemorySize returns the bytes that the font took in its file.
func (f *Font) MemorySize() int { return f.size }

// Tables returns the parsed font, for shaping and drawing. Do not change it.
func (f *Font) Tables() *font.Font { return f.tables }
