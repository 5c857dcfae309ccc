package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// letter is a capital with serifs, 28 pixels high, whose top left corner is the origin.
type letter struct {
	shape px.Shape
	width float64
}

func capitals() map[rune]letter {
	const height = 28
	stem := func(x float64) px.Shape { return px.Box(x-3, 0, x+3, height) }
	foot := func(x, half float64) px.Shape {
		return px.Poly(x-half, height, x-half, height-1.5, x, height-6, x+half, height-1.5, x+half, height)
	}
	head := func(x, half float64) px.Shape { return px.Poly(x-half, 0, x-half, 1.5, x, 6, x+half, 1.5, x+half, 0) }
	upright := px.Union(stem(6), foot(6, 6), head(6, 6))
	lowerArm := px.Poly(6, 25, 16, 25, 20, 18, 22, 18, 21, height, 6, height)
	upperArm := px.Poly(6, 0, 20, 0, 21, 9, 19, 9, 16, 3, 6, 3)
	bowl := px.Oval(12, 8, 10, 8).Cut(px.Oval(10.5, 8, 5.5, 5)).Within(px.Box(6, 0, 30, 20))
	curve := px.Union(
		px.Oval(10, 7.5, 9.5, 8).Cut(px.Oval(11.5, 7, 6, 4.4)).Cut(px.Box(10, 6, 30, 30)),
		px.Oval(10, 20.3, 10, 8.2).Cut(px.Oval(8.5, 21, 6.4, 4.4)).Cut(px.Box(-9, 0, 10, 22)),
		px.Rod(6, 11.5, 14, 16, 3), px.Poly(16, 2, 19, 0, 19, 9, 17, 9), px.Poly(0, 19, 2, 19, 4, 26, 0, 28))
	return map[rune]letter{
		'L': {px.Union(upright, lowerArm), 22},
		'A': {px.Union(px.Poly(11, 0, 16, -1, 26, height, 19, height), px.Rod(13, 2, 4.5, 26, 1.7), px.Box(7, 17, 20, 20), foot(4.5, 4.5), foot(22, 6)), 28},
		'S': {curve, 20},
		'T': {px.Union(stem(12), foot(12, 7), upperArm.Move(3, 0), px.Poly(15, 0, 1, 0, 0, 9, 2, 9, 5, 3, 15, 3)), 24},
		'N': {px.Union(px.Box(3, 0, 6, height), px.Box(21, 0, 24, height), px.Poly(0, 0, 8, 0, 24, 22, 24, 29, 21, height), foot(4.5, 4.5), head(22.5, 4.5)), 27},
		'E': {px.Union(upright, lowerArm, upperArm, px.Box(6, 12, 16, 15), px.Poly(14, 13.5, 17, 9, 17, 18)), 22},
		'R': {px.Union(upright, bowl, px.Box(6, 0, 12, 3), px.Poly(10, 15, 17, 14, 23, 25, 27, height, 18, height)), 26},
	}
}

// word returns a line of capitals at some scale, with the middle of its top at the origin.
func word(text string, scale float64) px.Shape {
	const gap = 2
	var shapes []px.Shape
	width := 0.0
	for _, r := range text {
		l := capitals()[r]
		left, shape := width, l.shape
		shapes = append(shapes, func(x, y float64) float64 {
			if outside := max(left-x, x-left-l.width); outside > 4 {
				return outside
			}
			return shape(x-left, y)
		})
		width += l.width + gap
	}
	all := px.Union(shapes...)
	return func(x, y float64) float64 { return all(x/scale+(width-gap)/2, y/scale) * scale }
}

// Logo returns the game's name, in gold that glows from below.
func Logo() *px.Canvas {
	const width, height = 240, 68
	lines := []struct {
		shape       px.Shape
		top, height float64
	}{
		{word("LAST", 0.72), -31, 20},
		{paired(px.Union(px.Poly(44, 9, 112, 10.5, 44, 12), px.Poly(39, 10.5, 44, 6, 49, 10.5, 44, 15))), -31, 20},
		{word("LANTERN", 1.2), -6, 34},
	}
	face := px.NewCanvas(width, height)
	for _, line := range lines {
		s := line.shape.Move(0, line.top)
		face.Paste(px.Plot(width, height, func(x, y float64) px.Color {
			switch {
			case s(x, y) >= 0:
				return px.Clear
			case s(x, y-1) >= 0 || s(x-1, y) >= 0:
				return gold[5]
			case s(x, y+1) >= 0 || s(x+1, y) >= 0:
				return gold[2]
			}
			return px.Ramp{gold[4], gold[4], gold[3], fire[4], fire[3]}.Dither((y-line.top)/line.height, floor(x), floor(y))
		}), 0, 0)
	}
	side := face.Recolored(fire[1:2])
	return px.NewCanvas(width, height).Paste(side, 0, 2).Paste(side, 0, 1).Paste(face, 0, 0).Outlined(ink).Outlined(shadow)
}

// Icon returns a burning lantern on a night-blue tile.
func Icon() *px.Canvas {
	const side = 64
	tile := px.Poly(-22, -22, 22, -22, 22, 22, -22, 22).Grow(10)
	c := px.Plot(side, side, func(x, y float64) px.Color {
		if tile(x, y) > 0 {
			return px.Clear
		}
		return dusk.Dither(0.85-math.Hypot(x, y-4)/48, floor(x), floor(y))
	})
	m := px.NewModel(side, side)
	m.Add(px.Disc(0, -23, 6).Cut(px.Disc(0, -23, 3.4)), gold, 1.5)
	m.Glow(px.Poly(-14, -9, 14, -9, 11, 20, -11, 20), fire[:4], 12)
	m.Add(paired(px.Rod(14, -9, 11, 20, 1.7)), gold, 1.7)
	m.Add(px.Poly(-5, -19, 5, -19, 18, -10, 18, -7, -18, -7, -18, -10), gold, 3)
	m.Add(px.Poly(-14, 19, 14, 19, 14, 22, 10, 27, -10, 27, -14, 22), gold, 2.5)
	return c.Paste(m.Render(), 0, 0).Stamp(flame(8, 24, 0.2, fire[2:]), side/2, side/2+16)
}
