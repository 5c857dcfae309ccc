package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// pickupSheet has a capsule for each gift, told apart by sign as well as by colour, and the drone that carries them.
func pickupSheet() px.Sheet {
	chevron := px.Path(0.9, -4, -3.5, -0.5, 0, -4, 3.5)
	gifts := []struct {
		name string
		ramp px.Ramp
		sign px.Shape
	}{
		{"wave", px.Fire[:5], px.Path(0.8, -5, 0, -3.5, -2.5, -1.5, -2.5, 1.5, 2.5, 3.5, 2.5, 5, 0).Mirror()},
		{"prism", px.Plasma[:4], px.Path(0.9, -5, 2.5, -2, -3, 2, 3, 5, -2.5)},
		{"crawler", px.Venom[:4], px.Path(0.9, -4.5, -3.5, -4.5, 2.5, 0.5, 2.5, 0.5, -1.5, 4.5, -1.5)},
		{"speed", px.Lagoon[3:], chevron.Repeat(2, 5, 0)},
		{"missiles", px.Crimson[:4], px.Union(px.Rod(-2, 0, 4, 0, 1.6), px.Poly(-5.5, -4, -1, -1, -4, 0).Mirror())},
		{"guard", px.Brass[:4], px.Union(px.Disc(0, 0, 5).Cut(px.Disc(0, 0, 3.6)), px.Disc(0, 0, 1.6))},
	}
	sheet := enemySheet(4, 70, carrier)
	for _, gift := range gifts {
		frames := px.Frames(8, func(t float64) *px.Canvas { return capsule(t, gift.ramp, gift.sign) })
		sheet = append(sheet, px.Clip{Name: gift.name, Millis: 70, Frames: frames})
	}
	return sheet
}

func capsule(t float64, ramp px.Ramp, sign px.Shape) *px.Canvas {
	hexagon := px.Poly(-10.4, 0, -5.6, -8.5, 5.6, -8.5, 10.4, 0, 5.6, 8.5, -5.6, 8.5)
	m := px.NewModel(31, 29)
	m.Add(hexagon, hullWhite, 1.5)
	m.Add(hexagon.Grow(-1.8), ramp, 4)
	m.Shade(px.Box(-2, -20, 2, 20).Move(44*t-14, 0).Turn(0.5), 1)
	m.Shade(sign.Move(0, 1), -2)
	m.Glow(sign, px.Ramp{px.White}, 1)
	// A halo that swells sets it apart from any backdrop.
	c := m.Render().Outlined(px.Plasma[2:].At(0.3 + 0.6*pulse(t)))
	for side := range 2 {
		sin, cos := math.Sincos(math.Pi * (t + float64(side)))
		c.Stamp(star(5, 2.2, px.Fire[5:]), 15+int(math.Round(13*cos)), 14+int(math.Round(12*sin)))
	}
	return c
}

// carrier is a freight drone, with a cradle in its middle for the capsule.
func carrier(t float64) *px.Canvas {
	m := px.NewModel(46, 34)
	m.Glow(px.Oval(17, -8, 3.5+2*pulse(t), 2).Mirror(), px.Fire, 1.8)
	m.Add(px.Rod(7, -8, 13, -8, 3).Mirror(), gunmetal, 3)
	m.Add(px.Poly(-2, -11, 5, -15.5, 10, -15.5, 8, -9).Mirror(), px.Ash[1:], 1.2)
	hull := px.Poly(-19, 1, -16, -6, -8, -12, 6, -12, 13, -5, 13, 5, 6, 12, -8, 12, -16, 8)
	m.Add(hull, px.Brass, 3.5)
	m.Paint(px.Poly(0, -14, 2, -14, 0, -8, -2, -8).Repeat(3, 4.5, 0).Move(-5, 0).Mirror().Within(hull), px.Ash[:3])
	m.Add(px.Disc(0, 0, 8.5), px.Ash[:2], 1)
	m.Add(px.Oval(-14.5, 0, 3.6, 3), px.Ash[:2], 1)
	m.Glow(px.Oval(-15, 0, 2.4, 1.7), px.Plasma[2:], 1+pulse(t))
	return m.Render()
}
