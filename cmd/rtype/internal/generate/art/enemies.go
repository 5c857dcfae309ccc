package art

import (
	"fmt"
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

var gunmetal = px.Steel[:5]

// skimmer is the light fighter that flies in formation, beating its scythe wings.
func skimmer(t float64) *px.Canvas {
	span := 6.5 + 5.5*pulse(t)
	m := px.NewModel(32, 28)
	m.Glow(px.Oval(10, 0, 3.5+1.5*pulse(2*t), 2.2), px.Fire, 1.8)
	wings := px.Poly(7, -1, 9, -span*0.6, 4, -span, -4, -span-0.5, -13, -span*0.62, -3, -span*0.62, 0, -1).Mirror()
	m.Add(wings, px.Crimson, 1.8)
	m.Paint(px.Box(-15, -14, -6, 14), px.Steel[1:])
	m.Add(px.Box(4, -3, 9, 3), gunmetal, 2.5)
	m.Add(px.Poly(-12, 0, -6, -4, 2, -4.5, 6, -2, 6, 2, 2, 4.5, -6, 4), px.Crimson, 4)
	m.Groove(px.Box(1, -4, 2, 4))
	m.Add(px.Oval(-5, 0, 4, 2.8), px.Ash[:2], 1)
	m.Glow(px.Oval(-5, 0, 3, 1.9), px.Venom[1:], 1.6)
	return m.Render()
}

// urchin is the spiked mine that stops, glares and fires.
func urchin(t float64) *px.Canvas {
	turn := -t * 2 * math.Pi / 6
	m := px.NewModel(34, 34)
	m.Add(px.Poly(7, -3.4, 16, 0, 7, 3.4).Ring(6).Turn(turn), px.Steel, 2)
	m.Add(px.Disc(0, 0, 10.4), px.Brass, 8)
	m.Shade(px.Rod(6, 0, 10, 2, 0.55).Ring(6).Turn(turn+0.4), -2)
	m.Add(px.Disc(0, 0, 5.8), px.Ash[:3], 1.5)
	m.Glow(px.Disc(0, 0, 4.4), px.Crimson[1:], 3.4+1.6*pulse(t))
	m.Add(px.Oval(-1, 0, 1.2, 3), px.Ash[:1], 1)
	m.Glow(px.Box(-3, -3, -2, -2), px.Ramp{px.White}, 1)
	return m.Render()
}

// bulwark is the armoured gunship that only a beam stops quickly.
func bulwark(t float64) *px.Canvas {
	m := px.NewModel(72, 48)
	m.Glow(px.Oval(26, -8, 6+3*pulse(t), 3).Mirror(), px.Fire, 2.6)
	m.Add(px.Poly(4, -12, 15, -22, 22, -22, 19, -10).Mirror(), px.Crimson[:5], 1.4)
	m.Add(px.Box(14, -12, 26, -4).Mirror(), gunmetal, 4)
	m.Groove(px.Box(21, -12, 22, 12).Repeat(2, 2, 0))
	m.Add(px.Box(-31, 7, -8, 11), px.Steel[:6], 2)
	m.Add(px.Box(-33, 6, -28, 12), gunmetal, 2)
	m.Add(px.Rod(-16, 0, 14, 0, 9), px.Ash, 6)
	m.Add(px.Rod(-12, 2.5, 14, 2.5, 1.5), px.Brass, 1.5)
	m.Add(px.Box(-6, -2, -3, 7).Repeat(4, 6, 0), gunmetal, 1.5)
	m.Add(px.Poly(-20, 6, 16, 7, 19, 11, 11, 18, -8, 18, -17, 13), px.Venom, 3.5)
	m.Groove(px.Box(-5, 11, -3, 15).Repeat(4, 4, 0))
	m.Add(px.Poly(-30, -3, -22, -11, -8, -17, 10, -17, 19, -11, 17, -3, -8, -1, -14, -4), px.Venom, 5)
	m.Paint(px.Poly(3, -18, 8, -18, 3, 0, -2, 0), px.Brass)
	m.Groove(px.Path(0.55, -9, -16, -12, -9, -8, -2))
	m.Groove(px.Box(9, -12, 15, -11).Repeat(3, 0, 3))
	m.Shade(px.Box(-7, -11, -6, -10).Repeat(2, 0, 5), 3)
	m.Glow(px.Poly(-26, -2, -14, -3, -11, 1, -21, 3.5), px.Fire[1:], 2+pulse(t))
	return m.Render()
}

// turretAims is the number of barrel positions, from left through up to right.
const turretAims = 9

func turretSheet() px.Sheet {
	var sheet px.Sheet
	for i := range turretAims {
		aim := math.Pi * float64(i) / (turretAims - 1)
		m := px.NewModel(34, 32)
		m.Add(px.Box(-14, -2, 0, 2).Turn(aim).Move(0, 2), px.Steel, 2)
		m.Add(px.Box(-15, -2.8, -11.5, 2.8).Turn(aim).Move(0, 2), px.Brass, 1.5)
		m.Add(px.Disc(0, 3, 8.4).Within(px.Box(-9, -9, 9, 12)), px.Crimson, 6)
		m.Add(px.Disc(0, 1, 3.6), px.Ash[:2], 1)
		m.Glow(px.Disc(0, 1, 2.6), px.Venom[1:], 2)
		m.Add(px.Poly(-9, 6, 9, 6, 13, 12, -13, 12), px.Steel[:6], 1.5)
		m.Groove(px.Box(-6, 8, -4, 10).Repeat(3, 5, 0))
		sheet = append(sheet, withFlash(px.Still(fmt.Sprintf("aim%c", 'A'+i), m.Render()), fmt.Sprintf("hit%c", 'A'+i))...)
	}
	return sheet
}
