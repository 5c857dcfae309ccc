package runtimetest

import (
	"image"
	"image/color"
	"image/draw"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime"
)

var (
	red    = runtime.RGB(0xff0000)
	green  = runtime.RGB(0x00ff00)
	blue   = runtime.RGB(0x0000ff)
	white  = runtime.RGB(0xffffff)
	black  = runtime.RGB(0x000000)
	orange = runtime.RGB(0xff9020)
)

func opaque(c runtime.Color) color.RGBA { return color.RGBA(c) }

// Pattern returns a picture that shows any flip, turn or shift: a gradient with
// a white F on it, a translucent band, and a corner of transparent green.
func Pattern(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			u, v := x*16/width, y*16/height
			c := color.NRGBA{uint8(255 * x / width), uint8(255 * y / height), 160, 255}
			switch {
			case u >= 3 && v >= 2 && (u < 5 && v < 12 || u < 12 && v < 4 || u < 9 && v >= 6 && v < 8):
				c = color.NRGBA{255, 255, 255, 255}
			case u >= 12 && v >= 12:
				c = color.NRGBA{0, 255, 0, 0}
			case v >= 13:
				c.A = 128
			}
			img.SetNRGBA(x, y, c)
		}
	}
	return img
}

func solid(width, height int, c color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// AddFile makes a file that the case can load.
func (t *Trial) AddFile(name string, contents []byte) {
	t.Files[name] = &fstest.MapFile{Data: contents}
}

func (t *Trial) texture(img image.Image) runtime.TextureID {
	id, err := t.NewTexture(img)
	t.Must(err)
	return id
}

func (t *Trial) target(width, height int) runtime.TextureID {
	id, err := t.NewRenderTarget(width, height)
	t.Must(err)
	return id
}

func (t *Trial) newSprite(sprite assets.Sprite) runtime.SpriteID {
	id, err := t.NewSprite(sprite)
	t.Must(err)
	return id
}

func (t *Trial) sprite(img image.Image) runtime.SpriteID { return t.spriteOf(t.texture(img)) }

func (t *Trial) spriteOf(texture runtime.TextureID) runtime.SpriteID {
	return t.newSprite(assets.Sprite{Texture: texture})
}

func (t *Trial) loadSprite(name string) runtime.SpriteID {
	id, err := t.LoadSprite(name)
	t.Must(err)
	return id
}

// Shot returns what draw draws on a grey picture.
func (t *Trial) Shot(draw func()) *image.RGBA {
	t.ClearWindow(color.Gray{90})
	t.PushState()
	draw()
	t.PopState()
	return t.Screenshot()
}
