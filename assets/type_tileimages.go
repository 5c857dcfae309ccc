package assets

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/assets/tiled"
)

// imageNames lists the files that a map takes as textures, in the order in which it needs them.
func imageNames(m *tiled.Map) (names []string) {
	add := func(ref tiled.Image) {
		if ref.Name != "" && ref.Key.A == 0 {
			names = append(names, ref.Name)
		}
	}
	for _, set := range m.Tilesets {
		add(set.Image)
		for id := 0; id < set.Count && set.Image.Name == ""; id++ {
			tile, _ := set.Tile(id)
			add(tile.Image)
		}
	}
	for _, l := range m.Layers {
		add(l.Image)
	}
	return slices.Compact(names)
}

// acquireAhead starts to load textures on all cores. It stops at a failure,
// which the loader meets in its own turn, where it can say what needs the image.
func acquireAhead(ctx *Context, names []string) *sync.WaitGroup {
	var failed atomic.Bool
	return inParallel(len(names), func(i int) {
		if !failed.Load() {
			if _, _, err := Acquire[Texture](ctx, names[i]); err != nil {
				failed.Store(true)
			}
		}
	})
}

// tiledImages holds the textures that one load has acquired.
type tiledImages map[tiled.Image]tiledImage

type tiledImage struct {
	id ID[Texture]
	*Texture
}

func (all tiledImages) tile(ctx *Context, tile tiled.Tile) (*Sprite, error) {
	picture, err := all.get(ctx, tile.Image)
	if err == nil {
		err = picture.checkArea(tile.Region, tile.Image.Name)
	}
	if err != nil {
		return nil, fmt.Errorf("tileset %q, tile %d: %w", tile.Tileset.Name, tile.ID, err)
	}
	return &Sprite{Texture: picture.id, Region: tile.Region}, nil
}

func (all tiledImages) get(ctx *Context, ref tiled.Image) (picture tiledImage, err error) {
	picture, ok := all[ref]
	if ok {
		return picture, nil
	}
	if ref.Key.A == 0 {
		picture.id, picture.Texture, err = Acquire[Texture](ctx, ref.Name)
	} else if picture.Texture, err = keyedTexture(ctx, ref); err == nil {
		picture.id, err = Provide(ctx, fmt.Sprintf("%s without %v", ref.Name, ref.Key), picture.Texture)
	}
	all[ref] = picture
	return picture, err
}

// keyedTexture loads an image of its own, in which one colour is transparent.
func keyedTexture(ctx *Context, ref tiled.Image) (*Texture, error) {
	data, err := ctx.ReadFile(ref.Name)
	if err != nil {
		return nil, err
	}
	img, err := imagefile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s, which has a transparent colour: %w", ref.Name, err)
	}
	key := [4]byte{ref.Key.R, ref.Key.G, ref.Key.B, ref.Key.A}
	for pix := img.Pix; len(pix) >= 4; pix = pix[4:] {
		if [4]byte(pix) == key {
			clear(pix[:4])
		}
	}
	return NewTexture(img), nil
}
