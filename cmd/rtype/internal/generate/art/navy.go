package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Whatever can be shot off the warship is green and brass, unlike its grey and red hull.

// navySheets returns the sprites of the third stage.
func navySheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"kestrel":  enemySheet(3, 50, kestrel),
		"aerostat": enemySheet(2, 260, aerostat),
		"rotor":    enemySheet(3, 40, rotor),
		"tankette": enemySheet(3, 70, tankette),
		"rocket":   enemySheet(2, 50, rocket),
		"thruster": append(poses(thruster), px.Still("wreck", wrecked(thruster(0), func(x, _ float64) float64 { return 4 - x }))),
		"battery":  append(poses(battery), px.Still("wreck", wrecked(battery(0), func(_, y float64) float64 { return 6 - y }))),
		"flak":     poses(flak),
		"silo":     poses(silo),
		"tender":   poses(tender),
		"smoke":    {{Name: "idle", Millis: 110, Once: true, Frames: px.Frames(8, smokePuff)}},
		"reactor":  reactorSheet(),
	}
}

// wrecked returns the part of a sprite that is inside keep, burnt black, with a torn and glowing edge.
func wrecked(whole *px.Canvas, keep px.Shape) *px.Canvas {
	burnt, tear := whole.Recolored(px.Ash), px.Noise{Seed: 13}
	return px.Plot(whole.Width, whole.Height, func(x, y float64) px.Color {
		color := burnt.At(int(x+float64(whole.Width)/2), int(y+float64(whole.Height)/2))
		switch depth := 14*(tear.Cloud(x/5+40, y/5+40, 2)-0.5) - keep(x, y); {
		case color == px.Clear || depth < 0:
			return px.Clear
		case depth < 3:
			return px.Fire.Step(4 - int(depth))
		}
		return color
	}).Outlined(px.Ink)
}

// kestrel is the fleet's fighter, with a propeller in its nose.
func kestrel(t float64) *px.Canvas {
	m := px.NewModel(38, 26)
	m.Add(px.Poly(7, 0, 13, -11, 17, -11, 16, 1), px.Venom, 1.5).Paint(px.Box(8, -12, 18, -8), px.Brass[2:])
	m.Add(px.Poly(-5, -2, 1, -8, 5, -8, 3, -2), px.Venom[:4], 1)
	m.Add(px.Poly(-13, -4, -4, -5, 17, -1, 16, 2, -3, 5, -13, 4), px.Venom, 4).Paint(px.Box(7, -6, 10, 6), px.Steel[2:])
	m.Add(px.Oval(-3, -4.5, 4.5, 2.6), px.Fire[2:], 2).Add(px.Oval(-12, 0, 4, 4.8), px.Brass, 3)
	m.Add(px.Poly(-8, 1, 2, 1, 7, 11, 2, 11), px.Venom[1:], 1.5).Paint(px.Box(0, 8, 9, 12), px.Brass[2:])
	return m.Glow(px.Oval(-16.5, 0, 0.9, 3+7*pulse(t+0.1)), px.Steel[4:], 1).Render()
}

// aerostat is a barrage balloon, whose mine bursts into shrapnel.
func aerostat(t float64) *px.Canvas {
	m := px.NewModel(36, 46)
	m.Add(px.Union(px.Path(0.6, -10, -4, 0, 12, 10, -4), px.Poly(-2, 0, 0, -9, 2, 0).Ring(8).Move(0, 13)), px.Steel[1:6], 1)
	m.Add(px.Disc(0, 13, 5.5), px.Ash, 4).Glow(px.Disc(0, 13, 2.6), px.Fire[1:], 1.6+5*t)
	m.Add(px.Poly(6, -2, 14, -10, 17, -9, 15, 0).Mirror().Move(0, -10), px.Brass, 1.5)
	m.Add(px.Oval(-2, -10, 14.5, 10), px.Venom, 9).Paint(px.Oval(-2, -10, 15, 6).Cut(px.Oval(-2, -10, 15, 2.5)), px.Brass[1:])
	return m.Render()
}

