package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// wardenHull is the body of the shipyard's guardian. Its eye and jaws are sprites of their own.
// Without its plates, the furnace inside shows.
func wardenHull(t float64, plated bool) *px.Canvas {
	m := px.NewModel(136, 124)
	m.Glow(px.Union(px.Oval(52, -22, 10+4*pulse(t), 5).Mirror(), px.Oval(55, 0, 8+4*pulse(t+0.5), 6)), px.Fire, 4.5)
	m.Add(px.Poly(8, -38, 40, -60, 56, -60, 44, -48, 36, -26).Mirror(), px.Steel[:6], 2)
	m.Paint(px.Poly(36, -62, 60, -62, 60, -52, 26, -52).Mirror(), px.Crimson)
	m.Add(px.Union(px.Box(28, -29, 52, -15).Mirror(), px.Box(30, -8, 55, 8)), gunmetal, 7)
	m.Groove(px.Box(44, -30, 45, 30).Repeat(3, 3, 0))
	m.Add(px.Oval(2, 0, 42, 40), px.Ash, 14)
	for i := range 5 {
		x := float64(i) * 8
		m.Add(px.Path(2.4, x-4, -24, x+2, -10, x+2, 10, x-4, 24), px.Steel[:6], 2.4)
	}
	m.Add(px.Rod(-10, -7, 38, -7, 2).Mirror(), px.Brass, 2)
	m.Add(px.Rod(-10, 0, 36, 0, 4), px.Ash[:3], 2)
	for i := range 5 {
		m.Glow(px.Oval(float64(i)*8, 0, 3.2, 2.4), px.Venom, 1.6+2.5*pulse(t+float64(i)/4))
	}
	if plated {
		wardenPlates(m)
	} else {
		wardenWounds(m, t)
	}
	m.Add(px.Poly(-18, -3.5, -27, 0, -18, 3.5).Ring(12).Turn(math.Pi/12).Move(-24, 0), px.Steel[:6], 2)
	m.Add(px.Disc(-24, 0, 21).Cut(px.Disc(-24, 0, 14)), px.Brass, 3.5)
	m.Groove(px.Disc(17.5, 0, 0.9).Ring(12).Move(-24, 0))
	m.Add(px.Disc(-24, 0, 14.5), px.Ash[:1], 1)
	return m.Render()
}

func wardenPlates(m *px.Model) {
	for _, plate := range []px.Shape{
		px.Poly(12, -42, 30, -36, 43, -24, 38, -15, 14, -19),
		px.Poly(-12, -46, 10, -47, 24, -38, 20, -17, -6, -18),
		px.Poly(-46, -22, -34, -38, -14, -48, -2, -42, 1, -19, -12, -16, -28, -22),
	} {
		m.Add(plate.Mirror(), px.Crimson, 6)
	}
	m.Paint(px.Path(1.6, -40, -26, -27, -27, -11, -21, -2, -23).Mirror(), px.Brass)
	m.Groove(px.Box(6, -36, 16, -35).Repeat(4, 0, 3).Mirror())
	m.Groove(px.Path(0.55, -26, -41, -19, -33, -4, -33).Mirror())
	m.Groove(px.Disc(28, -29, 1.3).Repeat(2, 6, 6).Mirror())
}

func wardenWounds(m *px.Model, t float64) {
	flames := px.Noise{Seed: 6, Period: 4}
	pit := px.Oval(4, -27, 27, 10).Turn(0.12).Mirror()
	m.Glow(func(x, y float64) float64 { return pit(x, y) + 7*(flames.Smooth(x/5-4*t, y/4+20)-0.5) }, px.Fire, 8)
	for i := range 5 {
		x := float64(i)*11 - 18
		top := -44 + math.Abs(x-2)*0.35
		m.Add(px.Path(1.9, x+3, top, x-1, top+10, x+1, -16).Mirror(), px.Steel[:5], 1.9)
	}
	m.Add(px.Poly(-46, -22, -36, -36, -31, -30, -27, -33, -24, -24, -18, -25, -14, -17, -28, -21), px.Crimson[:5], 3)
	m.Add(px.Poly(30, 36, 43, 24, 38, 15, 29, 17, 33, 23, 26, 27), px.Crimson[:5], 3)
	m.Add(px.Path(1, -30, 24, -38, 33, -35, 42, -41, 47), px.Brass, 1).Add(px.Path(1, 30, -30, 27, -42, 31, -48), px.Venom, 1)
}

