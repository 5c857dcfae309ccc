package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// menuSheet is the furniture of the menus. What stretches is three equal parts
// across, reaches every edge, and has a middle that is the same all along.
func menuSheet() px.Sheet {
	return px.Sheet{
		px.Still("frame", menuFrame()),
		px.Still("plate", menuPlate()),
		px.Still("bar", menuBar(px.Fire[:5])),
		px.Still("tab", menuBar(px.Plasma[:4])),
		px.Still("well", menuWell()),
		px.Still("key", keyCap(2, px.Steel)),
		px.Still("chosen", keyCap(2, px.Fire)),
		px.Still("button", keyCap(5, px.Plasma)),
		px.Still("off", lever(-1, px.Night[:2], px.Steel[1:5])),
		px.Still("on", lever(1, px.Plasma[1:4], px.Steel[3:])),
		px.Still("monitor", monitor()),
		px.Still("ledge", ledge()),
		{Name: "cursor", Millis: 70, Frames: px.Frames(6, menuCursor)},
		{Name: "badge", Millis: 100, Frames: []*px.Canvas{badge(1, px.Venom), badge(2, px.Plasma), badge(3, px.Crimson)}},
		{Name: "medal", Millis: 100, Frames: []*px.Canvas{medal(px.Fire[2:]), medal(px.Steel[2:]), medal(px.Brass[:5])}},
	}
}

// chamfered is a box about the middle with its corners cut off.
func chamfered(halfWidth, halfHeight, cut float64) px.Shape {
	w, h := halfWidth, halfHeight
	return px.Poly(-w+cut, -h, w-cut, -h, w, -h+cut, w, h-cut, w-cut, h, -w+cut, h, -w, h-cut, -w, -h+cut)
}

func menuFrame() *px.Canvas {
	m := px.NewModel(48, 48)
	m.Add(chamfered(22, 22, 5).Cut(chamfered(19, 19, 4)), px.Steel[:6], 1.5)
	corner := px.Poly(-23, -10, -23, -18, -18, -23, -10, -23, -10, -21, -13, -18, -15, -18, -18, -15, -18, -13, -21, -10)
	m.Add(corner.Ring(4), px.Brass, 1.4)
	m.Glow(px.Disc(-18.5, -18.5, 1.2).Ring(4), px.Plasma[3:], 1)
	return m.Render()
}

func menuPlate() *px.Canvas {
	m := px.NewModel(96, 26)
	m.Add(px.Poly(-40, -6, 40, -6, 47.6, 0, 40, 6, -40, 6, -47.6, 0), px.Brass, 1.5)
	m.Groove(px.Union(px.Box(-39, -3, -38, 3), px.Box(-36, -3, -35, 3), px.Box(35, -3, 36, 3), px.Box(38, -3, 39, 3)))
	m.Add(chamfered(32, 12, 6), px.Steel[:6], 1.5)
	m.Add(chamfered(30, 10, 5), px.Night[2:3], 1)
	return m.Render()
}

// menuBar lies behind the chosen line: lit along its edges, and darkest behind the text.
func menuBar(ramp px.Ramp) *px.Canvas {
	const width, height = 48, 13
	return px.NewCanvas(width, height).Fill(func(x, y int) px.Color {
		along, top := x-(height-1-y)/2, len(ramp)-1
		switch end := min(along, width-1-height/2-along); {
		case end < 0 || end == 2:
			return px.Clear
		case end < 2:
			return ramp[top]
		case y == 0:
			return ramp[top-1]
		case y == height-1:
			return ramp[top-2]
		case y < 6:
			return ramp[1]
		}
		return ramp[0]
	})
}

// menuWell is a sunken tray for a picture or a value.
func menuWell() *px.Canvas {
	shape := chamfered(6, 6, 1.5)
	return px.Plot(12, 12, func(x, y float64) px.Color {
		switch {
		case shape(x, y) >= 0:
			return px.Clear
		case shape(x, y+1) >= 0 || shape(x+1, y) >= 0:
			return px.Steel[2]
		case shape(x, y-1) >= 0 || shape(x-1, y) >= 0:
			return px.Steel[1]
		}
		return px.Night[1]
	})
}

