package assets

import (
	"errors"
	"slices"
)

// fontDefinitionVersion is the version of the format of a .font.json file.
const fontDefinitionVersion = 1

// fontDefinition is a .font.json file. Its names are relative to it.
type fontDefinition struct {
	Version   int      `json:"version"`
	Font      string   `json:"font"`
	Fallbacks []string `json:"fallbacks"`
}

func loadFontDefinition(ctx *Context) (*Font, error) {
	var definition fontDefinition
	if err := ctx.VersionedJSON(&definition, fontDefinitionVersion); err != nil {
		return nil, err
	}
	if definition.Font == "" {
		return nil, errors.New(`it names no font: write {"font": "a.ttf", "fallbacks": ["b.ttf"]}`)
	}
	var fonts []*Font
	for _, name := range append([]string{definition.Font}, definition.Fallbacks...) {
		_, f, err := Acquire[Font](ctx, ctx.Relative(name))
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, f)
	}
	return fonts[0].WithFallbacks(fonts[1:]...), nil
}

// WithFallbacks returns a font that is f, and that takes each character that f lacks from
// the first of others that has it. It shares their memory. [Store] gives it an ID.
func (f *Font) WithFallbacks(others ...*Font) *Font {
	joined := *f
	joined.size = 0
	joined.fallbacks = slices.Clone(f.fallbacks)
	for _, other := range others {
		for _, next := range append([]*Font{other}, other.fallbacks...) {
			listed := slices.ContainsFunc(joined.fallbacks, func(old *Font) bool { return old.tables == next.tables })
			if !listed && next.tables != f.tables {
				joined.fallbacks = append(joined.fallbacks, next)
			}
		}
	}
	return &joined
}

// Fallbacks returns the fonts that stand in for f, in order, with those of each included. Do not change the slice.
func (f *Font) Fallbacks() []*Font { return f.fallbacks }

// Has reports whether f or one of its fallbacks has a glyph for r.
func (f *Font) Has(r rune) bool {
	has := func(f *Font) bool {
		glyph, ok := f.tables.NominalGlyph(r)
		return ok && glyph != 0
	}
	return has(f) || slices.ContainsFunc(f.fallbacks, has)
}
