package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func hudSheet() px.Sheet {
	cell := func(ramp px.Ramp) *px.Canvas {
		return px.NewModel(6, 6).Add(px.Poly(-1.4, -3, 3.2, -3, 1.4, 3, -3.2, 3), ramp, 2.4).Bare()
	}
	life := func(wing, canopy px.Ramp) *px.Canvas {
		m := px.NewModel(18, 10)
		m.Add(px.Poly(-7, -4, -4, -4, 0, 0, -6, 0), wing, 1)
		m.Add(px.Poly(-7, -1, 1, -2, 8.5, 2, -7, 3), px.Steel[2:], 1.6)
		return m.Add(px.Oval(1, -1, 2.6, 1.4), canopy, 1).Render()
	}
	gauge := px.NewModel(204, 14).Add(px.Poly(-101, -8, 101, -8, 95, 6, -95, 6), px.Steel[:4], 1.5)
	gauge.Add(px.Poly(-90, -5, 93, -5, 90, 3, -93, 3), px.Night[1:2], 1)
	stripes := px.NewModel(96, 6).Add(px.Poly(-60, -3, -52, -3, -56, 3, -64, 3).Repeat(8, 16, 0), px.Crimson[1:], 1)
	return px.Sheet{
		px.Still("panel", panel([][2]float64{{-236, -140}, {-100, 100}, {140, 236}}, -132, 108)),
		px.Still("split", panel([][2]float64{{-237, -180}, {-176, -70}, {-66, -4}, {3, 60}, {64, 170}, {174, 236}})),
		px.Still("life", life(px.Plasma[1:5], px.Fire[2:])),
		px.Still("second", life(px.Fire[2:6], px.Plasma[1:])),
		px.Still("gauge", gauge.Render()),
		px.Still("stripes", stripes.Bare()),
		px.Still("empty", cell(px.Steel[:2])),
		px.Still("filled", cell(px.Plasma[1:])),
		px.Still("full", cell(px.Fire[3:])),
		px.Still("foe", cell(px.Crimson[1:])),
	}
}

// panel is the console along the bottom of the screen, with wells from left to right, and stripes between them.
func panel(wells [][2]float64, stripes ...float64) *px.Canvas {
	m := px.NewModel(480, 14).Add(px.Box(-250, -6, 250, 12), px.Steel[:4], 1.5)
	for _, well := range wells {
		shape := px.Poly(well[0]+3, -4, well[1], -4, well[1]-3, 6, well[0], 6)
		m.Shade(shape.Move(0, 1), 1).Add(shape, px.Night[1:2], 1)
	}
	for _, x := range stripes {
		m.Paint(px.Poly(0, -3, 3, -3, 0.5, 5, -2.5, 5).Repeat(5, 6, 0).Move(x, 0), px.Brass[:5])
	}
	return m.Render()
}

// logo draws the title in slanted, bevelled strokes, run through by a lance.
func logo() *px.Canvas {
	const stroke = 4.2
	path := func(xy ...float64) px.Shape { return px.Path(stroke, xy...) }
	letters := map[rune]px.Shape{
		'E': px.Union(path(22, 0, 0, 0, 0, 28, 22, 28), path(0, 14, 16, 14)),
		'M': path(-2, 28, -2, 0, 11, 16, 24, 0, 24, 28),
		'B': px.Union(path(0, 14, 0, 0, 17, 0, 21, 4, 21, 9, 16, 14, 22, 19, 22, 24, 18, 28, 0, 28, 0, 14, 16, 14)),
		'R': px.Union(path(0, 28, 0, 0, 17, 0, 22, 5, 22, 10, 17, 15, 0, 15), path(12, 15, 22, 28)),
		'L': path(0, 0, 0, 28, 22, 28),
		'A': px.Union(path(0, 28, 0, 8, 8, 0, 22, 0, 22, 28), path(0, 17, 22, 17)),
		'N': path(0, 28, 0, 0, 22, 28, 22, 0),
		'C': path(22, 0, 6, 0, 0, 6, 0, 22, 6, 28, 22, 28),
	}
	word := func(text string, left, top float64) px.Shape {
		var shapes []px.Shape
		for i, letter := range text {
			shapes = append(shapes, letters[letter].Move(left+float64(i)*36, top))
		}
		upright := px.Union(shapes...)
		return func(x, y float64) float64 { return upright(x+0.3*(y-top-14), y) }
	}
	const width, height = 320, 104
	c := px.NewCanvas(width, height)
	chrome := func(shape px.Shape, top float64, ramp px.Ramp) {
		side := px.Plot(width, height, func(x, y float64) px.Color {
			if min(shape(x-1, y-2), shape(x-2, y-4)) < 0.5 {
				return ramp[0]
			}
			return px.Clear
		})
		face := px.Plot(width, height, func(x, y float64) px.Color {
			switch down := (y - top + stroke) / (28 + 2*stroke); {
			case shape(x, y) >= 0:
				return px.Clear
			case shape(x-0.5, y-1) >= 0:
				return ramp.At(1)
			case shape(x+1, y+1) >= 0:
				return ramp[1]
			case down < 0.52:
				return ramp.Dither(1-down*0.85, int(math.Floor(x)), int(math.Floor(y)))
			default:
				return ramp.Dither(down*0.9-0.14, int(math.Floor(x)), int(math.Floor(y)))
			}
		})
		c.Stamp(side.Stamp(face.Outlined(px.Ink), width/2, height/2).Outlined(px.Ink), width/2, height/2)
	}
	c.Stamp(beam(0, 316, 6), width/2, height/2)
	chrome(word("EMBER", -108, -42), -42, px.Fire)
	chrome(word("LANCE", -66, 12), 12, px.Steel)
	return c.Stamp(star(21, 10, px.Fire[4:]), 53, 10)
}
