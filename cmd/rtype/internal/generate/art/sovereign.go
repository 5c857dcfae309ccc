package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// both returns s together with its reflection from left to right.
func both(s px.Shape) px.Shape {
	return func(x, y float64) float64 { return s(math.Abs(x), y) }
}

// crown is the Sovereign's skull down to its upper teeth, with eyes that burn in a ramp.
func crown(eyes px.Ramp) *px.Canvas {
	m := px.NewModel(124, 116)
	m.Add(both(px.Path(3, 34, 34, 52, 26, 56, 4, 44, -12)), px.Brass[:5], 3).Add(both(cogwheel(15, 9, 0, 0).Move(45, 12)), verdigris, 3).Glow(both(px.Disc(49, 12, 4)), eyes, 3)
	for i := range 4 {
		x := 3.5 + 7*float64(i)
		m.Add(both(px.Poly(x-3.3, 40, x+3.3, 40, x+3, 50+float64(i/3*2), x, 53+float64(i/3*4), x-3, 50)), ivory[2:], 2)
	}
	m.Add(both(px.Union(px.Oval(0, 0, 42, 34), px.Poly(-9, 10, 41, 8, 45, 26, 32, 34, 29, 45, -9, 45))), ivory, 15)
	m.Add(both(px.Poly(22, 27, 43, 17, 46, 27, 33, 36, 27, 36)), ivory[1:], 3).Groove(both(px.Box(6.5, 39, 7.5, 45).Repeat(3, 7, 0)))
	socket := both(px.Poly(6, 14, 34, 2, 37, 12, 30, 22, 14, 23))
	m.Shade(socket.Grow(2), -2).Add(socket, px.Ash[:1], 1).Glow(both(px.Poly(11, 16, 32, 7, 29, 17, 18, 19)), eyes[1:], 3.5)
	m.Add(both(px.Poly(-1, 22, 2, 23, 7, 34, 3, 36, -1, 32)), px.Ash[:1], 1)
	m.Add(both(px.Poly(-2, 10, 6, 5, 38, -7, 40, 0, 6, 14, -2, 16)), ivory[1:], 3)
	m.Groove(px.Union(px.Path(0.6, -24, -12, -20, -6, -24, -2), px.Path(0.6, 20, 23, 18, 29, 22, 33)))
	spikes := both(px.Union(px.Poly(-9, -18, 0, -57, 9, -18), px.Poly(10, -18, 24, -50, 27, -18), px.Poly(26, -16, 48, -44, 42, -12)))
	m.Add(spikes, px.Brass, 4).Add(both(px.Poly(-9, -22, 22, -24, 43, -23, 42, -12, 22, -12, 0, -6, -9, -6)), px.Brass, 3)
	m.Add(both(px.Disc(19, -18, 2.6).Repeat(2, 14, 0)), px.Venom, 2).Add(px.Poly(0, -30, 8, -17, 0, -7, -8, -17), px.Ash[:2], 1)
	return m.Glow(px.Poly(0, -27, 6, -17, 0, -10, -6, -17), eyes[1:], 3.5).Render()
}

func mandible() *px.Canvas {
	m := px.NewModel(104, 60)
	m.Add(both(px.Path(2.6, 10, 10, 11, 26).Repeat(3, 9, -5)), px.Brass[:5], 2.5).Add(both(px.Rod(42, -22, 36, 2, 4)), verdigris, 4)
	for i := range 4 {
		x := 3.5 + 7*float64(i)
		m.Add(both(px.Poly(x-3.3, -4, x+3.3, -4, x+3, -13, x, -16-float64(i/3*6), x-3, -13)), ivory[1:], 2)
	}
	m.Add(both(px.Poly(-9, -7, 29, -7, 35, -20, 41, -18, 38, 2, 18, 19, -9, 21)), ivory, 8).Groove(both(px.Box(6.5, -7, 7.5, -1).Repeat(3, 7, 0)))
	m.Add(px.Poly(-8, 8, 0, 4, 8, 8, 5, 22, 0, 29, -5, 22), px.Brass, 3).Add(both(px.Disc(42, -21, 6)), px.Brass, 4)
	return m.Glow(both(px.Disc(42, -21, 2.4)), px.Fire[2:], 2).Render()
}

// halo is the wheel of blades that turns behind the Sovereign. It is lit from its hub, so that it looks
// right at any angle, and darkly, because it does no harm.
func halo() *px.Canvas {
	return px.Plot(196, 196, func(x, y float64) px.Color {
		r, a := math.Hypot(x, y), math.Atan2(y, x)
		off := func(count float64) float64 { return (wrap(a*count/(2*math.Pi)+0.5, 1) - 0.5) * 2 * math.Pi / count * r }
		switch long, short := off(12), off(24); {
		case r > 60 && r < 72:
			if math.Hypot(short, r-66) < 2.4 {
				return px.Fire[4]
			}
			return px.Brass.Step([]int{3, 2, 1, 1, 1, 1, 1, 1, 1, 2, 2, 0}[int(r-60)])
		case r >= 72 && math.Abs(long) < (97-r)*0.3, r >= 72 && math.Abs(short) < (85-r)*0.3:
			return px.Brass.Step(1 + int(0.5+math.Copysign(0.5, short)) + int(r-72)/15)
		case r > 30 && r < 35:
			return px.Brass.Step(3 - int(r-30)*3/4)
		case r > 30 && r < 61 && math.Abs(long-5*math.Sin((r-30)/5)) < 2.2:
			return px.Fire.Step(4 - int(r-30)/9)
		}
		return px.Clear
	}).Outlined(px.Ink)
}

