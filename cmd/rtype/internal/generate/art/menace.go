package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// menaceSheet is the enemies' shots, other than the burr, and the signs that an attack is coming.
func menaceSheet() px.Sheet {
	return px.Sheet{
		loop("needle", 2, 50, needle),
		loop("spore", 4, 70, spore),
		loop("ray", 3, 35, wardenRay),
		loop("flare", 2, 35, func(t float64) *px.Canvas { return star(52, 19+6*pulse(t), px.Orchid[1:]) }),
		loop("glint", 5, 50, func(t float64) *px.Canvas { return charge(t, 3, px.Orchid) }),
		loop("lane", 3, 60, lane),
		loop("caution", 2, 110, caution),
	}
}

// needle is a barbed dart, which points the way that it flies.
func needle(t float64) *px.Canvas {
	m := px.NewModel(22, 10)
	m.Glow(px.Poly(-10, 0, 1, -3.6, -1, -1.2, 7+2*pulse(t), 0, -1, 1.2, 1, 3.6), px.Orchid[2:4], 1.5)
	m.Glow(px.Rod(-6, 0, 1, 0, 0.8), px.Orchid[4:], 1)
	return m.Render()
}

// spore is a slow shot: a hollow ring of barbs.
func spore(t float64) *px.Canvas {
	m := px.NewModel(16, 16)
	m.Glow(px.Poly(3, -2, 7, 0, 3, 2).Ring(6).Turn(t*math.Pi/3), px.Orchid[2:3], 1)
	m.Glow(px.Disc(0, 0, 4.6).Cut(px.Disc(0, 0, 1.5+0.7*pulse(t))), px.Orchid[2:], 1.3)
	return m.Render()
}

// wardenRay is a length of the Warden's beam, to be stretched across the screen.
func wardenRay(t float64) *px.Canvas {
	streaks := px.Noise{Seed: 8, Period: 6}
	return px.Plot(120, 26, func(x, y float64) px.Color {
		edge := 9.5 + 3*math.Abs(2*wrap(x/8+t, 1)-1)
		heat := 1 - math.Abs(y)/edge + (streaks.Smooth(x/10+6*t, y*0.8+20)-0.5)*0.3
		if math.Abs(y) > edge {
			return px.Clear
		}
		return px.Orchid[1:].At(heat * 1.25)
	})
}

// lane is a row of chevrons that run the way that an attack will.
func lane(t float64) *px.Canvas {
	return px.Plot(384, 8, func(x, y float64) px.Color {
		if along := 16 * wrap((x-math.Abs(y))/16+t, 1); along < 3 {
			return px.Fire[3:6].At(1 - along/3)
		}
		return px.Clear
	})
}

// caution marks where something will come on from behind.
func caution(t float64) *px.Canvas {
	m := px.NewModel(34, 22)
	m.Add(px.Poly(-16, 8.5, -7, -9.5, 2, 8.5), px.Fire[3:6+int(2*t)], 1.2)
	m.Add(px.Union(px.Box(-8, -3, -6, 3), px.Box(-8, 5, -6, 7)), px.Ramp{px.Ink}, 1)
	m.Glow(px.Path(1.3, 4, -5, 8, 0, 4, 5).Repeat(2, 5, 0).Move(2*t, 0), px.Fire[3:6], 1.2)
	return m.Render()
}