func keyCap(round float64, ramp px.Ramp) *px.Canvas {
	face := px.Box(-8+round, -6.5+round, 8-round, 4.5-round).Grow(round)
	return px.Plot(18, 15, func(x, y float64) px.Color {
		switch {
		case face(x, y) < 0 && face(x, y-1) >= 0:
			return ramp[3]
		case face(x, y) < 0 && face(x, y) > -1:
			return ramp[2]
		case face(x, y) < 0:
			return ramp[1]
		case face(x, y-2) < 0:
			return ramp[0]
		}
		return px.Clear
	}).Outlined(px.Ink)
}

// lever is a switch whose knob is at one side, -1 or 1, of a slot.
func lever(side float64, slot, knob px.Ramp) *px.Canvas {
	m := px.NewModel(28, 11).Add(px.Rod(-8, 0, 8, 0, 4.4), px.Steel[:3], 1)
	m.Glow(px.Rod(-8, 0, 8, 0, 3), slot, 3)
	return m.Add(px.Disc(8*side, 0, 4.4), knob, 3).Render()
}

// monitor is a cabinet on a stand. Its tube, of 96 by 72 pixels, is left clear, 8 above the middle.
func monitor() *px.Canvas {
	m := px.NewModel(116, 112)
	m.Add(px.Poly(-16, 40, 16, 40, 22, 51, -22, 51), px.Steel[:3], 2).Add(px.Rod(-32, 52, 32, 52, 2.6), px.Steel[:5], 2)
	tube := chamfered(48, 36, 4).Move(0, -8)
	m.Add(chamfered(56, 48, 6).Move(0, -4).Cut(tube), px.Steel[:5], 2.5)
	m.Groove(px.Box(-46, 33, -45, 39).Repeat(9, 3, 0))
	m.Add(px.Disc(28, 36, 3.6).Repeat(2, 13, 0), px.Brass, 3).Glow(px.Disc(14, 36, 1.7), px.Venom[3:], 1)
	return m.Render()
}

// ledge is a piece of wall, for the lesson about walls.
func ledge() *px.Canvas {
	m := px.NewModel(56, 20).Add(px.Poly(-27, 12, -19, -8, 19, -8, 27, 12), px.Ash, 2)
	m.Groove(px.Box(-12, -1, -11, 8).Repeat(4, 8, 0))
	m.Add(px.Box(-20, -9, 20, -4), px.Steel[:5], 1).Paint(px.Poly(-19, -9, -15, -9, -18, -4, -22, -4).Repeat(5, 9, 0), px.Brass[2:])
	return m.Render()
}

// menuCursor is the head of a lance, with a flame.
func menuCursor(t float64) *px.Canvas {
	m := px.NewModel(22, 11)
	flame := 8 + 2*math.Sin(2*math.Pi*t)
	m.Glow(px.Poly(-flame, 0, -1, -2.6, -1, 2.6), px.Plasma[2:], 1.5)
	m.Add(px.Poly(-3, -4.6, 10, 0, -3, 4.6, 0, 0), px.Fire[3:], 1.6)
	return m.Render()
}

// badge is a pilot's wings, with a feather and a chevron more for each rank.
func badge(rank int, ramp px.Ramp) *px.Canvas {
	m := px.NewModel(96, 52)
	for i := rank + 1; i >= 0; i-- {
		reach, top := float64(29+5*rank-7*i), float64(-13+6*i)
		for _, side := range []float64{-1, 1} {
			m.Add(px.Poly(side*8, top+3, side*(reach+2), top-5, side*(reach-3), top+3, side*8, top+11), px.Steel[1:], 2)
		}
	}
	shield := px.Poly(-14, -16, 0, -21, 14, -16, 14, 10, 0, 23, -14, 10)
	m.Add(shield, px.Brass, 2).Add(shield.Grow(-3), ramp[:4], 5)
	chevron := px.Poly(-8, 1, 0, -5, 8, 1, 8, 5.5, 0, -0.5, -8, 5.5)
	m.Add(chevron.Repeat(rank, 0, 7).Move(0, -3.5*float64(rank-1)), px.Fire[4:], 1)
	return m.Render()
}

func medal(ramp px.Ramp) *px.Canvas {
	point := px.Poly(-2.2, 0, 0, -6.2, 2.2, 0)
	return px.NewModel(15, 15).Add(point.Ring(5), ramp, 1.6).Render()
}
