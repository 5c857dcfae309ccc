package art

import (
	"math"

	px "github.com/sortie/sortie/cmd/rtype/internal/pixel"
)

// caveDepths draws the farthest wall: webs of tissue, one behind another, against a sickly light.
func caveDepths() *px.Canvas {
	mist, warp := px.Noise{Seed: 61, Period: 6}, px.Noise{Seed: 62, Period: 12}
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
	c, noise := px.NewCanvas(skyWidth, skyHeight), px.Noise{Seed: 71, Period: fronds}
	dark := px.Ramp{px.Gloom[0], px.Gloom[0], px.Night[1], px.Night[2], px.Night[3]}
	for i := range fronds {
		side := float64(1 - i%2*2)
		length, lean := 34+74*math.Pow(noise.Cell(i, 0), 2), 36*(noise.Cell(i, 1)-0.5)
		tip := side * (60 - length)
		m := px.NewModel(64, 128).Add(horn(0, side*66, lean, tip, lean/2, 3+length/22), dark, 4)
		if noise.Cell(i, 2) < 0.4 {
			m.Glow(px.Oval(lean, tip, 2.6, 4), px.Lagoon[2:6], 2.6)
		}
		c.StampWrapped(m.Bare(), i*skyWidth/fronds+int(20*noise.Cell(i, 3)), 128+int(side*68))
	}
	return c
}