// rotor is a lift engine, which hangs from the keel.
func rotor(t float64) *px.Canvas {
	m := px.NewModel(76, 52)
	m.Add(px.Union(px.Path(2, -18, -26, -7, -6), px.Path(2, 18, -26, 7, -6), px.Box(-4, -26, 4, 20)), px.Steel[:6], 2.5)
	m.Add(px.Poly(-17, -13, 17, -13, 20, -4, 12, 11, -12, 11, -20, -4), px.Venom, 8).Add(px.Box(-20, -7, 20, -3), px.Brass, 2)
	m.Add(px.Box(-9, 0, 9, 7), px.Ash[:1], 1).Glow(px.Box(-8, 1, -6, 6).Repeat(5, 3.5, 0), px.Fire[2:], 1+pulse(t))
	span := 12 + 24*pulse(t+0.08)
	m.Add(px.Union(px.Oval(-span/2, 16, span/2, 2.2), px.Oval(span/2, 17, span/2, 2.2)), px.Steel[1:], 2).Add(px.Poly(-5, 14, 5, 14, 3, 21, 0, 25, -3, 21), px.Brass, 3)
	blur := px.Plot(76, 8, func(x, y float64) px.Color {
		if r := math.Hypot(x/37, y/3.6); r < 1 && r > 0.7 && wrap(x/20+t, 1) < 0.7 {
			return px.Steel[5]
		}
		return px.Clear
	})
	return px.NewCanvas(76, 52).Stamp(blur, 38, 42).Stamp(m.Render(), 38, 26)
}

// tankette patrols the decks.
func tankette(t float64) *px.Canvas {
	m := px.NewModel(36, 28)
	m.Add(px.Rod(-13, -11, 0, -4, 1.7), px.Steel[1:], 1.5).Add(px.Oval(2, -4, 8, 6), px.Venom, 5).Glow(px.Box(-3, -6, 2, -4), px.Fire[3:], 1)
	m.Add(px.Rod(-11, 8, 11, 8, 4.8), px.Ash[:4], 1.5).Shade(px.Box(-16, 11, -14, 13).Repeat(8, 4, 0).Move(4*t, 0), 3)
	m.Add(px.Disc(-10, 8, 2.6).Repeat(4, 6.7, 0), px.Brass, 2)
	return m.Add(px.Poly(-16, 5, -10, -1, 12, -1, 16, 5), px.Venom, 2).Paint(px.Box(5, -1, 8, 6), px.Steel[2:]).Render()
}

func rocket(t float64) *px.Canvas {
	m := px.NewModel(32, 14)
	m.Glow(px.Oval(9, 0, 4+4*t, 2.4), px.Fire[2:], 2).Add(px.Poly(0, 0, 5, -6, 8, -6, 6, 0).Mirror(), px.Venom, 1)
	return m.Add(px.Union(px.Rod(-7, 0, 4, 0, 2.8), px.Poly(-14, 0, -7, -2.8, -7, 2.8)), px.Steel[1:], 2.5).Paint(px.Box(-15, -4, -6, 4), px.Orchid).Render()
}

// thruster is one of the main engines, with its bell to the left.
func thruster(heat float64) *px.Canvas {
	m := px.NewModel(56, 54)
	m.Add(px.Box(8, -18, 28, 18), px.Ash, 10).Add(px.Path(2, 26, -20, 10, -19, -4, -15).Mirror(), px.Brass, 2)
	m.Add(px.Poly(-21, -25, -8, -22, 6, -14, 14, -12, 14, 12, 6, 14, -8, 22, -21, 25), px.Venom, 14)
	m.Groove(px.Union(px.Path(0.6, -20, -17, -4, -13, 12, -7), px.Path(0.6, -20, -6, 12, -2)).Mirror())
	m.Add(px.Box(11, -15, 17, 15), px.Brass, 3).Add(px.Oval(-20, 0, 7, 25.5), px.Brass, 3)
	return m.Glow(px.Oval(-22, 0, 4, 21), px.Fire, 5.5-4*heat).Render()
}

// jetClip is a flame that leaves a bell at the right edge of a picture as long as the longest.
func jetClip(name string, length, radius float64) px.Clip {
	licks := px.Noise{Seed: 17, Period: 6}
	return px.Clip{Name: name, Millis: 45, Frames: px.Frames(3, func(t float64) *px.Canvas {
		return px.Plot(168, 40, func(x, y float64) px.Color {
			along := (84 - x) / length
			heat := 1 - along*along*along*0.85 - y*y/(radius*radius) + (licks.Smooth(x/18+6*t, y/2.5)-0.5)*(0.25+0.6*along)
			if heat < 0.05 {
				return px.Clear
			}
			return px.Fire[2:].At(heat * (0.95 - 0.25*along + 0.2*math.Cos((84-x)/5+math.Abs(y)/3)))
		})
	})}
}

