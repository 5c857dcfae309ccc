package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

var jelly = px.Ramp{0x14443c, 0x22804c, 0x44b848, 0x84e050, 0xc8f878, 0xf8ffd0}

func slimeSheet() px.Sheet {
	type bounce struct{ stretch, height float64 }
	frame := func(b bounce) *px.Canvas {
		width, height := 8.5/b.stretch, 11*b.stretch
		bottom := 2 - b.height
		blob := px.Oval(0, bottom-0.36*height, width, 0.66*height).Within(px.Box(-20, -30, 20, bottom))
		m := px.NewModel(32, 48).Add(blob, jelly, 6)
		m.Shade(blob.Grow(-1.2).Cut(blob.Move(-1, -3)), 1)
		m.Glow(px.Oval(-0.4*width, bottom-0.74*height, 1.8, 1.1), jelly[5:], 1)
		face := draw(nil, "wk..wk kk..kk kk..kk ..hh..")
		return grounded(m.Render().Stamp(face, 18, 24+round(bottom-0.42*height)), 9-b.height/2, 3.5)
	}
	return px.Sheet{
		poses("idle", 160, frame, bounce{1, 0}, bounce{0.92, 0}, bounce{1, 0}, bounce{1.08, 0}),
		poses("run", 85, frame, bounce{0.78, 0}, bounce{1.25, 1}, bounce{1.15, 5}, bounce{1, 6}, bounce{1.1, 3}, bounce{0.88, 0}),
	}
}

// miteSheet is the moth's young. It has a bright back and eyes, so that a crowd of them reads in the dark.
func miteSheet() px.Sheet {
	frame := func(step float64) *px.Canvas {
		legs := newFigure()
		for i, hip := range []float64{-2, 0, 2} {
			swing := wave(step/4 + float64(i)/2 + 0.125)
			foot := 3*hip + 1.4*swing
			legs.fill(px.Path(0.55, hip, -3, 2.4*hip+swing/2, -4+math.Abs(swing), foot, 0.5), gloam[4])
		}
		body := newFigure()
		body.put(draw(gloam, `
			..vVv.....
			.vVwVvq...
			qvqVqv232.
			qqvqvqY2Y2
			.1qqq1F1F1
			.......B.B`), 0, -1-int(step)%2)
		legs.Canvas = legs.Outlined(ink)
		legs.over(body)
		return legs.finish(6)
	}
	return px.Sheet{poses("idle", 240, frame, 0, 2), poses("run", 70, frame, 0, 1, 2, 3)}
}

// rattle is one frame of a skeleton.
type rattle struct {
	stride      float64 // how far apart its feet are, from -1 to 1
	lean, sink  int
	hand, blade float64 // the angles of the arm and of the sword
	glares      bool
}

func skeletonSheet() px.Sheet {
	return px.Sheet{
		poses("idle", 300, skeleton, rattle{stride: 0.5, hand: 0.8, blade: -0.7}, rattle{stride: 0.5, sink: 1, hand: 0.8, blade: -0.6}),
		loop("run", 6, 95, func(t float64) *px.Canvas {
			return skeleton(rattle{stride: wave(t + 0.04), lean: 1, sink: -round(math.Abs(wave(t + 0.25))), hand: 0.7 - 0.4*wave(t), blade: -0.8 - 0.2*wave(t)})
		}),
		poses("windup", 70, skeleton,
			rattle{stride: 1, lean: -2, hand: -1.9, blade: -2.2, glares: true},
			rattle{stride: 1, lean: -2, sink: 1, hand: -2, blade: -2.35, glares: true}),
		{Name: "attack", Millis: 70, Once: true, Frames: []*px.Canvas{
			skeleton(rattle{stride: 1, lean: 2, hand: -0.6, blade: -0.7, glares: true}),
			skeleton(rattle{stride: 1.3, lean: 4, sink: 2, hand: 0.2, blade: 0.2, glares: true}),
			skeleton(rattle{stride: 1.3, lean: 3, sink: 2, hand: 0.7, blade: 0.6}),
		}},
	}
}

