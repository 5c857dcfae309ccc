package art

import (
	"math"
	"sync"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// The fourth stage runs through the presses, the gallery of gates, the chute, and a last hall to the throne.
const (
	chuteX, chuteEndX, throneX = 4608, 8704, 10080
	coreLength                 = 10560
)

var (
	coreRoof = contour{256, -16, 320, 16, 608, 16, 640, 48, 2208, 48, 2240, 16, 2560, 16, 2576, 32, 3568, 32, 3584, 48, 4176, 48, 4208, 16,
		4608, 16, 4832, 64, 5120, 64, 5312, 112, 5504, 112, 5824, 32, 6016, 32, 6272, 112, 6400, 112, 6656, 32, 7680, 32, 7872, 112, 8000, 112,
		8256, 32, 8384, 32, 8512, 64, 8640, 64, 8704, 16, 9056, 16, 9088, 48, 9728, 48, 9760, 16}
	coreFloor = contour{128, 272, 192, 240, 512, 240, 544, 208, 2208, 208, 2240, 240, 2560, 240, 2576, 224, 3568, 224, 3584, 208, 4176, 208, 4208, 240,
		4608, 240, 4832, 192, 5120, 192, 5312, 240, 5504, 240, 5824, 160, 6016, 160, 6272, 240, 6400, 240, 6464, 224, 7680, 224, 7744, 240, 8000, 240,
		8256, 160, 8384, 160, 8512, 192, 8640, 192, 8704, 240, 9056, 240, 9088, 208, 9728, 208, 9760, 240}
	// Islands are given as left, top, right and bottom.
	coreIslands = [][4]float64{
		{1424, 112, 1520, 144}, {2848, 112, 3136, 144}, {3248, 112, 3504, 144},
		{7184, 0, 7264, 112}, {7472, 160, 7552, 272},
	}

	verdigris = px.Ramp{px.Lagoon[1], px.Lagoon[2], px.Lagoon[3], px.Lagoon[4], px.Lagoon[5], px.Lagoon[6], px.Lagoon[7]}
)

// Core returns the terrain of the fourth stage.
var Core = sync.OnceValue(func() *Mural {
	back := px.NewCanvas(coreLength, muralHeight)
	front := px.NewCanvas(coreLength, muralHeight)
	works := clockwork()
	for ix := range coreLength {
		x := float64(ix) + 0.5
		roof, floor := coreRoof.at(x), coreFloor.at(x)
		roofLean := math.Hypot(1, coreRoof.at(x+0.5)-coreRoof.at(x-0.5))
		floorLean := math.Hypot(1, coreFloor.at(x+0.5)-coreFloor.at(x-0.5))
		for iy := range muralHeight {
			y := float64(iy) + 0.5
			depth, along, lit := (roof-y)/roofLean, ix, false
			if below := (y - floor) / floorLean; below > depth {
				depth, lit = below, true
			}
			for _, b := range coreIslands {
				side, end := min(x-b[0], b[2]-x), min(y-b[1], b[3]-y)
				if inside := min(side, end, (side+end-8)*0.71); inside > depth {
					depth, lit = inside, y-b[1] < b[3]-y
					if side < end {
						along, lit = iy, x-b[0] < b[2]-x
					}
				}
			}
			if depth > 0 {
				front.Set(ix, iy, coreWall(int(depth), along, lit, works.At(ix%works.Width, iy%works.Height)))
			}
		}
	}
	coil := dynamo()
	for _, x := range []int{2784, 2992, 3200, 3392, 3728, 3872, 4032, 9232, 9536} {
		back.Stamp(coil, x, 128)
	}
	hoop := chuteHoop()
	for x := chuteX + 128; x < chuteEndX; x += 192 {
		back.Stamp(hoop, x, 128)
	}
	back.Stamp(throne(), throneX+352, 128)
	return cutMural(back, front, TileSize)
})

// coreWall is a course of armour, then a molten channel, and the clockwork behind them.
func coreWall(depth, along int, lit bool, works px.Color) px.Color {
	u := along % 32
	switch {
	case depth == 0 || depth == 15:
		return px.Ink
	case depth < 10 || depth < 14 && (u < 5 || u > 26):
		step := []int{0, 5, 4, 3, 3, 3, 3, 3, 3, 2, 3, 3, 2, 1}[depth]
		if lit && depth < 9 {
			step++
		}
		switch {
		case (u < 3 || u > 28) && along%64/32 == u/16:
			return px.Brass.Step(step - 1 - u%31/28)
		case u == 0, depth == 6 && u > 9 && u < 22 && u%3 > 0:
			step -= 3
		}
		return verdigris.Step(step)
	case depth < 15:
		return px.Fire.Step([]int{0, 3, 5, 3, 1}[depth-10] - max(u-23, 8-u, 0)/2)
	}
	return works
}

// clockwork draws the inside of the walls, which repeats both ways.
func clockwork() *px.Canvas {
	const width, height = 128, 64
	m := px.NewModel(width, height).Add(px.Box(-70, -40, 70, 40), px.Night[1:2], 1)
	m.Add(px.Rod(-70, -16, 70, -16, 3).Repeat(2, 0, 32), verdigris[:4], 3).Add(px.Rod(-58, -40, -58, 40, 2.5).Repeat(2, 76, 0), verdigris[:4], 2.5)
	for _, y := range []float64{-64, 0, 64} {
		for i, w := range [][3]float64{{-34, -18, 19}, {-6, 2, 16}, {-38, 16, 13}, {-2, 30, 11}} {
			ramp := []px.Ramp{px.Brass[:4], verdigris[:5]}[i%2]
			m.Add(cogwheel(w[2], int(w[2]*0.7), 4+i%2, float64(i)).Move(w[0], w[1]+y), ramp, 1.5).Add(px.Disc(w[0], w[1]+y, 3), px.Brass[:5], 2)
		}
		m.Add(px.Box(26, y-28, 62, y-4).Repeat(2, 0, 32), verdigris[:5], 2).Groove(px.Box(31, y+9, 57, y+11).Repeat(4, 0, 4))
		m.Add(px.Disc(44, y-16, 8), px.Brass[:5], 2).Glow(px.Disc(44, y-16, 5), px.Fire[:5], 4).Shade(px.Box(41, y-22, 42, y-10).Repeat(2, 5, 0), -4)
	}
	return m.Bare()
}

// dynamo is one of the columns that feed the gates. It is dim, like all that cannot be hit.
func dynamo() *px.Canvas {
	m := px.NewModel(96, muralHeight)
	iron := px.Ramp{px.Ink, px.Night[1], px.Night[2], px.Night[3], px.Night[4]}
	m.Add(both(px.Path(3, 20, -70, 40, -56, 40, 56, 20, 70)), iron, 3).Glow(px.Box(-14, -60, 14, 60), px.Night[2:8], 16)
	m.Add(px.Rod(-22, -44, 22, -48, 3).Repeat(9, 0, 11.5), iron, 3)
	m.Add(px.Poly(-44, -130, 44, -130, 44, -88, 28, -70, 28, -56, -28, -56, -28, -70, -44, -88).Mirror(), iron, 6)
	return m.Groove(px.Box(-20, -72, -18, -61).Repeat(7, 6.4, 0).Mirror()).Bare()
}

// chuteHoop is one of the coils that flash past in the fast stretch.
func chuteHoop() *px.Canvas {
	m := px.NewModel(64, muralHeight)
	m.Add(px.Oval(-22, 0, 50, 190).Cut(px.Oval(-36, 0, 48, 190)).Within(px.Box(-32, -130, 32, 130)), px.Forge[:4], 4)
	for i := range 8 {
		y := float64(i)*32 - 112
		x := -29 + 49*math.Sqrt(1-y*y/(190*190))
		m.Groove(px.Box(-32, y+15, 32, y+16)).Glow(px.Poly(x-3, y-5, x+3, y, x-3, y+5), px.Forge[5:], 1.5)
	}
	return m.Bare()
}

// throne is the socket in the last wall, with the mains that feed it.
func throne() *px.Canvas {
	m := px.NewModel(288, muralHeight)
	iron := px.Ramp{px.Ink, px.Forge[0], px.Forge[1], px.Forge[2], px.Forge[3], px.Forge[5]}
	m.Add(px.Rod(90, 0, 230, 0, 7).Ring(12).Turn(math.Pi/12), iron, 7).Shade(px.Disc(0, 0, 134).Cut(px.Disc(0, 0, 131)), -2)
	m.Add(px.Disc(0, 0, 112), iron, 6).Groove(px.Box(84, -0.6, 112, 0.6).Ring(24))
	m.Glow(px.Box(93, -3, 101, 3).Ring(12).Turn(math.Pi/24), px.Forge[4:], 2.5)
	m.Glow(px.Disc(0, 0, 82), px.Ramp{px.Ink, px.Ink, px.Forge[1], px.Forge[2], px.Forge[3]}, 70)
	return m.Shade(px.Rod(20, 0, 82, 30, 1).Ring(16), -1).Bare()
}
