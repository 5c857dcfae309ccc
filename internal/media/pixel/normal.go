package pixel

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// normalSteps is how many slopes there are to each side. Few of them suit pixel art, and compress well.
const normalSteps = 4

// Normal is the way that a pixel faces. The zero value faces the viewer.
type Normal struct{ right, down int8 }

// Lean returns the normal whose unit vector has these parts to the right and down the picture.
func Lean(right, down float64) Normal {
	step := func(v float64) int8 { return int8(math.Round(min(max(v, -1), 1) * normalSteps)) }
	return Normal{step(right), step(down)}
}

// NormalAt returns the way that a pixel faces.
func (c *Canvas) NormalAt(x, y int) Normal {
	if !c.holds(x, y) {
		return Normal{}
	}
	return c.normals[y*c.Width+x]
}

// Flat reports whether every pixel faces the viewer, so that the picture needs no normal map.
func (c *Canvas) Flat() bool {
	return !slices.ContainsFunc(c.normals, func(n Normal) bool { return n != Normal{} })
}

// NormalMap returns the picture's relief as the engine's lights read it, with green pointing up.
// It is as opaque as the picture, so that a shadow leaves the relief of the floor under it.
func (c *Canvas) NormalMap() *image.NRGBA {
	channel := func(v float64) uint8 { return uint8(math.Round(127.5 * (v + 1))) }
	img := image.NewNRGBA(image.Rect(0, 0, c.Width, c.Height))
	for i, normal := range c.normals {
		right, up := float64(normal.right)/normalSteps, -float64(normal.down)/normalSteps
		out := math.Sqrt(max(0, 1-right*right-up*up))
		img.SetNRGBA(i%c.Width, i/c.Width, color.NRGBA{channel(right), channel(up), channel(out), c.pixels[i].NRGBA().A})
	}
	return img
}
