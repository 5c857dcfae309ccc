package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Icon draws the game's icon: the ship across an ember sun. Its
// shapes are few and large, so that it can be told at 16 pixels.
func Icon() *px.Canvas {
	const side = 64
	icon := px.Plot(side, side, func(x, y float64) px.Color {
		switch edge := roundedSquare(x, y, 30, 12); {
		case edge > 0:
			return px.Clear
		case edge > -1:
			return px.Night[4]
		}
		column, row := int(x+side/2), int(y+side/2)
		fromSun := math.Hypot(x-2, y+1)
		if fromSun < 23 {
			return px.Fire[1:6].Dither(0.5-(y+x/3)/42, column, row)
		}
		return px.Night[1:7].Dither(1-(fromSun-23)/13, column, row)
	})
	return icon.Stamp(iconShip(side), side/2, side/2)
}

// roundedSquare returns the distance from a point to a square about the origin: negative inside.
func roundedSquare(x, y, half, radius float64) float64 {
	return math.Hypot(max(math.Abs(x)-half+radius, 0), max(math.Abs(y)-half+radius, 0)) - radius
}

// iconShip draws the player's fighter larger than in play, and climbing.
func iconShip(side int) *px.Canvas {
	const scale, climb = 1.3, -0.5
	place := func(s px.Shape) px.Shape {
		larger := px.Shape(func(x, y float64) float64 { return scale * s(x/scale, y/scale) })
		return larger.Turn(climb).Move(3, -2)
	}
	m := px.NewModel(side, side)
	m.Glow(place(px.Poly(-15, -3, -15, 3, -20, 2.5, -26, 0, -20, -2.5)), px.Plasma[2:], 3)
	m.Add(place(px.Poly(-14, -11, -10, -11, 0, -2, -11, -1)), px.Plasma[:5], 1.6)
	m.Add(place(px.Box(0, 3.5, 14, 6)), px.Steel[1:], 1.5)
	m.Add(place(px.Box(-17, -3, -11, 3)), px.Ash, 3)
	m.Add(place(px.Poly(-13, -4, -4, -5, 5, -3, 13, -2, 20.5, 1, 18, 2, 10, 4, -2, 5, -13, 4)), hullWhite, 3)
	m.Paint(place(px.Box(14, -3, 22, 3)), px.Plasma[1:])
	m.Add(place(px.Oval(4, -2.8, 6, 2.7)), px.Fire[1:], 3)
	m.Add(place(px.Poly(-9, 0.5, 3, 1, -6, 10, -13, 10)), px.Plasma[:5], 1.8)
	m.Add(place(px.Rod(-13, 9.5, -3, 9.5, 1.5)), hullWhite, 1.8)
	return m.Render()
}
