package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/textfile"
)

// Sprite is an area of a texture. It loads from an image file, from a JSON
// definition, or as a part of a sheet: "hero.aseprite#walk 0".
type Sprite struct {
	Texture ID[Texture]
	// Layer is the layer of an array texture.
	Layer int
	// Region is the area as stored in the texture. Empty is all of it, also after a reload.
	Region image.Rectangle
	// Rotated says that the area is stored a quarter turn clockwise.
	Rotated bool
	// Offset is the place of the trimmed part in the untrimmed frame.
	Offset image.Point
	// Size is that of the untrimmed frame. Zero means not trimmed.
	Size image.Point
	// Origin is the point that is drawn at the sprite's position, in pixels
	// from the top left of the untrimmed frame.
	Origin geom.Vec
}

// spriteVersion is the newest version of the definition format.
const spriteVersion = 1

type spriteDefinition struct {
	Version int                                `json:"version"`
	Texture string                             `json:"texture"`
	Layer   int                                `json:"layer"`
	Region  *struct{ X, Y, Width, Height int } `json:"region"`
	Origin  geom.Vec                           `json:"origin"`
}

func between(v, low, high int) bool { return low <= v && v <= high }

func loadSprite(ctx *Context) (*Sprite, error) {
	if strings.EqualFold(path.Ext(ctx.Name()), ".json") {
		return loadSpriteDefinition(ctx)
	}
	// The texture comes first, so that an image's file is opened only once.
	texture, err := acquireOwnTexture(ctx)
	if errors.Is(err, imagefile.ErrFormat) && startsLikeJSON(ctx) {
		return loadSpriteDefinition(ctx)
	}
	return &Sprite{Texture: texture}, err
}

// startsLikeJSON looks for a brace or a comment, after any spaces, byte-order mark and zero bytes of UTF-16.
func startsLikeJSON(ctx *Context) bool {
	head, _ := ctx.Peek(256)
	head = bytes.TrimLeft(head, " \t\r\n\x00\xff\ufeff")
	return bytes.HasPrefix(head, []byte("{")) || bytes.HasPrefix(head, []byte("/"))
}

// acquireOwnTexture loads the source of ctx as a texture.
func acquireOwnTexture(ctx *Context) (ID[Texture], error) {
	if ctx.fromFile {
		id, _, err := Acquire[Texture](ctx, ctx.Name())
		return id, err
	}
	data, err := ctx.Bytes()
	if err != nil {
		return 0, err
	}
	id, _, err := AcquireFrom[Texture](ctx, "", Memory(data))
	return id, err
}

func loadSpriteDefinition(ctx *Context) (*Sprite, error) {
	text, err := ctx.Text()
	if err != nil {
		return nil, err
	}
	var d spriteDefinition
	if err := textfile.JSON(ctx.Name(), text, &d); err != nil {
		return nil, err
	}
	keys := textfile.Keys(text)
	fault := func(key string, err error) error {
		offset := 0
		if i := slices.IndexFunc(keys, func(k textfile.Key) bool { return strings.EqualFold(k.Name, key) }); i >= 0 {
			offset = keys[i].Offset
		}
		return textfile.At(ctx.Name(), text, offset, err)
	}
	switch {
	case slices.ContainsFunc(keys, func(k textfile.Key) bool { return k.Name == "frames" }):
		return nil, fault("frames", fmt.Errorf("this is a sheet; name one of its frames, as in %q", ctx.Name()+"#frame"))
	case !between(d.Version, 0, spriteVersion):
		return nil, fault("version", fmt.Errorf("version %v is unknown; this release reads version %d", d.Version, spriteVersion))
	}
	if err := textfile.CheckKeys(ctx.Name(), text, &d); err != nil {
		return nil, err
	}
	if d.Texture == "" {
		return nil, fault("texture", errors.New(`a sprite definition needs a "texture"`))
	}
	id, texture, err := Acquire[Texture](ctx, ctx.Relative(d.Texture))
	if err != nil {
		return nil, fault("texture", err)
	}
	if !between(d.Layer, 0, texture.Image.Layers-1) {
		return nil, fault("layer", fmt.Errorf("layer %v is not in %s, which has layers 0 to %d", d.Layer, d.Texture, texture.Image.Layers-1))
	}
	sprite := &Sprite{Texture: id, Layer: d.Layer, Origin: d.Origin}
	if r := d.Region; r != nil {
		if !between(r.X, 0, texture.Width) || !between(r.Y, 0, texture.Height) ||
			!between(r.Width, 1, texture.Width-r.X) || !between(r.Height, 1, texture.Height-r.Y) {
			return nil, fault("region", fmt.Errorf("the region, %vx%v at (%v, %v), is not an area in %s, which is %dx%d",
				r.Width, r.Height, r.X, r.Y, d.Texture, texture.Width, texture.Height))
		}
		sprite.Region = image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height)
	}
	return sprite, nil
}
