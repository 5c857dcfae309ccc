package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// yardSheets returns the machines that only the shipyard has.
func yardSheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"swift":   {loop("idle", 2, 50, swift), hit(swift(0))},
		"strider": {loop("idle", 6, 90, strider), hit(strider(0))},
		"welder": {
			loop("idle", 2, 60, func(t float64) *px.Canvas { return welder(t, 0) }),
			loop("aim", 2, 50, func(t float64) *px.Canvas { return welder(t, 1) }), hit(welder(0, 0)),
		},
		"cargo":   {px.Still("idle", cargo()), hit(cargo())},
		"breaker": {loop("idle", 3, 70, breakerHub), hit(breakerHub(0))},
		"blade":   {loop("idle", 3, 30, sawBlade)},
		"boom":    {px.Still("idle", boom())},
		"jaw":     {loop("idle", 2, 180, wardenJaw), hit(wardenJaw(0))},
		"eye":     eyeSheet(),
	}
}

// stripes is the slanted bars that warn of moving machinery.
func stripes(x, y float64) float64 { return math.Abs(math.Mod(x+y+800, 8)-4) - 2 }

// swift is the interceptor that flies in curves, seen from above so that it can turn.
func swift(t float64) *px.Canvas {
	m := px.NewModel(32, 24)
	m.Glow(px.Oval(10, 0, 3+2.5*pulse(t), 2.2), px.Fire[1:], 1.8)
	m.Add(px.Poly(-6, -2, 5, -10.5, 11, -10.5, 6, -5, 7, -1).Mirror(), px.Brass[1:], 1.6)
	m.Paint(px.Box(0, -12, 12, -8).Mirror(), px.Crimson[1:])
	m.Add(px.Rod(-5, -6, 3, -6, 1.1).Mirror(), px.Steel[2:], 1)
	m.Add(px.Poly(-14, 0, -4, -3.6, 8, -3, 8, 3, -4, 3.6), px.Steel[1:], 3)
	m.Groove(px.Box(4, -3, 5, 3))
	m.Glow(px.Oval(-3, 0, 3.6, 1.6), px.Crimson[2:], 1.4)
	return m.Render()
}

// strider is the two-legged dock guard.
func strider(t float64) *px.Canvas {
	m := px.NewModel(40, 40)
	bob := math.Round(-pulse(2 * t))
	leg := func(phase float64, ramp px.Ramp) {
		sin, cos := math.Sincos(2 * math.Pi * phase)
		footX, footY := 2-7*sin, 16-3.5*max(cos, 0)
		kneeX, kneeY := footX/2+9, footY/2-1
		m.Add(px.Rod(kneeX, kneeY, footX, footY, 1.6), ramp, 1.6)
		m.Add(px.Rod(2, bob, kneeX, kneeY, 2.8), ramp, 2.6)
		m.Add(px.Disc(kneeX, kneeY, 2.2), px.Brass[:len(ramp)], 2)
		m.Add(px.Poly(-7, 2.5, -3, -1, 3, -1, 4, 2.5).Move(footX, footY), ramp, 1.4)
	}
	leg(t+0.5, px.Steel[:4])
	m.Add(px.Rod(9, -12, 12, -18, 0.6).Move(0, bob), px.Steel[2:], 1)
	m.Add(px.Rod(-2, -11, -15, -16, 1.9).Move(0, bob), px.Steel[:6], 1.8)
	m.Add(px.Disc(-15, -16, 2.4).Move(0, bob), px.Brass, 2)
	m.Add(px.Poly(-13, -4, -9, -11, 2, -14, 11, -11, 13, -4, 7, 1, -8, 1).Move(0, bob), px.Brass[1:], 4.5)
	m.Paint(px.Shape(stripes).Within(px.Box(3, -15, 14, -6)).Move(0, bob), px.Ash[:4])
	m.Add(px.Poly(-13, -7.5, -2, -8, -3, -3, -13, -2.5).Move(0, bob), px.Ash[:1], 1)
	m.Glow(px.Rod(-10.5, -5.2, -5, -5.6, 1.3).Move(0, bob), px.Crimson[2:], 1.2)
	leg(t, px.Steel[:6])
	return m.Render()
}

