package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// shipSheet draws a player's ship with its own colours of wing and canopy.
func shipSheet(wing, canopy px.Ramp) px.Sheet {
	var sheet px.Sheet
	for i, name := range []string{"climb", "rise", "level", "sink", "dive"} {
		bank := float64(i-2) / 2
		frames := px.Frames(4, func(t float64) *px.Canvas {
			return px.NewCanvas(64, 28).Stamp(exhaust(t, 17, 3.2), 9, 14).Stamp(ship(bank, wing, canopy), 32, 14)
		})
		sheet = append(sheet, px.Clip{Name: name, Millis: 40, Frames: frames})
	}
	return sheet
}

// ship draws the player's fighter, rolled from -1 (climbing) to 1 (diving).
func ship(bank float64, wing, canopy px.Ramp) *px.Canvas {
	near, far := 7+3*bank, math.Round(-8-1.5*bank)
	m := px.NewModel(40, 28)
	m.Add(px.Poly(-14, far-2, -10, far-2, -1, -2, -11, -1), wing, 1.2)
	m.Paint(px.Box(-16, far-3, 0, far-0.5), canopy[:5])
	m.Add(px.Poly(-12, 2, -2, 3, -8, 6-2*bank, -13, 7-2*bank), px.Steel[:4], 1)
	m.Add(px.Box(0, 4, 13, 6), px.Steel[1:], 1.2)
	m.Add(px.Box(-17, -3, -11, 3), px.Ash, 3)
	m.Add(px.Poly(-13, -4, -4, -5, 5, -3, 13, -2, 19.5, 1, 18, 2, 10, 4, -2, 5, -13, 4), hullWhite, 2.4)
	m.Paint(px.Box(14, -3, 21, 3), wing[1:])
	m.Shade(px.Box(-9, -3, -4, -2), -3)
	m.Add(px.Oval(4, -2.8+bank, 6, 2.7), canopy, 2.4)
	m.Shade(px.Box(1, -4+math.Round(bank), 4, -3+math.Round(bank)), 4)
	m.Add(px.Poly(-9, 0.5+bank, 3, 1+bank, -6, near+1, -13, near+1), wing, 1.4)
	m.Add(px.Rod(-13, near+0.5, -3, near+0.5, 1.5), hullWhite, 1.5)
	m.Paint(px.Box(-4, near-1, 0, near+2), canopy[:5])
	return m.Render()
}

// exhaust draws a jet that leaves the right edge and flickers leftwards.
func exhaust(t, length, radius float64) *px.Canvas {
	reach := length * (0.82 + 0.18*math.Cos(2*math.Pi*t)*math.Cos(4*math.Pi*t))
	return px.Plot(int(length)+1, 8, func(x, y float64) px.Color {
		along := (length/2 - x) / reach
		heat := 1 - along*along*0.9 - math.Abs(y)/radius + 0.13*math.Cos(along*14-2*math.Pi*t)
		if heat < 0.05 {
			return px.Clear
		}
		return px.Plasma[1:].At(heat * 1.2)
	})
}