// battery is a turret of the main armament, whose guns point left and a little up.
func battery(heat float64) *px.Canvas {
	m := px.NewModel(96, 52)
	recoil := 7 * math.Floor(heat)
	gun := func(dx, dy float64, ramp px.Ramp) {
		aim := func(s px.Shape) px.Shape { return s.Turn(0.3).Move(dx, dy) }
		m.Add(aim(px.Box(-42+recoil, -2.4, 0, 2.4)), ramp, 2.4).Add(aim(px.Union(px.Box(-18, -4, 0, 4), px.Box(-43+recoil, -3.6, -36+recoil, 3.6))), px.Brass, 3)
		if heat > 0 {
			m.Glow(aim(px.Disc(-42+recoil, 0, 1+4.5*heat)), px.Orchid[1:], 3)
		}
	}
	gun(4, -5, px.Steel[:5])
	m.Add(px.Poly(-10, 14, 36, 14, 40, 26, -14, 26), px.Steel[:6], 3).Groove(px.Box(-8, 19, -5, 23).Repeat(7, 6.5, 0))
	m.Add(px.Union(px.Box(22, -17, 36, -12), px.Box(31, -25, 32, -12)), px.Brass, 1.5)
	m.Add(px.Poly(-15, 15, -12, 0, 0, -12, 36, -13, 45, -4, 43, 15), px.Venom, 5)
	m.Groove(px.Path(0.55, 12, -12, 8, 0, 8, 14)).Groove(px.Box(30, 0, 40, 1).Repeat(4, 0, 3)).Paint(px.Poly(17, -13, 22, -13, 18, 0, 18, 15, 13, 15, 13, 0), px.Steel[2:])
	gun(0, 5, px.Steel[1:])
	return m.Add(px.Disc(0, 5, 6), px.Brass, 4).Glow(px.Disc(0, 5, 2.4), px.Fire[2:], 3-2*heat).Render()
}

// flak is a ball turret with a cluster of muzzles.
func flak(heat float64) *px.Canvas {
	m := px.NewModel(34, 26)
	for _, angle := range []float64{0.45, 1.1, 1.75} {
		m.Add(px.Box(-14-2*heat, -1.6, 0, 1.6).Turn(angle).Move(0, 5), px.Steel[1:], 1.5)
		if heat > 0 {
			m.Glow(px.Disc(-15, 0, 1+2*heat).Turn(angle).Move(0, 5), px.Orchid[2:], 2)
		}
	}
	m.Add(px.Disc(0, 6, 10), px.Venom, 7).Add(px.Disc(-2, 2, 4), px.Ash[:2], 1).Glow(px.Disc(-2, 2, 2.8), px.Fire[1:], 3-2*heat)
	return m.Add(px.Poly(-12, 8, 12, 8, 15, 17, -15, 17), px.Brass, 2).Render()
}

// silo opens its lids, and sends up a rocket.
func silo(heat float64) *px.Canvas {
	m := px.NewModel(40, 36)
	m.Add(px.Poly(-4, 10, -4, 4-12*heat, 0, -3-12*heat, 4, 4-12*heat, 4, 10), px.Orchid, 3)
	for _, side := range []float64{-1, 1} {
		m.Add(px.Poly(0, 0, -side*13, 0, -side*13, -8, -side*5, -6).Turn(side*heat*1.7).Move(side*13, 3), px.Brass, 2.5)
	}
	m.Add(px.Poly(-14, 3, 14, 3, 18, 19, -18, 19), px.Venom, 3)
	return m.Add(px.Box(-10, 8, 10, 13), px.Ash[:1], 1).Glow(px.Box(-9, 9, -5, 12).Repeat(3, 7, 0), px.Fire[1:], 3-2.5*heat).Render()
}

// tender is a hangar's launching bay, whose door rolls up.
func tender(heat float64) *px.Canvas {
	m := px.NewModel(64, 44)
	m.Add(px.Poly(-26, -16, 12, -19, 26, -8, 31, 23, -30, 23), px.Venom, 5).Groove(px.Box(12, -2, 24, 0).Repeat(5, 0.5, 4))
	mouth := px.Poly(-21, -7, 4, -7, 6, 18, -24, 18)
	m.Add(mouth.Grow(3), px.Brass, 2).Glow(mouth, px.Fire[:6], 12)
	door := mouth.Within(px.Box(-30, -10, 10, 19-23*heat))
	m.Add(door, px.Steel[:6], 1.5).Groove(px.Box(-30, -4, 10, -3).Repeat(6, 0, 4).Within(door))
	return m.Glow(px.Disc(-8, -16, 2.5+2*heat), px.Fire[1:], 4-3*heat).Render()
}

func smokePuff(t float64) *px.Canvas {
	noise := px.Noise{Seed: 29}
	ramp := px.Ramp{px.Ash[1], px.Ash[2], px.Ash[3], px.Fire[2], px.Fire[3], px.Fire[4], px.Fire[5]}
	return px.Plot(26, 26, func(x, y float64) px.Color {
		grain := noise.Cloud(x/4+9, y/4+9+3*t, 2)
		if math.Hypot(x, y)/(5+7*t)+grain*0.7 > 1.35 || grain < 2*t-1.2 {
			return px.Clear
		}
		return ramp.At(max(1-2.2*t, 0.2) - y/50 - math.Hypot(x, y)/60 + 0.2*(grain-0.5))
	})
}
