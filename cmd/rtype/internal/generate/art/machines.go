package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// The core's machines are pale, to stand out from the fire behind them.
var ivory = px.Ramp{px.Steel[1], px.Steel[2], px.Ash[4], px.Ash[5], px.Cumulus[5], px.Cumulus[6], px.White}

// machineSheets returns the sprites of the fourth stage.
func machineSheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"gate":      hazardSheet(func(t, power float64) *px.Canvas { return gate(t, power, 80) }),
		"tall-gate": hazardSheet(func(t, power float64) *px.Canvas { return gate(t, power, 160) }),
		"thin-ray":  hazardSheet(func(t, power float64) *px.Canvas { return stretchedRay(t, power, 5) }),
		"great-ray": hazardSheet(func(t, power float64) *px.Canvas { return stretchedRay(t, power, 15) }),
		"ordnance": {
			{Name: "shell", Millis: 60, Frames: px.Frames(2, shell)},
			{Name: "alert", Millis: 70, Frames: px.Frames(3, alert)},
		},
		"saw":       enemySheet(3, 35, saw),
		"cinder":    enemySheet(4, 60, cinder),
		"lens":      poses(lens),
		"ingot":     enemySheet(2, 200, ingot),
		"hound":     enemySheet(2, 50, hound),
		"mandible":  {px.Still("idle", mandible())},
		"heart":     heartSheet(),
		"fist":      poses(fist),
		"vertebra":  enemySheet(1, 100, vertebra),
		"satellite": enemySheet(2, 90, satellite),
	}
}

// crusher is a ram with its head at the bottom.
func crusher(heat float64) *px.Canvas {
	m := px.NewModel(52, 176)
	m.Add(px.Box(-20, -90, -13, 60).Repeat(2, 33, 0), px.Brass, 3.5).Add(px.Box(-12, -90, 12, 60), px.Steel, 12)
	m.Add(px.Box(-22, -62, 22, -54).Repeat(3, 0, 34), px.Ash, 2.5).Groove(px.Disc(-16, -58, 1.2).Repeat(2, 32, 0).Repeat(3, 0, 34))
	m.Add(px.Poly(-24, 78, -12, 78, -15, 87, -21, 87).Repeat(4, 12, 0), px.Steel[1:], 2)
	m.Add(px.Poly(-16, 38, 16, 38, 25, 50, 25, 80, -25, 80, -25, 50), ivory, 4).Groove(px.Box(-14, 46, 14, 48).Repeat(2, 0, 5))
	band := px.Box(-25, 58, 25, 68)
	m.Paint(band, px.Ash[:3]).Paint(px.Poly(-34, 68, -28, 68, -18, 58, -24, 58).Repeat(6, 12, 0).Within(band), px.Fire[3:])
	m.Add(px.Box(-21, 71, 21, 78), px.Ash[:1], 1).Glow(px.Box(-20, 72, -12, 77).Repeat(4, 10.6, 0), px.Fire[:2+int(5*heat)], 2)
	return m.Render()
}

// gate is two electrodes, and the arc between them.
func gate(t, power, height float64) *px.Canvas {
	end, crackle := height/2, px.Noise{Seed: int(9 * t)}
	arc := px.Plot(26, int(height), func(x, y float64) px.Color {
		switch {
		case power == 1:
			if math.Abs(x-16*(crackle.Smooth(y/5, 0)-0.5)) < 0.9 {
				return px.Orchid[3]
			} else if heat := 1 - math.Abs(x)/(4+1.5*crackle.Smooth(y/3, 5)); heat > 0 {
				return px.Orchid[1:].At(heat * 1.3)
			}
		case power > 0 && math.Abs(x) < 1 && wrap(y/8+t, 1) < 0.5:
			return px.Orchid[2]
		}
		return px.Clear
	})
	m := px.NewModel(26, int(height))
	m.Add(px.Path(1.4, -9, 4-end, -9, 10-end, -6, 14-end).Mirror(), px.Brass, 1.4).Add(px.Path(1.4, 9, 4-end, 9, 10-end, 6, 14-end).Mirror(), px.Brass, 1.4)
	m.Glow(px.Disc(0, 8-end, 3.5+1.5*power).Mirror(), px.Orchid[:2+int(3*power)], 3).Add(px.Poly(-12, -end-2, 12, -end-2, 9, 6-end, -9, 6-end).Mirror(), ivory, 2)
	return arc.Stamp(m.Render(), 13, int(end))
}

// stretchedRay is a quarter of the length of a beam that points left; its prefab stretches it. It warns with the lines of its edges.
func stretchedRay(t, power, radius float64) *px.Canvas {
	streaks := px.Noise{Seed: 37, Period: 6}
	return px.Plot(112, 2*int(radius)+8, func(x, y float64) px.Color {
		girth := radius * min(math.Sqrt((57-x)/6), 1)
		if power < 1 {
			switch off := math.Abs(y) - girth; {
			case power == 0 || off > 1:
			case off > -1:
				return px.Orchid[2+int(2*wrap(x/4+t, 1))]
			case wrap(x+math.Floor(math.Abs(y))+8*t, 8) < 1:
				return px.Orchid[2]
			}
			return px.Clear
		}
		heat := 1 - math.Abs(y)/(girth+2) + 0.4*(streaks.Smooth(x/5+6*t, y/1.5)-0.5)
		if heat < 0 {
			return px.Clear
		}
		return px.Orchid.At(heat * 1.35)
	})
}

