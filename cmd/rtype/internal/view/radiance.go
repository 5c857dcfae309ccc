package view

import (
	"image"
	"image/color"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
)

const (
	// hotLevel is the least that a pixel's strongest channel is if the pixel gives light.
	hotLevel = 200
	// A sprite gives light if one in this many of its visible pixels does. So fire and lasers do, and smoke and steel do not.
	hotShare = 3
)

// radiance is the light that a sprite gives. It is worked out from the pixels, so a blast dims
// as its animation does, and a mod's sprites shine with no more data.
type radiance struct {
	// pixels counts those that give light. It is 0 for a sprite that gives none.
	pixels int
	color  runtime.Color
	// area holds those pixels, measured from the sprite's origin.
	area geom.Rect
}

// radiances remembers the light of each sprite that it has been asked about.
type radiances struct {
	manager *assets.Manager
	known   map[runtime.SpriteID]measured
}

func newRadiances(manager *assets.Manager) radiances {
	// With room for all of the game's sprites, no frame allocates.
	return radiances{manager: manager, known: make(map[runtime.SpriteID]measured, 1024)}
}

type measured struct {
	radiance
	// from is the image that was measured. Reloading the file replaces it.
	from *igxi.Image
}

func (r *radiances) of(id runtime.SpriteID) radiance {
	sprite, ok := assets.Get(r.manager, id)
	if !ok {
		return radiance{}
	}
	texture, ok := assets.Get(r.manager, sprite.Texture)
	if !ok {
		return radiance{}
	}
	m := r.known[id]
	if m.from != texture.Image {
		m = measured{from: texture.Image}
		// A compressed texture has no pixels to read, and gives no light.
		if pixels, err := texture.Image.Layer(igxi.RGBA8, 0, sprite.Layer); err == nil {
			width, height := texture.Image.Width, texture.Image.Height
			m.radiance = measure(&image.NRGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, sprite)
		}
		r.known[id] = m
	}
	return m.radiance
}

func measure(picture *image.NRGBA, sprite *assets.Sprite) radiance {
	region := sprite.Region
	if region.Empty() {
		region = picture.Rect
	}
	var visible, hot int
	var sum [3]int
	var area image.Rectangle
	for y := region.Min.Y; y < region.Max.Y; y++ {
		for x := region.Min.X; x < region.Max.X; x++ {
			c := picture.NRGBAAt(x, y)
			if c.A < 128 {
				continue
			}
			visible++
			if max(c.R, c.G, c.B) < hotLevel {
				continue
			}
			hot++
			addHue(&sum, c)
			at := image.Pt(x, y).Sub(region.Min)
			if sprite.Rotated {
				at = image.Pt(at.Y, region.Dx()-1-at.X)
			}
			area = area.Union(image.Rect(0, 0, 1, 1).Add(at))
		}
	}
	if hot == 0 || hot*hotShare < visible {
		return radiance{}
	}
	area = area.Add(sprite.Offset)
	strongest := max(sum[0], sum[1], sum[2])
	return radiance{
		pixels: hot,
		color:  runtime.Color{R: uint8(255 * sum[0] / strongest), G: uint8(255 * sum[1] / strongest), B: uint8(255 * sum[2] / strongest), A: 255},
		area:   geom.FromRectangle(area).Move(sprite.Origin.Scale(-1)),
	}
}

// addHue adds a colour to a sum, weighted by its saturation, so that a white core does not wash out the rim's hue.
func addHue(sum *[3]int, c color.NRGBA) {
	weight := 16 + int(max(c.R, c.G, c.B)-min(c.R, c.G, c.B))
	sum[0] += weight * int(c.R) / 16
	sum[1] += weight * int(c.G) / 16
	sum[2] += weight * int(c.B) / 16
}
