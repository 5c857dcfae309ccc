package assets

import (
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/assets/tiled"
)

// tiledImages holds the textures that one load has acquired. It is a [tiled.Images].
type tiledImages struct {
	ctx      *Context
	acquired map[tiled.Image]tiledImage
}

type tiledImage struct {
	id ID[Texture]
	*Texture
}

func newTiledImages(ctx *Context) tiledImages {
	return tiledImages{ctx, map[tiled.Image]tiledImage{}}
}

// files returns what a parser needs to read through the load.
func (all tiledImages) files() tiled.Files { return tiled.Files{Read: all.ctx.ReadFile, Images: all} }

// Expect loads textures on all cores. It stops at a failure, which the
// parser meets in its own turn, where it can say what needs the image.
func (all tiledImages) Expect(refs []tiled.Image) {
	refs = slices.Compact(refs)
	var failed atomic.Bool
	inParallel(len(refs), func(i int) {
		if refs[i].Key.A != 0 || failed.Load() {
			return
		}
		if _, _, err := Acquire[Texture](all.ctx, refs[i].Name); err != nil {
			failed.Store(true)
		}
	}).Wait()
}

// Size returns that of a picture's texture.
func (all tiledImages) Size(ref tiled.Image) (image.Point, error) {
	picture, err := all.get(ref)
	if err != nil {
		return image.Point{}, err
	}
	return image.Pt(picture.Width, picture.Height), nil
}

func (all tiledImages) tile(tile tiled.Tile) (*Sprite, error) {
	picture, err := all.get(tile.Image)
	if err == nil {
		err = picture.checkArea(tile.Region, tile.Image.Name)
	}
	if err != nil {
		return nil, fmt.Errorf("tileset %q, tile %d: %w", tile.Tileset.Name, tile.ID, err)
	}
	return &Sprite{Texture: picture.id, Region: tile.Region}, nil
}

func (all tiledImages) get(ref tiled.Image) (tiledImage, error) {
	if picture, ok := all.acquired[ref]; ok {
		return picture, nil
	}
	picture, err := all.acquire(ref)
	if err == nil {
		all.acquired[ref] = picture
	}
	return picture, err
}

func (all tiledImages) acquire(ref tiled.Image) (picture tiledImage, err error) {
	switch {
	case ref.Name == "":
		pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		pixel.SetNRGBA(0, 0, ref.Plain)
		picture.Texture = NewTexture(pixel)
		picture.id, err = Provide(all.ctx, fmt.Sprint("colour ", ref.Plain), picture.Texture)
	case ref.Key.A == 0:
		picture.id, picture.Texture, err = Acquire[Texture](all.ctx, ref.Name)
	default:
		picture.Texture, err = keyedTexture(all.ctx, ref)
		if err == nil {
			picture.id, err = Provide(all.ctx, fmt.Sprintf("%s without %v", ref.Name, ref.Key), picture.Texture)
		}
	}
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
