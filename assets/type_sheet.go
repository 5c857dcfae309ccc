package assets

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/geom"
)

// Sheet is a sprite sheet, loaded from an .aseprite file, or from the JSON that Aseprite or TexturePacker exports.
// Each frame is also a [Sprite] named "file#frame name", and so is each slice, as it is in the first frame that has it.
type Sheet struct {
	*sheet.Sheet
	// Sprites has the sprite of each of Frames.
	Sprites []ID[Sprite]

	slices map[string]ID[Sprite]
}

// Sprite returns the sprite of the named frame or slice, or 0.
func (s *Sheet) Sprite(name string) ID[Sprite] {
	if i, ok := s.Frame(name); ok {
		return s.Sprites[i]
	}
	return s.slices[name]
}

// sheetLoader makes the sprites of one sheet.
type sheetLoader struct {
	ctx *Context
	// pictures holds those that were drawn from an .aseprite file. It is nil for JSON, which names its images.
	pictures map[string]*image.NRGBA
	pages    map[string]sheetPage
	blank    ID[Texture]
}

type sheetPage struct {
	id      ID[Texture]
	texture *Texture
}

func loadSheet(ctx *Context) (*Sheet, error) {
	l := sheetLoader{ctx: ctx, pages: map[string]sheetPage{}}
	parsed, err := l.parse()
	if err != nil {
		return nil, err
	}
	s := &Sheet{Sheet: parsed, Sprites: make([]ID[Sprite], len(parsed.Frames)), slices: map[string]ID[Sprite]{}}
	for i, frame := range s.Frames {
		if s.Sprites[i], err = l.provide(frame); err != nil {
			return nil, fmt.Errorf("frame %d (%q): %w", i, frame.Name, err)
		}
	}
	for i := range s.Slices {
		frame, ok := sliceAsFrame(parsed, &s.Slices[i])
		if !ok || frame.Name == "" || s.Sprite(frame.Name) != 0 {
			continue
		}
		if s.slices[frame.Name], err = l.provide(frame); err != nil {
			return nil, fmt.Errorf("slice %q: %w", frame.Name, err)
		}
	}
	ctx.Manager().Warn(parsed.Warning)
	return s, nil
}

func (l *sheetLoader) parse() (*sheet.Sheet, error) {
	data, err := l.ctx.Bytes()
	if err != nil {
		return nil, err
	}
	if !aseprite.Match(data) {
		return sheet.Parse(l.ctx.Name(), data)
	}
	file, err := aseprite.Parse(data)
	if err != nil {
		return nil, err
	}
	parsed, pictures, err := sheet.FromAseprite(file)
	l.pictures = pictures
	return parsed, err
}

// provide makes a frame's sprite a part of the sheet.
func (l *sheetLoader) provide(f sheet.Frame) (id ID[Sprite], err error) {
	sprite := &Sprite{Region: f.Region, Rotated: f.Rotated, Offset: f.Offset, Size: f.Size, Origin: f.Origin}
	if f.Image != "" {
		page, err := l.page(f.Image)
		if err != nil {
			return 0, fmt.Errorf("the sheet's image: %w", err)
		}
		if err := page.texture.checkArea(f.Region, f.Image); err != nil {
			return 0, err
		}
		sprite.Texture = page.id
	}
	if f.Region.Empty() { // To a sprite, that would mean the whole texture.
		if l.blank == 0 {
			if l.blank, err = Provide(l.ctx, "(blank)", NewTexture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))); err != nil {
				return 0, err
			}
		}
		sprite.Texture = l.blank
	}
	return Provide(l.ctx, f.Name, sprite)
}

func (l *sheetLoader) page(name string) (page sheetPage, err error) {
	if known, ok := l.pages[name]; ok {
		return known, nil
	}
	if picture := l.pictures[name]; picture != nil {
		page.texture = NewTexture(picture)
		page.id, err = Provide(l.ctx, name, page.texture)
	} else {
		page.id, page.texture, err = Acquire[Texture](l.ctx, l.ctx.Relative(name))
	}
	l.pages[name] = page
	return page, err
}

// sliceAsFrame cuts a slice out of the first frame that has it. Its pivot, if any, is the origin.
func sliceAsFrame(s *sheet.Sheet, slice *sheet.Slice) (sheet.Frame, bool) {
	for _, first := range slice.Keys {
		key, shows := slice.At(first.Frame)
		if !shows || first.Frame >= len(s.Frames) || s.Frames[first.Frame].Rotated {
			continue
		}
		whole := s.Frames[first.Frame]
		toTexture := whole.Region.Min.Sub(whole.Offset)
		part := sheet.Frame{Name: slice.Name, Image: whole.Image, Size: key.Bounds.Size()}
		part.Region = key.Bounds.Add(toTexture).Intersect(whole.Region)
		if !part.Region.Empty() {
			part.Offset = part.Region.Min.Sub(toTexture).Sub(key.Bounds.Min)
		}
		if key.HasPivot {
			pivot := key.Pivot.Sub(key.Bounds.Min)
			part.Origin = geom.FromPoint(pivot)
		}
		return part, true
	}
	return sheet.Frame{}, false
}

// checkArea returns an error unless area lies in t, which was loaded from the named file.
func (t *Texture) checkArea(area image.Rectangle, name string) error {
	if area.In(image.Rect(0, 0, t.Width, t.Height)) {
		return nil
	}
	return fmt.Errorf("%dx%d at (%d, %d) reaches outside %s, which is %dx%d",
		area.Dx(), area.Dy(), area.Min.X, area.Min.Y, name, t.Width, t.Height)
}