func skeleton(r rattle) *px.Canvas {
	body := newFigure()
	hip := float64(r.lean) / 2
	for _, side := range []float64{-1, 1} {
		foot := 4 * side * r.stride
		body.fill(px.Path(0.8, hip+side, -6, (hip+foot)/2+1, -3, foot, -0.5, foot+1.5, -0.5), bone[3+int(side+1)/2])
	}
	body.put(draw(gloam, `
		.iIjbBb.
		ijjJBBBb
		.bkkBkkn
		.bBBBBbn
		..kkbkk.
		.3uuyuu.
		.34332..
		.3.32...`), r.lean/2, r.sink-4)
	eyes := "fkBf"
	if r.glares {
		eyes = "WFBW"
	}
	body.put(draw(nil, `
		..bBBBBb..
		.bBBwwBBb.
		bBBBBBBBBb
		bBBBkkBBkk
		nbBBk`+eyes+`k
		nbBBkkBkBb
		.nbbBBBBB.
		...bkBkBk.
		...nbbbb..`), r.lean, r.sink-12)

	shoulderX, shoulderY := hip+1, float64(r.sink)-11
	sin, cos := math.Sincos(r.hand)
	reach := 6 - 4*min(sin, 0)
	handX, handY := shoulderX+reach*cos, shoulderY+reach*sin
	edge := iron[:6]
	if r.glares {
		edge = fire
	}
	arm := sword(handX, handY, r.blade, 12, edge)
	arm.fill(px.Rod(shoulderX+2*cos, shoulderY+2*sin, handX, handY, 0.9), bone[4])
	whole := newFigure()
	if r.hand < -1 {
		body, arm = arm, body
	}
	whole.over(body)
	whole.over(arm)
	return whole.finish(7)
}

func wispSheet() px.Sheet {
	return px.Sheet{
		loop("idle", 6, 130, func(t float64) *px.Canvas { return wisp(t, 0, 0) }),
		loop("run", 6, 90, func(t float64) *px.Canvas { return wisp(t, 2, 0) }),
		loop("windup", 4, 60, func(t float64) *px.Canvas { return wisp(t, -1.5, 3.6+wave(t)) }),
		loop("attack", 3, 70, func(t float64) *px.Canvas { return wisp(t, 3.5, 0) }),
	}
}

// wisp is an empty robe, which leans by some pixels and may hold a spell of some radius.
func wisp(t, lean, spell float64) *px.Canvas {
	place := func(s px.Shape) px.Shape {
		return func(x, y float64) float64 {
			y -= math.Round(1.2 * wave(t))
			return s(x+lean*(y+12)/9+max(y+10, 0)/6*wave(t-y/12), y)
		}
	}
	m := px.NewModel(40, 64)
	m.Add(place(px.Poly(-4, -16, 4, -16, 6, -6, 3.5, -7, 2, -2, -0.5, -6, -3, -2, -4, -7, -7, -5)), spirit[:5], 4)
	m.Add(place(px.Union(px.Oval(0, -19, 5.6, 5.4), px.Poly(-4, -22, -6, -28, 3, -24))), spirit, 4)
	m.Glow(place(px.Oval(1.5, -18.5, 3.7, 3.3)), px.Ramp{ink}, 1)
	m.Glow(place(px.Box(-0.5, -20, 0.9, -18).Repeat(2, 3, 0)), magenta[3:], 0.5)
	hands := px.Disc(6.5, -12, 1.6)
	if spell > 0 {
		hands = px.Disc(7, -18, 1.6)
		m.Glow(place(px.Disc(10, -23, spell)), magenta, spell*0.8)
	}
	m.Add(place(hands), bone[2:], 1.5)
	return grounded(m.Render(), 5, 2.2)
}

func egg(t float64) *px.Canvas {
	m := px.NewModel(32, 48).Add(px.Oval(0, 0, 12, 4.5), silk[:4], 2)
	for i, at := range [][3]float64{{0, -8, 6.5}, {-7, -3, 4.2}, {7, -2, 4.4}, {-1, 0, 3.2}} {
		x, y, radius := at[0], at[1], at[2]
		m.Add(px.Oval(x, y, radius, radius*1.25), gloam[2:], radius)
		m.Glow(px.Oval(x, y+0.5, radius*0.55, radius*0.7), magenta[1:], radius*(0.6+0.25*wave(t+float64(i)/4)))
	}
	return m.Render()
}