// welder is the torch drone that lines up with the ship. Its tongs part as it takes aim.
func welder(t, open float64) *px.Canvas {
	m := px.NewModel(48, 34)
	m.Glow(px.Oval(17, 0, 3.5+2.5*pulse(t), 3), px.Fire, 2.4)
	m.Add(px.Rod(3, -10, 13, -10, 3.6).Mirror(), px.Venom, 3.4)
	m.Paint(px.Box(7, -15, 9, 15), px.Steel)
	m.Add(px.Box(-17, -1.6, 0, 1.6), px.Brass, 1.6)
	m.Add(px.Poly(0, -3, -4, -9, -14, -8, -21, -2.5, -13, -4.5).Turn(0.28*open).Mirror(), px.Steel[1:], 1.6)
	m.Add(px.Poly(-8, -4, -3, -8, 9, -7, 16, -3, 16, 3, 9, 7, -3, 8, -8, 4), px.Steel[:6], 5)
	m.Groove(px.Box(8, -4, 9, 4).Repeat(3, 2, 0))
	m.Add(px.Disc(0, 0, 4.6), px.Ash[:2], 1)
	m.Glow(px.Disc(0, 0, 3.4), px.Fire[1:5+2*int(open)], 2.6)
	if open > 0 {
		m.Glow(px.Oval(-18, 0, 3+pulse(t), 2+pulse(t)), px.Orchid[2:], 2)
	}
	return m.Render()
}

// cargo is a drifting container. They come in rows, for the beam to go through.
func cargo() *px.Canvas {
	m := px.NewModel(32, 26)
	m.Add(px.Box(-13, -9, 13, 9), px.Fire[:5], 3)
	m.Shade(px.Box(-9, -7, -8, 7).Repeat(6, 3.4, 0), -1)
	m.Add(px.Poly(-15, -9, -13, -11, -10, -11, -10, 11, -13, 11, -15, 9).Ring(2), px.Steel[:6], 1.6)
	m.Groove(px.Box(-13, -7, -12, -6).Repeat(2, 0, 13).Ring(2))
	m.Add(px.Poly(-6, 0, 0, -6, 6, 0, 0, 6), px.Brass[2:], 1)
	m.Add(px.Union(px.Box(-1, -3, 1, 1), px.Box(-1, 2, 1, 3)), px.Ash[:1], 1)
	return m.Render()
}

// breakerHub is the motor of the wheel of saws.
func breakerHub(t float64) *px.Canvas {
	m := px.NewModel(64, 64)
	m.Add(px.Union(px.Disc(0, 0, 26), px.Poly(24, -4.5, 30.5, -2.5, 30.5, 2.5, 24, 4.5).Ring(12)).Turn(t*math.Pi/6), px.Steel[:6], 2.5)
	rim := px.Disc(0, 0, 23).Cut(px.Disc(0, 0, 15))
	m.Add(rim, px.Brass[1:], 3).Paint(px.Shape(stripes).Within(rim), px.Ash[:4])
	m.Add(px.Disc(0, 0, 15), px.Ash[:2], 1)
	m.Glow(px.Disc(0, 0, 11.5), px.Fire[1:], 7+3*pulse(t))
	m.Add(px.Poly(7, -1.5, 18, -4, 18, 4, 7, 1.5).Ring(3), px.Steel[:6], 2)
	return m.Render()
}

func sawBlade(t float64) *px.Canvas {
	turn := -t * 2 * math.Pi / 10
	m := px.NewModel(44, 44)
	m.Add(px.Union(px.Disc(0, 0, 15.5), px.Poly(14, -5, 20.5, -4.5, 14, 5).Ring(10)).Turn(turn), px.Steel[2:], 1.5)
	m.Paint(px.Disc(0, 0, 30).Cut(px.Disc(0, 0, 17)), px.Fire[2:])
	m.Shade(px.Poly(0, 0, -9, -15, -2, -16).Ring(2), 2).Shade(px.Poly(0, 0, 15, -8, 16, 0).Ring(2), -1)
	m.Shade(px.Disc(0, 0, 12.5).Cut(px.Disc(0, 0, 11.5)), -1)
	m.Add(px.Disc(0, 0, 7.5), px.Crimson, 5).Add(px.Disc(0, 0, 2.8), px.Brass[1:], 2)
	return m.Render()
}

// boom is an arm of the wheel. It is dim, as scenery is, because only the saw at its end can be hit.
func boom() *px.Canvas {
	m := px.NewModel(84, 20)
	m.Add(px.Path(1, -38, -6, -28, 6, -18, -5, -8, 5, 2, -4, 12, 4, 22, -3, 32, 3), px.Steel[:3], 1)
	m.Add(px.Rod(-40, -7, 40, -3, 1.6).Mirror(), px.Steel[:4], 1.6)
	return m.Render()
}
