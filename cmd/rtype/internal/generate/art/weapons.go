package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func weaponSheet() px.Sheet {
	beams := func(length, radius float64) []*px.Canvas {
		return px.Frames(4, func(t float64) *px.Canvas { return beam(t, length, radius) })
	}
	return px.Sheet{
		{Name: "bolt", Millis: 40, Frames: px.Frames(2, bolt)},
		{Name: "dart", Millis: 35, Frames: beams(40, 5)},
		{Name: "spear", Millis: 35, Frames: beams(64, 8)},
		{Name: "lance", Millis: 35, Frames: beams(104, 13)},
		{Name: "charge", Millis: 40, Frames: px.Frames(8, func(t float64) *px.Canvas { return charge(t, 2.5, px.Plasma) })},
		{Name: "charged", Millis: 30, Frames: px.Frames(8, func(t float64) *px.Canvas { return charge(t, 5, px.Fire[1:]) })},
		{Name: "muzzle", Millis: 25, Once: true, Frames: px.Frames(3, func(t float64) *px.Canvas { return star(16, 7.5*(1-t*0.7), px.Plasma[1:]) })},
		{Name: "burr", Millis: 50, Frames: px.Frames(6, burr)},
	}
}

func bolt(t float64) *px.Canvas {
	return px.Plot(20, 6, func(x, y float64) px.Color {
		along := (x + 10) / 20
		heat := min(along*1.45, (1-along)*7+0.25) - math.Abs(y)*(0.4-0.1*t)
		if heat < 0 {
			return px.Clear
		}
		return px.Plasma[1:].At(heat * 1.25)
	})
}

// beam draws a spearhead of plasma with two strands of fire wound round its tail.
func beam(t, length, radius float64) *px.Canvas {
	streaks := px.Noise{Seed: 5, Period: 4}
	return px.Plot(int(length), 2*int(radius)+4, func(x, y float64) px.Color {
		along := x/length + 0.5
		girth := radius * min(math.Pow(along/0.76, 1.3), math.Pow((1-along)/0.24, 0.6))
		heat := 1 - math.Abs(y)/(girth+0.3) + (streaks.Smooth(along*5+4*t, y*0.7)-0.5)*(1.05-along)
		phase := along*length/radius*1.5 + 2*math.Pi*t
		for _, side := range []float64{-1, 1} {
			off := math.Abs(y - side*math.Sin(phase)*radius*(0.45+0.7*along))
			width := (0.5 + radius/10) * min(along*3, (0.8-along)*8, 1)
			if off < width && (side*math.Cos(phase) > 0 || heat < 0.1) {
				return px.Fire[3:].At((1 - off/width) * (0.4 + along))
			}
		}
		if heat < 0.05 {
			return px.Clear
		}
		return px.Plasma[1:].At(heat * (0.6 + 1.2*along))
	})
}

// charge draws motes that spiral into a growing ball.
func charge(t, radius float64, ramp px.Ramp) *px.Canvas {
	m := px.NewModel(36, 36)
	for i := range 7 {
		out := 1 - math.Mod(t+float64(i)*3/7, 1)
		far := radius + out*(14-radius)
		m.Glow(px.Rod(far, 0, far+1+2.5*out, 0, 0.75).Turn(float64(i)*0.9+out*0.7), ramp[1:], 0.4+1.2*out)
	}
	m.Glow(px.Disc(0, 0, radius+pulse(4*t)), ramp[1:], radius*0.8)
	return m.Bare().Stamp(star(36, radius*(2+0.8*pulse(4*t)), ramp[2:]), 18, 18)
}

// star draws a four-pointed glint.
func star(size int, radius float64, ramp px.Ramp) *px.Canvas {
	return px.Plot(size, size, func(x, y float64) px.Color {
		heat := 1 - (math.Pow(math.Abs(x), 0.6)+math.Pow(math.Abs(y), 0.6))/(math.Pow(radius, 0.6)+0.7)
		if heat < 0 {
			return px.Clear
		}
		return ramp.At(heat * 2.4)
	})
}

// burr is the enemy's shot: nothing else in the game has its colour or its spinning points.
func burr(t float64) *px.Canvas {
	m := px.NewModel(14, 14)
	m.Glow(px.Poly(0, -3, 6.6, 1, 0, 2.6).Ring(4).Turn(-t*math.Pi/2), px.Orchid[2:4], 3)
	m.Glow(px.Disc(0, 0, 2.2+0.5*pulse(t)), px.Orchid[3:], 2)
	return m.Render()
}
