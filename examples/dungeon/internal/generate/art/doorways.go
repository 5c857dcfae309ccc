package art

import px "github.com/sortie/sortie/internal/media/pixel"

// doorway returns the frame of a gap two cells wide, with what shuts it behind it. Its sill is 8 pixels below the middle.
func doorway(leaves *px.Model) *px.Canvas {
	frame := px.NewModel(40, 64).Add(paired(px.Box(14, -20, 19, 8)), slate[2:], 1.5)
	frame.Groove(paired(px.Box(14, -12, 19, -11).Repeat(3, 0, 6)))
	frame.Add(px.Box(-19, -25, 19, -18), slate[3:], 1.5).Groove(paired(px.Box(10, -25, 11, -18)))
	frame.Add(px.Poly(-5, -27, 5, -27, 3.5, -16, -3.5, -16), slate[4:], 1.5).Add(px.Poly(0, -25, 3, -21.5, 0, -18, -3, -21.5), gold[1:], 2)
	return leaves.Render().Paste(frame.Render(), 0, 0)
}

// gate is a portcullis, raised by some share.
func gate(open float64) *px.Canvas {
	place := func(s px.Shape) px.Shape {
		return s.Move(0, -float64(round(22*open))).Within(px.Box(-15, -20, 15, 9))
	}
	m := px.NewModel(40, 64)
	m.Add(place(px.Poly(-11, -24, -9, -24, -9, 5, -10, 9, -11, 5).Repeat(5, 5, 0)), iron[1:], 1)
	m.Add(place(px.Box(-15, -12, 15, -10).Repeat(2, 0, 10)), iron[:6], 1)
	return doorway(m)
}

// door has two leaves, which slide apart by some share, and a lock.
func door(open float64) *px.Canvas {
	place := func(s px.Shape) px.Shape {
		return paired(s.Move(float64(round(13*open)), 0)).Within(px.Box(-15, -20, 15, 8))
	}
	m := px.NewModel(40, 64).Add(place(px.Box(0, -20, 16, 8)), wood, 1)
	m.Shade(place(px.Box(4, -20, 5, 8).Repeat(3, 4, 0)), -1)
	m.Add(place(px.Box(1, -14, 16, -11).Repeat(2, 0, 16)), iron[:6], 1)
	m.Add(place(px.Disc(0, -5, 6).Within(px.Box(-0.2, -20, 9, 9))), gold[1:], 2)
	m.Glow(place(px.Union(px.Disc(0, -6.5, 2), px.Box(0, -6, 1, -1)).Within(px.Box(0, -20, 9, 9))), px.Ramp{ink}, 1)
	return doorway(m)
}

// stairs go down, away from the viewer, into the dark.
func stairs() *px.Canvas {
	m := px.NewModel(36, 36).Add(px.Box(-17, -17, 17, 15), slate[4:], 1.5)
	m.Groove(paired(px.Box(12, -9, 17, -8).Repeat(3, 0, 8))).Groove(paired(px.Box(4, -17, 5, -12)))
	m.Glow(px.Box(-13, -13, 13, 15), slate[:1], 1)
	for i := range 5 {
		bottom, half := 16-5*float64(i), 13-float64(i)
		m.Glow(px.Box(-half, bottom-4, half, bottom), slate[7-i*3/2:][:1], 1)
		m.Glow(px.Box(-half, bottom-4, half, bottom-3), slate[8-i*3/2:][:1], 1)
	}
	return m.Render()
}
