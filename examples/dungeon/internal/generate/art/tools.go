package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func loop(name string, frames, millis int, frame func(t float64) *px.Canvas) px.Clip {
	return px.Clip{Name: name, Millis: millis, Frames: px.Frames(frames, frame)}
}

func once(name string, frames, millis int, frame func(t float64) *px.Canvas) px.Clip {
	clip := loop(name, frames, millis, frame)
	clip.Once = true
	return clip
}

// poses returns a clip with a frame for each pose.
func poses[P any](name string, millis int, frame func(P) *px.Canvas, list ...P) px.Clip {
	clip := px.Clip{Name: name, Millis: millis}
	for _, pose := range list {
		clip.Frames = append(clip.Frames, frame(pose))
	}
	return clip
}

func still(picture *px.Canvas) px.Sheet { return px.Sheet{px.Still("idle", picture)} }

// wave goes once through a sine as t goes from 0 to 1.
func wave(t float64) float64 { return math.Sin(2 * math.Pi * t) }

func square(v float64) float64 { return v * v }

func round(v float64) int { return int(math.Round(v)) }

func floor(v float64) int { return int(math.Floor(v)) }

// wrap returns x modulo period, from 0 up even for a negative x.
func wrap(x, period int) int { return (x%period + period) % period }

// pick returns the item for a random number from 0 to 1.
func pick[T any](items []T, random float64) T { return items[int(random*float64(len(items)))] }

// paired returns s together with its reflection from left to right.
func paired(s px.Shape) px.Shape {
	return func(x, y float64) float64 { return min(s(x, y), s(-x, y)) }
}

// mirrored returns a flat copy of c that faces the other way.
func mirrored(c *px.Canvas) *px.Canvas {
	return px.NewCanvas(c.Width, c.Height).Fill(func(x, y int) px.Color { return c.At(c.Width-1-x, y) })
}

// turned returns a flat copy of c that is rotated clockwise about its middle.
func turned(c *px.Canvas, angle float64) *px.Canvas {
	sin, cos := math.Sincos(angle)
	side := max(c.Width, c.Height)
	return px.Plot(side, side, func(x, y float64) px.Color {
		return c.At(floor(x*cos+y*sin+float64(c.Width)/2), floor(y*cos-x*sin+float64(c.Height)/2))
	})
}

// outlined returns c with a line round it, on a canvas that has room for one.
func outlined(c *px.Canvas) *px.Canvas { return c.Crop(-1, -1, c.Width+2, c.Height+2).Outlined(ink) }

// rounded gives a drawing the relief of a cushion, so that a torch lights its nearer side. It returns c.
func rounded(c *px.Canvas) *px.Canvas {
	gap := func(x, y int) float64 {
		if c.At(x, y) == px.Clear {
			return 0.2
		}
		return 0
	}
	for y := range c.Height {
		for x := range c.Width {
			var right, down float64
			for reach := 1; reach <= 3; reach++ {
				right += gap(x+reach, y) - gap(x-reach, y)
				down += gap(x, y+reach) - gap(x, y-reach)
			}
			c.SetWithNormal(x, y, c.At(x, y), px.Lean(right, down/2))
		}
	}
	return c
}

// grounded returns c over an oval shadow that is round its middle.
func grounded(c *px.Canvas, radiusX, radiusY float64) *px.Canvas {
	return flat(c.Width, c.Height, px.Oval(0, 0, radiusX, radiusY), shadow).Paste(c, 0, 0)
}

// flat returns a shape in one colour.
func flat(width, height int, s px.Shape, color px.Color) *px.Canvas {
	return px.Plot(width, height, func(x, y float64) px.Color {
		if s(x, y) < 0 {
			return color
		}
		return px.Clear
	})
}