// wardenJaw is the upper of two gun claws; the lower is its mirror image.
func wardenJaw(t float64) *px.Canvas {
	m := px.NewModel(80, 36)
	m.Add(px.Poly(-26, 2, -23, 13, -18, 2).Repeat(4, 9, -1), px.Steel[1:], 1.6)
	m.Add(px.Box(-36, -3, -10, 3), px.Steel[:6], 3)
	m.Glow(px.Oval(-36, 0, 2.4, 2.6), px.Fire, 1.5+2*pulse(t))
	m.Add(px.Rod(10, 0, 30, 4, 6), px.Ash, 5)
	m.Add(px.Poly(-32, -3, -20, -12, 6, -15, 22, -9, 24, 2, 12, 6, -4, 2, -22, 4), px.Crimson, 5)
	m.Paint(px.Poly(-19, -14, -15, -14, -21, 6, -25, 6).Repeat(2, 7, 0), px.Brass)
	m.Groove(px.Box(-2, -9, 0, -3).Repeat(3, 4, 0))
	m.Add(px.Disc(23, 1, 8), px.Steel[:6], 5)
	m.Glow(px.Disc(23, 1, 3), px.Venom, 2+2*pulse(t))
	return m.Render()
}

// eyeSheet is the Warden's weak point, which only takes damage while open.
func eyeSheet() px.Sheet {
	eye := func(iris px.Ramp, open, t float64) *px.Canvas {
		m := px.NewModel(32, 32)
		ball := px.Disc(0, 0, 14)
		m.Glow(ball, iris, 8+4*pulse(t))
		m.Shade(px.Rod(7, 0, 13, 0, 0.5).Ring(14), -1)
		m.Add(px.Oval(-2, 0, 2+pulse(t), 9), px.Ash[:1], 1)
		m.Glow(px.Disc(-6, -5, 1.8), px.Ramp{px.White}, 1)
		lids := px.NewModel(32, 32).Add(ball, px.Steel[:6], 11).Groove(px.Box(-8, -15, -7, 15).Repeat(3, 7, 0)).Bare()
		gap := px.Oval(0, 0, 16, 0.9+15*open)
		return m.Bare().Fill(func(x, y int) px.Color {
			switch distance := gap(float64(x)-15.5, float64(y)-15.5); {
			case distance < 0 || lids.At(x, y) == px.Clear:
				return px.Clear
			case distance < 1:
				return px.Ink
			}
			return lids.At(x, y)
		}).Outlined(px.Ink)
	}
	stare := func(name string, iris px.Ramp, millis int) px.Clip {
		return loop(name, 3, millis, func(t float64) *px.Canvas { return eye(iris, 1, t) })
	}
	return px.Sheet{
		stare("idle", px.Venom, 140), stare("rage", px.Fire, 70), hit(eye(px.Venom, 1, 0)),
		loop("aim", 2, 50, func(t float64) *px.Canvas { return eye(px.Orchid[1:], 0.22+0.2*t, t) }),
		{Name: "open", Millis: 80, Once: true, Frames: px.Frames(4, func(t float64) *px.Canvas { return eye(px.Venom, t+0.1, 0) })},
		{Name: "shut", Millis: 50, Once: true, Frames: px.Frames(4, func(t float64) *px.Canvas { return eye(px.Venom, 0.75-t, 0) })},
	}
}
