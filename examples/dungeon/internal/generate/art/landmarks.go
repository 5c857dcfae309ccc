package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// landmark returns a model as it is seen in the village, on its shadow.
func landmark(m *sculpt.Model, width, height int) *px.Canvas {
	return m.Shadow(villageCamera, width, height, shadow).Paste(m.Render(villageCamera, width, height).Outlined(ink), 0, 0)
}

func beaconSheet() px.Sheet {
	cold := landmark(beacon(), 136, 176)
	return px.Sheet{
		px.Still("idle", cold),
		burning("lit", cold, 42, 8, 17, fire),
	}
}

// beacon is the village's great lamp: a round tower with an open lantern on it.
func beacon() *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(20, 0, 3), slate, coursed(9, 4, around(20)), brighter(1))
	m.Add(sculpt.Drum(15.5, 3, 7), slate, coursed(8, 8, around(15)), brighter(1))
	m.Add(sculpt.Cone(7, 11, 40, 8), plaster, coursed(8, 5, around(10)))
	m.Add(sculpt.Cone(21, 10.1, 28, 9.5), red)
	m.Add(sculpt.Cone(38, 8, 44, 13), slate, striped(5, around(12)), brighter(1))
	m.Add(sculpt.Hoop(12.4, 44.5, 1.3), gold)
	m.Add(sculpt.Cone(44, 4, 49, 7).Cut(sculpt.Drum(5.6, 48, 52)), iron[:5])
	for i := range 4 {
		m.Add(sculpt.Rod(xyz(11.5, 0, 45), xyz(12.5, 0, 72), 1.1).Turn(math.Pi/2*float64(i)), gold)
	}
	m.Add(sculpt.Hoop(14, 72, 1.2), gold)
	m.Add(sculpt.Cone(72, 14.5, 80, 5), spirit[:5], striped(6, around(12)))
	m.Add(sculpt.Cone(79, 5.6, 89, 0.6), spirit[:5])
	m.Add(sculpt.Ball(xyz(0, 0, 90), 2.2), gold, brighter(1))
	return m
}

// cave is the way into the crypt: a porch in a crag, with its threshold at the origin.
func cave() *px.Canvas {
	m := &sculpt.Model{}
	aboveGround := sculpt.Plinth(90, 0, 90)
	for i, rock := range [][4]float64{{-4, -36, 8, 38}, {-28, -17, 2, 23}, {24, -24, 2, 24}, {30, -2, 0, 11}, {-30, 4, 0, 9}} {
		crag := sculpt.Ball(xyz(rock[0], rock[1], rock[2]), rock[3]).Chipped(i+3, rock[3]*0.34)
		m.Add(crag.Within(aboveGround).Cut(sculpt.Block(xyz(-14, -8, -1), xyz(14, 20, 36))), slate[:8], mottled(5, 1.5), striped(9, func(p sculpt.Vec) float64 { return p.Z + p.X/5 + 2*math.Sin(p.Y/5) }))
	}
	arch := px.Union(px.Box(-9, -5, 9, 17), px.Disc(0, 17, 9))
	porch := sculpt.Block(xyz(-24, -22, 0), xyz(24, 0, 52))
	m.Add(sculpt.Extrude(px.Poly(-18, 0, 18, 0, 18, 32, 0, 44, -18, 32).Cut(arch), porch), sandstone, coursed(8, 4.5, alongWalls), brighter(1))
	m.Glow(sculpt.Block(xyz(-10, -20, 0), xyz(10, -4, 27)), gloam[:3], func(p sculpt.Vec) int { return floor(1.2 - p.Z/7) })
	m.Add(sculpt.Extrude(arch.Grow(3).Cut(arch), sculpt.Block(xyz(-13, -1, 0), xyz(13, 1.5, 30))), sandstone, brighter(2))
	m.Add(sculpt.Extrude(px.Path(2, -21, 31, 0, 45, 21, 31), porch.Move(0, 3, 0)), slate, coursed(6, 4, func(p sculpt.Vec) float64 { return p.Y }))
	m.Glow(sculpt.Ball(xyz(0, 0, 35), 2.6), magenta[1:], mottled(2, 2))
	for _, x := range []float64{-16, 16} {
		m.Add(sculpt.Drum(2.8, 0, 31).Move(x, 2, 0), sandstone, brighter(2))
		m.Add(sculpt.Plinth(3.8, 0, 4).Move(x, 2, 0), sandstone, brighter(1))
	}
	m.Add(sculpt.Block(xyz(-12, -4, 0), xyz(12, 8, 1.5)), sandstone, striped(8, func(p sculpt.Vec) float64 { return p.X + 4 }))
	for i, tuft := range []sculpt.Vec{xyz(-24, -12, 20), xyz(-19, -14, 25), xyz(22, -18, 20), xyz(26, -22, 17), xyz(4, -32, 36), xyz(-3, -34, 37), xyz(10, -37, 33), xyz(-32, 8, 3), xyz(36, -8, 3), xyz(24, 4, 2)} {
		m.Add(sculpt.Egg(tuft, xyz(6, 6, float64(3+i%2))), grass[:7], mottled(1.7, 2.2))
	}
	return landmark(m, 144, 152)
}
