package pixel

import (
	"image"
	"slices"
)

// Canvas is a picture in the palette's colours. It is clear beyond its edges.
type Canvas struct {
	Width, Height int
	pixels        []Color
	normals       []Normal
}

// NewCanvas returns a clear canvas.
func NewCanvas(width, height int) *Canvas {
	return &Canvas{Width: width, Height: height, pixels: make([]Color, width*height), normals: make([]Normal, width*height)}
}

// Plot returns a canvas with the colour that f gives for the middle of each
// pixel, measured from the middle of the canvas.
func Plot(width, height int, f func(x, y float64) Color) *Canvas {
	c := NewCanvas(width, height)
	return c.Fill(func(x, y int) Color { return f(c.centered(x, y)) })
}

func (c *Canvas) centered(x, y int) (float64, float64) {
	return float64(x) - float64(c.Width-1)/2, float64(y) - float64(c.Height-1)/2
}

func (c *Canvas) holds(x, y int) bool { return 0 <= x && x < c.Width && 0 <= y && y < c.Height }

// At returns the colour of a pixel.
func (c *Canvas) At(x, y int) Color {
	if !c.holds(x, y) {
		return Clear
	}
	return c.pixels[y*c.Width+x]
}

// Empty reports whether every pixel is clear.
func (c *Canvas) Empty() bool {
	return !slices.ContainsFunc(c.pixels, func(color Color) bool { return color != Clear })
}

// Set paints a flat pixel. Painting with [Clear] changes nothing.
func (c *Canvas) Set(x, y int, color Color) { c.SetWithNormal(x, y, color, Normal{}) }

// SetWithNormal is like [Canvas.Set] for a pixel that leans.
func (c *Canvas) SetWithNormal(x, y int, color Color, normal Normal) {
	if color != Clear && c.holds(x, y) {
		c.pixels[y*c.Width+x] = color
		c.normals[y*c.Width+x] = normal
	}
}

// Fill paints every pixel with the colour that f gives for it, and returns c.
func (c *Canvas) Fill(f func(x, y int) Color) *Canvas {
	for y := range c.Height {
		for x := range c.Width {
			c.Set(x, y, f(x, y))
		}
	}
	return c
}

// Stamp paints src with its middle at (x, y), and returns c.
func (c *Canvas) Stamp(src *Canvas, x, y int) *Canvas {
	return c.Paste(src, x-src.Width/2, y-src.Height/2)
}

// Paste paints src with its top left corner at (left, top), and returns c.
func (c *Canvas) Paste(src *Canvas, left, top int) *Canvas {
	for y := max(top, 0); y < min(top+src.Height, c.Height); y++ {
		for x := max(left, 0); x < min(left+src.Width, c.Width); x++ {
			i := (y-top)*src.Width + x - left
			c.SetWithNormal(x, y, src.pixels[i], src.normals[i])
		}
	}
	return c
}

// Crop returns a copy of a part of c.
func (c *Canvas) Crop(left, top, width, height int) *Canvas {
	return NewCanvas(width, height).Paste(c, -left, -top)
}

// StampWrapped is like [Canvas.Stamp] for a picture that repeats from left to right.
func (c *Canvas) StampWrapped(src *Canvas, x, y int) *Canvas {
	return c.Stamp(src, x-c.Width, y).Stamp(src, x, y).Stamp(src, x+c.Width, y)
}

// Outlined returns a copy with a line one pixel wide round everything.
func (c *Canvas) Outlined(line Color) *Canvas {
	return NewCanvas(c.Width, c.Height).Fill(func(x, y int) Color {
		if c.At(x-1, y)|c.At(x+1, y)|c.At(x, y-1)|c.At(x, y+1) != Clear {
			return line
		}
		return Clear
	}).Paste(c, 0, 0)
}

// Recolored returns a copy with each colour replaced by the step of ramp that is about as bright.
func (c *Canvas) Recolored(ramp Ramp) *Canvas {
	out := c.Crop(0, 0, c.Width, c.Height)
	for i, color := range c.pixels {
		if color != Clear {
			rgb := color.NRGBA()
			out.pixels[i] = ramp.At((0.3*float64(rgb.R) + 0.6*float64(rgb.G) + 0.1*float64(rgb.B)) / 256)
		}
	}
	return out
}

// trimmed returns c without its clear margins, and where that part lies in c.
func (c *Canvas) trimmed() (*Canvas, image.Point) {
	var used image.Rectangle
	for i, color := range c.pixels {
		if color != Clear {
			x, y := i%c.Width, i/c.Width
			used = used.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return c.Crop(used.Min.X, used.Min.Y, max(used.Dx(), 1), max(used.Dy(), 1)), used.Min
}

// Image returns the picture in the standard library's form.
func (c *Canvas) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.Width, c.Height))
	for i, color := range c.pixels {
		img.SetNRGBA(i%c.Width, i/c.Width, color.NRGBA())
	}
	return img
}
