package film

import (
	"image"
	"image/color"
	"math"
)

// maxColors leaves one place of a GIF's palette for the transparent colour.
const maxColors = 255

// shade is one of a picture's colours.
type shade struct {
	color  color.RGBA
	pixels int64
	// nearest is the index of the closest colour in the palette so far, and miss the square of its distance.
	nearest uint8
	miss    int64
}

// quantize gives an opaque picture a palette. Each colour in turn is the one whose pixels are worst
// served so far, so a small bright shot gets its own before a dark gradient gets another step.
func quantize(picture *image.RGBA) *image.Paletted {
	frame := image.NewPaletted(picture.Rect, nil)
	shades, shadeAt := shadesOf(picture)
	for len(frame.Palette) < maxColors {
		worst := &shades[0]
		for i := range shades {
			if s := &shades[i]; s.miss*s.pixels > worst.miss*worst.pixels {
				worst = s
			}
		}
		if worst.miss == 0 {
			break
		}
		for i := range shades {
			shades[i].consider(worst.color, uint8(len(frame.Palette)))
		}
		frame.Palette = append(frame.Palette, worst.color)
	}
	for i := range frame.Pix {
		frame.Pix[i] = shades[shadeAt[i]].nearest
	}
	return frame
}

// shadesOf returns a picture's colours, and the index among them of each pixel.
func shadesOf(picture *image.RGBA) (shades []shade, shadeAt []int) {
	known := map[color.RGBA]int{}
	shadeAt = make([]int, len(picture.Pix)/4)
	for i := range shadeAt {
		c := color.RGBA{picture.Pix[4*i], picture.Pix[4*i+1], picture.Pix[4*i+2], 255}
		index, found := known[c]
		if !found {
			index = len(shades)
			known[c] = index
			shades = append(shades, shade{color: c, miss: math.MaxInt32})
		}
		shades[index].pixels++
		shadeAt[i] = index
	}
	return shades, shadeAt
}

// consider takes a new colour of the palette as the shade's nearest, if it is.
func (s *shade) consider(c color.RGBA, index uint8) {
	red := int64(c.R) - int64(s.color.R)
	green := int64(c.G) - int64(s.color.G)
	blue := int64(c.B) - int64(s.color.B)
	if miss := red*red + green*green + blue*blue; miss < s.miss {
		s.nearest = index
		s.miss = miss
	}
}
