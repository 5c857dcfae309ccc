package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// fence is a cell's length of fence, turned by an angle and then moved along X.
func fence(angle, shift float64) *sculpt.Model {
	m := &sculpt.Model{}
	for _, height := range []float64{4, 9} {
		m.Add(sculpt.Block(xyz(-11.3, -0.6, height), xyz(11.3, 0.6, height+2)).Turn(angle).Move(shift, 0, 0), wood)
	}
	m.Add(sculpt.Plinth(1.6, 0, 14).Move(shift, 0, 0), wood, brighter(1))
	return m
}

func pumpkins() *sculpt.Model {
	m := &sculpt.Model{}
	for i, radius := range []float64{5.2, 3.8} {
		x, y := 10*float64(i)-4, 3*float64(i)-2
		for lobe := range 7 {
			m.Add(sculpt.Egg(xyz(radius/2, 0, 3), xyz(radius*0.6, radius/2, radius*0.75)).Turn(float64(lobe)*2*math.Pi/7).Move(x, y, 0), autumn)
		}
		m.Add(sculpt.Rod(xyz(x, y, radius), xyz(x+1, y, radius+3.5), 0.9), grass)
		m.Add(sculpt.Egg(xyz(x-4, y+6, 1), xyz(3, 3, 1.5)), grass, mottled(1.7, 2))
	}
	return m
}

func cabbages() *sculpt.Model {
	m := &sculpt.Model{}
	for _, x := range []float64{-5.6, 5.6} {
		m.Add(sculpt.Hoop(3.2, 1.5, 1.8).Move(x, 0, 0), needle, mottled(1.5, 3))
		m.Add(sculpt.Ball(xyz(x, 0, 3.5), 3), grass, brighter(1))
	}
	return m
}

func headstone(lean float64) *sculpt.Model {
	m := &sculpt.Model{}
	outline := px.Union(px.Box(-5.5, -2, 5.5, 10), px.Disc(0, 10, 5.5))
	slab := sculpt.Extrude(outline, sculpt.Block(xyz(-6, -6, -2), xyz(6, -3, 16)))
	m.Add(slab.Tip(lean).Within(sculpt.Plinth(20, 0, 20)), slate, brighter(1), func(p sculpt.Vec) int {
		if math.Abs(p.X) < 3.2 && p.Z > 4 && p.Z < 12 && floor(p.Z)%3 == 0 {
			return -3
		}
		return 0
	})
	m.Add(sculpt.Egg(xyz(0, 4, 0), xyz(5.5, 8, 2.5)).Within(sculpt.Plinth(20, 0, 20)), earth[:5], mottled(1.7, 2))
	return m
}

func well() *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(10, 0, 9).Cut(sculpt.Drum(7, 2, 12)), slate, coursed(6, 4.6, around(10)), brighter(1))
	m.Glow(sculpt.Drum(7, 0, 5), water[:4])
	for _, x := range []float64{-8.5, 8.5} {
		m.Add(sculpt.Plinth(1.2, 9, 28).Move(x, 0, 0), wood)
	}
	m.Add(sculpt.Rod(xyz(-11, 0, 19), xyz(12, 0, 19), 1.1), wood)
	m.Add(sculpt.Drum(2.4, 11, 15), wood, brighter(1))
	roof := sculpt.Extrude(px.Path(1.2, -8, 27, 0, 34, 8, 27), sculpt.Plinth(11, 24, 37))
	m.Add(roof.Turn(math.Pi/2), clay, coursed(5, 3, func(p sculpt.Vec) float64 { return p.X }))
	return m
}