// heartSheet is the captive star that drives the machine.
func heartSheet() px.Sheet {
	boil := px.Noise{Seed: 43, Period: 14}
	draw := func(t float64, ramp px.Ramp) *px.Canvas {
		return px.Plot(60, 60, func(x, y float64) px.Color {
			r, around := math.Hypot(x, y), math.Atan2(y, x)*7/math.Pi
			sin, cos := math.Sincos(2 * math.Pi * t)
			switch flare := 18 + 13*math.Pow(boil.Smooth(around+r/9+0.6*cos, 3+sin), 1.5); {
			case math.Hypot(x/2.6, y/10) < 1:
				return px.Ink
			case r < 17:
				return ramp.At(1.15 - r*r/620 - 0.3*boil.Smooth(x/3+cos+7, y/3+sin+20))
			case r < flare:
				return ramp.At(0.75 - 0.55*(r-17)/(flare-17))
			}
			return px.Clear
		}).Outlined(px.Ink)
	}
	return append(enemySheet(3, 90, func(t float64) *px.Canvas { return draw(t, px.Fire[1:]) }),
		px.Clip{Name: "warn", Millis: 50, Frames: px.Frames(2, func(t float64) *px.Canvas { return draw(t, px.Orchid) })})
}

// fist is a gauntlet with its knuckles to the left.
func fist(heat float64) *px.Canvas {
	m := px.NewModel(68, 48)
	m.Add(px.Poly(10, -12, 30, -20, 32, 20, 10, 12), px.Brass, 6).Groove(px.Box(22, -18, 23, 18).Repeat(2, 4, 0))
	m.Add(px.Poly(-16, -19, 4, -19, 16, -11, 16, 11, 4, 17, -16, 17), ivory, 8)
	for i := range 4 {
		y := -14 + 9*float64(i)
		m.Add(px.Poly(-22, y-3, -33+math.Abs(y)/5, y, -22, y+3), px.Brass[1:], 1.5).Add(px.Rod(-21, y, -9, y, 4.6), ivory, 4).Shade(px.Box(-16, y-4, -15, y+4), -2)
	}
	m.Add(px.Path(4, 8, 12, -2, 18, -13, 17), ivory, 4).Add(px.Disc(4, -3, 7.5), px.Ash[:3], 1.5)
	if heat == 0 {
		return m.Glow(px.Disc(4, -3, 5.5), px.Venom, 4).Render()
	}
	return m.Glow(px.Disc(4, -3, 3+6*heat), px.Orchid[1:], 4).Paint(px.Box(-34, -20, -25, 20), px.Orchid[2:]).Render()
}

func vertebra(float64) *px.Canvas {
	m := px.NewModel(22, 26).Add(px.Box(-10, -3, 10, 3), px.Ash, 3).Add(px.Poly(-4, 0, 3, -12, 4, 0).Mirror(), px.Brass, 1.5)
	return m.Add(px.Oval(0, 0, 6, 7.5), verdigris, 5).Glow(px.Oval(0, 0, 1.5, 3), px.Fire[3:], 1.5).Render()
}

// satellite is a shard of the crown, which circles the bare heart.
func satellite(t float64) *px.Canvas {
	m := px.NewModel(28, 28).Add(px.Poly(0, -4, 13, 0, 0, 4).Ring(4), px.Brass, 2).Add(px.Poly(0, -5, 10, 0, 0, 5).Ring(4).Turn(math.Pi/4), ivory, 3)
	return m.Glow(px.Disc(0, 0, 4), px.Venom, 3+3*t).Render()
}

// corona is the fire that the heart lets loose once its mask is off. It keeps to reds, behind which shots still show.
func corona(t float64) *px.Canvas {
	tongues := px.Noise{Seed: 47, Period: 22}
	return px.Plot(232, 232, func(x, y float64) px.Color {
		r := math.Hypot(x, y)
		around := math.Atan2(y, x)*11/math.Pi + 0.35*math.Sin(r/9-2*math.Pi*t)
		// Two layers of noise, a round apart, fade into each other so that the flames stream outwards without a jump.
		flow := (1-t)*tongues.Cloud(around, r/30-t+9, 2) + t*tongues.Cloud(around, r/30-t+10, 2)
		heat := 1.02 - r/112 + (flow-0.55)*min(r/50, 1.2)
		if heat < 0.14 || r > 115 {
			return px.Clear
		} else if r < 33 {
			return px.Forge[1] // the heart shows against this
		}
		return px.Fire[1:6].At(heat - 0.12)
	})
}

// lungeSheet marks the way that a fist is about to go, and is blank at other times.
func lungeSheet() px.Sheet {
	return hazardSheet(func(t, power float64) *px.Canvas {
		return px.Plot(200, 64, func(x, y float64) px.Color {
			across := math.Abs(y + x/11)
			if power != 0.5 || across > 19 || wrap(x-across*0.7+12*t, 24) > 2.5 {
				return px.Clear
			}
			return px.Orchid[2+int(2*t)]
		})
	})
}