// shell is a heavy shot: a barbed arrowhead, which points left.
func shell(t float64) *px.Canvas {
	m := px.NewModel(26, 16)
	m.Glow(px.Poly(-11, 0, 1, -6, 10, -6, 4, -2, 11-4*t, 0, 4, 2, 10, 6, 1, 6), px.Orchid[1:4], 2.5)
	return m.Glow(px.Oval(-2, 0, 5, 1.6+t), px.Orchid[3:], 1).Render()
}

// alert marks the place at which something is about to come from behind.
func alert(t float64) *px.Canvas {
	m := px.NewModel(36, 22)
	for i := range 3 {
		m.Glow(px.Poly(-16, -9, -10, -9, -3, 0, -10, 9, -16, 9, -9, 0).Move(9*float64(i), 0), px.Fire[2:7-(i+3-int(3*t+0.5))%3], 1.5)
	}
	return m.Render()
}

// saw is a loose blade, which bowls along the floor and leaps.
func saw(t float64) *px.Canvas {
	m := px.NewModel(36, 36)
	m.Add(px.Union(px.Disc(0, 0, 12), px.Poly(9, -5, 16.8, -4, 11, 4).Ring(10).Turn(-t*math.Pi/5)), px.Steel[1:], 3)
	m.Shade(px.Path(0.6, 7, 0, 10, 5).Ring(5).Turn(-t*2*math.Pi/5), -2)
	return m.Add(px.Disc(0, 0, 6.5), px.Brass, 3).Glow(px.Disc(0, 0, 3.4), px.Venom[1:], 2.5).Render()
}

// cinder is a clockwork moth.
func cinder(t float64) *px.Canvas {
	span := 5 + 7*pulse(t)
	m := px.NewModel(28, 28)
	m.Add(px.Poly(0, 0, 9, -span*0.7, 12, -span*0.4, 7, 0).Mirror(), px.Brass, 1.5)
	m.Add(px.Poly(-5, 0, -6, -span*0.7, 0, -span-0.5, 6, -span, 3, 0).Mirror(), ivory[1:], 2).Paint(px.Disc(0, -span*0.65, 1.8).Mirror(), px.Venom)
	m.Glow(px.Oval(5, 0, 5, 2.4), px.Fire[3:], 2).Add(px.Path(0.6, -7, -1, -11, -4).Mirror(), px.Brass[2:], 1)
	return m.Add(px.Oval(-3, 0, 5.5, 3), verdigris, 3).Glow(px.Disc(-6, 0, 1.8), px.Venom[3:], 1.5).Render()
}

// lens lines up with the ship, spreads its petals and fires a ray.
func lens(heat float64) *px.Canvas {
	m := px.NewModel(48, 44)
	m.Glow(px.Oval(17, 0, 6, 3), px.Fire[2:], 2.5).Add(cogwheel(12, 9, 0, heat).Move(5, 0), px.Brass, 3)
	glass := px.Venom
	if heat > 0 {
		glass = px.Orchid
	}
	m.Add(px.Box(-10, -6, 6, 6), px.Ash, 5).Groove(px.Box(-4, -6, -3, 6).Repeat(3, 3, 0)).Glow(px.Oval(-10, 0, 5+2*heat, 6), glass, 4)
	petal := px.Poly(4, -3, 2, -9, -10, -12, -22, -8, -30, -2, -14, -5).Turn(0.36*heat).Move(9, -3).Mirror()
	return m.Add(petal, ivory, 3).Paint(px.Box(-4, -22, 0, 22).Within(petal), verdigris).Render()
}

// ingot is a crucible of live metal, which bars the way until it is broken.
func ingot(t float64) *px.Canvas {
	m := px.NewModel(34, 34)
	body := px.Poly(-9, -16, 9, -16, 16, -9, 16, 9, 9, 16, -9, 16, -16, 9, -16, -9)
	m.Glow(body.Grow(-1), px.Fire[1:], 10+6*t).Add(px.Poly(2, -16, 9, -16, 16, -9, 16, -2, 9, -2, 2, -9).Ring(4), ivory, 2.5)
	return m.Groove(px.Disc(9, -9, 1.2).Ring(4)).Add(px.Poly(-3.5, 0, 0, -3.5, 3.5, 0, 0, 3.5), px.Brass, 2).Render()
}

// hound overtakes the ship in the chute, facing right, and then drops back at it.
func hound(t float64) *px.Canvas {
	m := px.NewModel(56, 28)
	m.Glow(px.Oval(-16, 0, 8+6*t, 3.6), px.Fire[2:], 3).Add(px.Poly(-2, -3, -14, -12, -20, -12, -11, -2).Mirror(), px.Brass, 1.5)
	m.Add(px.Box(-14, -5, 4, 5), verdigris, 4).Groove(px.Box(-11, -5, -10, 5).Repeat(3, 3, 0))
	m.Add(px.Poly(10, 1, 12, 6, 14, 1).Repeat(3, 4, 0), px.Steel[4:], 1).Add(px.Poly(-2, 3, 6, 4, 22, 7+2*t, 8, 10, 0, 8), ivory, 2)
	m.Add(px.Poly(-5, 2, -6, -11, 2, -7, 10, -7, 15, -4, 26, -2, 25, 2), ivory, 3.5)
	return m.Glow(px.Poly(5, -4.5, 13, -2, 7, -1), px.Venom[2:], 1).Render()
}
