package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// caveDepths draws the farthest wall: webs of tissue, one behind another, against a sickly light.
func caveDepths() *px.Canvas {
	mist := px.Noise{Seed: 61, Period: 6}
	warp := px.Noise{Seed: 62, Period: 12}
	return px.NewCanvas(skyWidth, skyHeight).Fill(func(x, y int) px.Color {
		u, v := float64(x), float64(y)
		off := (v - 128) / 128
		light := (0.3 + 0.75*mist.Cloud(u/160, v/120, 3)) * (1 - 0.72*off*off)
		u, v = u+34*warp.Cloud(u/80, v/80, 2), v+34*warp.Cloud(u/80, v/80+9, 2)
		for layer, cells := range []int{20, 8} {
			size := skyWidth / float64(cells)
			edge := webEdge(px.Noise{Seed: 63 + layer, Period: cells}, u/size, v/size/1.3) * size
			if thick := (2.5 + 11*off*off) * float64(1+layer); edge < thick {
				light *= 0.74 - 0.1*float64(layer) + 0.16*edge/thick
			}
		}
		return px.Gloom.Dither(light*0.92, x, y)
	})
}

// webEdge returns about how far a point is from the border between scattered cells, whose corners are round.
func webEdge(noise px.Noise, x, y float64) float64 {
	var nearest, all float64
	for i := range 9 {
		cx, cy := int(math.Floor(x))+i%3-1, int(math.Floor(y))+i/3-1
		pull := math.Exp(-9 * math.Hypot(float64(cx)+0.15+0.7*noise.Cell(cx, cy)-x, float64(cy)+0.15+0.7*noise.Cell(cx, cy+99)-y))
		nearest, all = max(nearest, pull), all+pull
	}
	return math.Log(nearest/(all-nearest)) / 18
}

// caveRibs draws the ribs of whatever the cave is inside.
func caveRibs() *px.Canvas {
	const ribs = 9
	c, noise := px.NewCanvas(skyWidth, skyHeight), px.Noise{Seed: 67}
	bone := px.Ramp{px.Gloom[0], px.Gloom[1], px.Gloom[2], px.Lagoon[2], px.Lagoon[3], px.Lagoon[4]}
	for i := range ribs {
		m := px.NewModel(130, skyHeight)
		reach := 46 * noise.Cell(i, 0)
		for _, side := range []float64{-1, 1} {
			m.Add(lumpy(horn(16, side*140, 22+8*side, side*(reach-6*side), side*-34, 13), i, 12, 1.5), bone, 10)
			m.Add(lumpy(px.Union(px.Oval(10, side*122, 24, 17), px.Rod(-44, side*130, 50, side*130, 12)), i, 9, 2), bone, 10)
		}
		c.StampWrapped(m.Bare(), i*skyWidth/ribs+int(24*noise.Cell(i, 1)), skyHeight/2-7)
	}
	return c
}

// caveGrowth draws the nearest scenery: dark fronds from the floor and the roof, some with a lamp at the end.
func caveGrowth() *px.Canvas {
	const fronds = 64
	c := px.NewCanvas(skyWidth, skyHeight)
	noise := px.Noise{Seed: 71, Period: fronds}
	dark := px.Ramp{px.Gloom[0], px.Gloom[0], px.Night[1], px.Night[2], px.Night[3]}
	for i := range fronds {
		side := float64(1 - i%2*2)
		length := 34 + 74*math.Pow(noise.Cell(i, 0), 2)
		lean := 36 * (noise.Cell(i, 1) - 0.5)
		tip := side * (60 - length)
		m := px.NewModel(64, 128).Add(horn(0, side*66, lean, tip, lean/2, 3+length/22), dark, 4)
		if noise.Cell(i, 2) < 0.4 {
			m.Glow(px.Oval(lean, tip, 2.6, 4), px.Lagoon[2:6], 2.6)
		}
		c.StampWrapped(m.Bare(), i*skyWidth/fronds+int(20*noise.Cell(i, 3)), 128+int(side*68))
	}
	return c
}

// caveSkull draws the remains that the serpent has made its den in.
func caveSkull() *px.Canvas {
	m := px.NewModel(400, 250)
	bone := px.Ramp{px.Gloom[0], px.Gloom[1], px.Lagoon[1], px.Lagoon[2], px.Lagoon[3], px.Lagoon[4], px.Lagoon[5]}
	worn := func(s px.Shape) px.Shape { return lumpy(lumpy(s, 1, 22, 3), 2, 6, 0.7) }
	m.Add(worn(horn(70, -50, 190, -116, -24, 22)), bone[:5], 16)
	for i := range 8 {
		x := float64(i)*22 - 160
		m.Add(horn(x, 100+x/14, x+5, 66+x/7+8*float64(i%2), 2, 6.5), bone, 5)
		m.Add(horn(x+6, 2, x+10, 50-float64(i*2+i%2*10), -3, 7.5), bone, 6)
	}
	m.Add(worn(px.Union(horn(120, 92, -186, 86, -20, 24), px.Rod(110, 30, 122, 90, 20))), bone, 15)
	m.Add(worn(px.Union(px.Oval(70, -16, 88, 66), px.Poly(-184, 6, -176, -20, -100, -34, 20, -76, 60, 30, -20, 14))), bone, 26)
	m.Add(worn(horn(104, -30, 196, -52, -22, 20)), bone, 15)
	for _, socket := range []px.Shape{px.Oval(0, 0, 30, 21).Turn(-0.3).Move(30, -22), px.Oval(0, 0, 24, 8).Turn(-0.25).Move(-58, -16), px.Oval(-156, -10, 9, 5)} {
		m.Add(worn(socket).Grow(4), bone[1:], 4).Add(worn(socket), bone[:1], 1)
	}
	m.Groove(px.Union(px.Path(0.8, 60, -78, 68, -58, 62, -48, 78, -30, 74, -14), px.Path(0.8, -104, -32, -98, -18, -106, -4)))
	return m.Glow(px.Disc(24, -18, 7), px.Gloom[3:], 7).Bare()
}

// caveEggs draws the nursery: bunches of eggs that hang on threads, each with something in it.
func caveEggs() *px.Canvas {
	const width, bunches = 760, 9
	c, noise := px.NewCanvas(width, skyHeight), px.Noise{Seed: 73}
	for i := range bunches {
		m, side := px.NewModel(90, 160), float64(1-i%2*2)
		length := 76 + 44*noise.Cell(i, 0)
		m.Add(horn(0, -side*80, 0, side*(length-70), 5, 6), px.Night[:4], 4)
		for n := range 10 {
			along := float64(n) / 10
			x := (noise.Cell(i, 10+n) - 0.5) * 52 * (1.1 - along)
			y := side * (length*(0.3+0.7*along) - 80)
			egg := px.Oval(x, y, 8+4*noise.Cell(i, 30+n), 12)
			m.Add(egg, px.Gloom[:1], 1).Glow(egg.Grow(-1), px.Lagoon[1:7], 9)
			m.Shade(px.Union(px.Disc(x, y-3, 3), horn(x+1, y-2, x-4, y+6, -4, 2.2)), -3)
		}
		c.Stamp(m.Bare(), 45+i*(width-90)/(bunches-1), 128-int(side*50))
	}
	return c
}
