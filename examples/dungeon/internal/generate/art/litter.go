package art

import (
	"image"
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// The decals of this file lie on a floor, from the corner of a cell.

// blot returns an oval with a ragged edge.
func blot(radiusX, radiusY, raggedness float64, seed int) px.Shape {
	oval := px.Oval(0, 0, radiusX, radiusY)
	return func(x, y float64) float64 {
		return oval(x, y) + raggedness*px.Noise{Seed: seed}.Cloud(x/6+9, y/4+9, 2)
	}
}

func crack(s style, seed int) *px.Canvas {
	c := px.NewCanvas(2*Cell, Cell)
	random := px.Noise{Seed: seed + 40}
	y := 4 + 3*seed
	for x := 3; x < 28; x++ {
		y = min(max(y+round(2.4*random.Cell(x, 0)-1.2), 2), 12)
		c.SetWithNormal(x, y+1, s.stone[7], px.Lean(0, -0.5))
		c.Set(x, y, s.stone[2])
		if x%9 == 4 {
			c.Paste(draw(s.stone, "2.. .2. .3. ..3"), x, y)
		}
	}
	return c
}

func pebbles(s style, seed int) *px.Canvas {
	return scatter(seed+50, 4, draw(s.stone, ".87. 7765 2552 .22."), draw(s.stone, "87 52"), draw(s.stone, "876 652 22."))
}

func rubble() *px.Canvas {
	return scatter(3, 7, draw(earth, ".65. 5543 1331 .11."), draw(earth, "65 31"), draw(earth, "654 431 11."))
}

// scatter returns a cell with some of the pieces at random places.
func scatter(seed, count int, pieces ...*px.Canvas) *px.Canvas {
	c := px.NewCanvas(Cell, Cell)
	random := px.Noise{Seed: seed}
	for i := range count {
		piece := pieces[i%len(pieces)]
		c.Paste(piece, int(random.Cell(i, 0)*float64(Cell-piece.Width)), int(random.Cell(i, 1)*float64(Cell-piece.Height)))
	}
	return c
}

// hole is where flagstones have gone, and the earth shows.
func hole(s style, seed int) *px.Canvas {
	gap := blot(17, 13, 9, seed+60)
	c := px.Plot(2*Cell, 2*Cell, func(x, y float64) px.Color {
		switch {
		case gap(x, y) >= 0 && gap(x, y-1) < 0:
			return s.stone[7]
		case gap(x, y) >= 0:
			return px.Clear
		case gap(x, y-2) >= 0:
			return s.stone[2]
		case px.Noise{Seed: seed}.Cell(floor(x/2), floor(y)) < 0.15:
			return s.stone[4]
		}
		return s.stone[3]
	})
	return c.Paste(pebbles(s, seed), 8, 9)
}

func moss(_ style, seed int) *px.Canvas {
	patch := blot(20, 17, 16, seed+70)
	return px.Plot(2*Cell, 2*Cell, func(x, y float64) px.Color {
		speckle := px.Noise{Seed: seed}.Cell(floor(x), floor(y))
		switch depth := 3*speckle - patch(x, y); {
		case depth < 1.2:
			return px.Clear
		case depth < 3:
			return needle[3].Faded(0.6)
		case speckle > 0.9:
			return needle[5]
		case depth > 5.5:
			return needle[4]
		}
		return needle[3]
	})
}

func puddle(s style, seed int) *px.Canvas {
	pool := blot(18, 11, 7, seed+80)
	return px.Plot(2*Cell, 2*Cell, func(x, y float64) px.Color {
		switch distance := pool(x, y); {
		case distance > 1.5:
			return px.Clear
		case distance > 0:
			return s.stone[2].Faded(0.5)
		case pool(x, y-1.5) > 0:
			return s.stone[1]
		case pool(x, y+1) > 0 || math.Abs(x+y+2) < 1 && distance < -2 || x+y == 2 && distance < -3:
			return water[5].Faded(0.7)
		}
		return water[2].Faded(0.6)
	})
}

func drain(s style, _ int) *px.Canvas {
	m := px.NewModel(Cell, Cell).Add(px.Oval(0, 0, 7.5, 6.5), s.stone[1:], 1.5).Glow(px.Oval(0, 0, 5.5, 4.5), s.stone[:1], 1)
	return m.Add(px.Box(-4, -9, -3, 9).Repeat(4, 2, 0).Within(px.Oval(0, 0, 5.5, 4.5)), iron, 1).Bare()
}

func bones(_ style, seed int) *px.Canvas {
	skull := draw(nil, ".bBBb. bBBBbn bNBNNn bNbNNn _bbbn_ .nNnN_ ..___.")
	long := draw(nil, "b.....b bbbbbbn n_____n _....._")
	slanted := draw(nil, "...bb ...bn ..b__ bb_.. bn_.. __...")
	ribs := draw(nil, ".b.b.b.. b_b_b_b. nnnnnnnb b_b_b_n_ .n.n.n_.")
	return scatter(seed+90, 2, [][]*px.Canvas{{long, skull}, {slanted, long}, {ribs, slanted}}[seed]...)
}

func mushrooms(_ style, seed int) *px.Canvas {
	return scatter(seed+100, 3, draw(nil, ".CCc. Cccce eeeee ..b.. ._n__"), draw(nil, "Cce .b. _n_"))
}

// gravestone is a ledger stone, set into the floor.
func gravestone(s style, _ int) *px.Canvas {
	m := px.NewModel(Cell, 2*Cell).Add(px.Box(-8, -13, 8, 13), s.stone[2:5], 1).Add(px.Box(-7, -12, 7, 12), s.stone[3:7], 1)
	m.Shade(px.Disc(0, -5, 4).Cut(px.Disc(1.5, -6, 3)), -1)
	return m.Shade(px.Box(-4, 2, 4, 3).Repeat(3, 0, 3), -1).Bare()
}

func web(_ style, seed int) *px.Canvas {
	edge := blot(18, 15, 7, seed)
	return px.Plot(2*Cell, 2*Cell, func(x, y float64) px.Color {
		radius := math.Hypot(x, y*1.25)
		fromSpoke := math.Abs(math.Remainder(math.Atan2(y, x)+float64(seed), math.Pi/4))
		sag := radius * (1 + fromSpoke/3)
		if edge(x, y) < 0 && (fromSpoke*radius < 0.55 || math.Mod(sag, 4.5) < 1 && radius < 13) {
			return silk[3].Faded(0.55)
		}
		return px.Clear
	})
}

func eggs(seed int) *px.Canvas {
	m := px.NewModel(Cell, Cell)
	for _, at := range []image.Point{{1, -2}, {-3, 1}, {3, 3}}[seed:] {
		x, y := float64(at.X), float64(at.Y)
		m.Add(px.Oval(x, y, 2.8, 3.4), silk, 2.5).Paint(px.Disc(x+0.5, y+0.5, 1.3), gloam[1:])
	}
	return m.Bare().Outlined(gloam[1])
}
