package assets

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets/sheet"
)

// Sheet is an Aseprite or TexturePacker sprite sheet, loaded from its JSON file.
// Each frame is also a [Sprite] named "file.json#frame name".
type Sheet struct {
	*sheet.Sheet
	// Sprites has the sprite of each of Frames.
	Sprites []ID[Sprite]
}

// Sprite returns the sprite of the named frame, or 0.
func (s *Sheet) Sprite(frame string) ID[Sprite] {
	if i, ok := s.Frame(frame); ok {
		return s.Sprites[i]
	}
	return 0
}

func loadSheet(ctx *Context) (*Sheet, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	parsed, err := sheet.Parse(ctx.Name(), data)
	if err != nil {
		return nil, err
	}
	s := &Sheet{parsed, make([]ID[Sprite], len(parsed.Frames))}
	var page string
	var pageID, blank ID[Texture]
	var texture *Texture
	for i, f := range s.Frames {
		if f.Image != page {
			page = f.Image
			if pageID, texture, err = Acquire[Texture](ctx, ctx.Relative(page)); err != nil {
				return nil, fmt.Errorf("the sheet's image: %w", err)
			}
		}
		if err := texture.checkArea(f.Region, page); err != nil {
			return nil, fmt.Errorf("frame %d (%q): %w", i, f.Name, err)
		}
		sprite := &Sprite{Texture: pageID, Region: f.Region, Rotated: f.Rotated, Offset: f.Offset, Size: f.Size, Origin: f.Origin}
		if f.Region.Empty() { // To a sprite, that would mean the whole texture.
			if blank == 0 {
				if blank, err = Provide(ctx, "(blank)", NewTexture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))); err != nil {
					return nil, err
				}
			}
			sprite.Texture = blank
		}
		if s.Sprites[i], err = Provide(ctx, f.Name, sprite); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// checkArea returns an error unless area lies in t, which was loaded from the named file.
func (t *Texture) checkArea(area image.Rectangle, name string) error {
	if area.In(image.Rect(0, 0, t.Width, t.Height)) {
		return nil
	}
	return fmt.Errorf("%dx%d at (%d, %d) reaches outside %s, which is %dx%d",
		area.Dx(), area.Dy(), area.Min.X, area.Min.Y, name, t.Width, t.Height)
}
