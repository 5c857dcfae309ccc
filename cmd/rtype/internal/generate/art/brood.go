package art

import (
	"math"
	"slices"

	px "github.com/sortie/sortie/internal/media/pixel"
)

var (
	jelly = slices.Concat(px.Lagoon[3:], px.Venom[5:])
	hide  = px.Night[3:]
	amber = px.Fire[2:]
)

// caveSheets returns the creatures of the living cave.
func caveSheets() map[string]px.Sheet {
	idle := func(frames, millis int, draw func(t float64) *px.Canvas) px.Sheet {
		return px.Sheet{loop("idle", frames, millis, draw), hit(draw(0))}
	}
	return map[string]px.Sheet{
		"medusa":  idle(6, 110, medusa),
		"mite":    idle(2, 40, mite),
		"lamprey": idle(6, 70, lamprey),
		"hopper":  idle(4, 70, hopper),
		"polyp":   append(idle(3, 160, func(t float64) *px.Canvas { return polyp(0.15 * pulse(t)) }), px.Still("gape", polyp(1))),
		"nest": append(idle(3, 220, func(t float64) *px.Canvas { return nest(0.3 * pulse(t)) }),
			loop("swell", 2, 70, func(t float64) *px.Canvas { return nest(0.8 + 0.4*t) })),
		"fang": append(idle(1, 100, func(float64) *px.Canvas { return fang(0) }),
			loop("shake", 2, 50, func(t float64) *px.Canvas { return fang(4*t - 1) })),
		"serpent":     idle(4, 110, serpentHead),
		"coil":        {px.Still("idle", coil(false))},
		"sting":       {px.Still("idle", serpentTail())},
		"knot":        idle(1, 100, func(float64) *px.Canvas { return coil(true) }),
		"sinew":       {px.Still("idle", sinew())},
		"gore":        {{Name: "splat", Millis: 50, Once: true, Frames: px.Frames(7, splat)}},
		"tusk":        {px.Still("idle", tusk())},
		"brood-heart": append(idle(4, 120, broodHeart), px.Still("shut", sealedHeart())),
		"stalk":       append(idle(2, 400, func(t float64) *px.Canvas { return stalkEye(t, px.Venom[1:]) }), px.Still("glare", stalkEye(0, px.Orchid[1:]))),
	}
}

// lumpy roughens an outline by up to depth pixels, in bumps about size pixels across.
func lumpy(s px.Shape, seed int, size, depth float64) px.Shape {
	noise := px.Noise{Seed: seed}
	return func(x, y float64) float64 { return s(x, y) + depth*(2*noise.Smooth(x/size+50, y/size+50)-1) }
}

// horn returns a curved spike from (x0, y0) to its point at (x1, y1), bowed sideways by bend.
func horn(x0, y0, x1, y1, bend, radius float64) px.Shape {
	const pieces = 8
	length := math.Hypot(x1-x0, y1-y0)
	at := func(t float64) (float64, float64) {
		bow := 4 * t * (1 - t) * bend / length
		return x0 + t*(x1-x0) - bow*(y1-y0), y0 + t*(y1-y0) + bow*(x1-x0)
	}
	var rods []px.Shape
	for i := range pieces {
		t := float64(i) / pieces
		ax, ay := at(t)
		bx, by := at(t + 1.0/pieces)
		rods = append(rods, px.Rod(ax, ay, bx, by, 0.4+(radius-0.4)*(1-t)*(1+0.4*t)))
	}
	shape := px.Union(rods...)
	bound := px.Rod(x0, y0, x1, y1, radius+math.Abs(bend))
	return func(x, y float64) float64 {
		if far := bound(x, y); far > 3 {
			return far
		}
		return shape(x, y)
	}
}

// medusa is the glowing drifter.
func medusa(t float64) *px.Canvas {
	m := px.NewModel(30, 40)
	squeeze := pulse(t)
	for i := range 5 {
		var xy []float64
		for y := 0.0; y < 21-4*math.Abs(float64(i-2)); y += 2 {
			xy = append(xy, float64(i-2)*(3.8-squeeze*y/12)+math.Sin(y/3-2*math.Pi*t+float64(i))*y/9, y-2)
		}
		m.Glow(px.Path(0.7+0.4*float64(i%2), xy...), []px.Ramp{jelly[2:5], amber[1:4]}[i%2], 1)
	}
	width := 13 - 3*squeeze
	m.Add(px.Oval(0, -3, width, 12+3*squeeze).Within(px.Box(-15, -20, 15, -1)), jelly, 8)
	m.Shade(px.Rod(0, -9, 0, -17, 0.5).Ring(14).Move(0, 1), 1)
	m.Glow(px.Union(px.Disc(-2.5, -6.5, 2.8), px.Disc(2.5, -6.5, 2.8), px.Disc(0, -9, 2.8)), amber, 2+squeeze)
	m.Add(px.Disc(-width*0.8, -1, 2.4).Repeat(5, width*0.4, 0), jelly[1:], 2)
	return m.Render()
}

// mite is what hatches from a nest.
func mite(t float64) *px.Canvas {
	m := px.NewModel(22, 20)
	m.Add(px.Oval(5, 0, 5, 2).Turn(-0.6-1.3*t).Mirror(), px.Bone[2:], 1.5)
	m.Glow(px.Oval(4, 0, 5, 3.4), px.Venom[1:], 3)
	m.Shade(px.Box(3, -4, 4, 4).Repeat(2, 3, 0), -2)
	m.Add(horn(-4, -2, -10, -1, 1.5, 1.4).Mirror(), px.Bone[2:], 1)
	m.Add(px.Disc(-2.5, 0, 3.4), px.Crimson[1:], 3)
	return m.Render()
}

// lamprey is the eel that steals up from behind.
func lamprey(t float64) *px.Canvas {
	m := px.NewModel(48, 22)
	swim := func(s px.Shape) px.Shape {
		return func(x, y float64) float64 { return s(x, y-math.Sin(x/6-2*math.Pi*t)*max(x+14, 0)/11) }
	}
	m.Add(swim(px.Poly(-6, 0, 0, -7, 5, -4, 10, -6, 14, -3, 22, -5, 19, 0).Mirror()), amber[:3], 1.5)
	m.Add(swim(horn(-14, 0, 20, 0, 0, 5.4)), px.Steel[1:6], 4)
	m.Glow(swim(px.Disc(-6, 0, 1.3).Repeat(5, 4.5, 0)), amber[1:], 1)
	m.Add(px.Oval(-17, 0, 4.4, 7), px.Crimson[1:], 3)
	m.Add(px.Oval(-18.5, 0, 2.2, 4.6), px.Flesh[:1], 1)
	m.Add(px.Poly(-19, -6, -23.5, -3, -18, -3).Mirror(), px.Bone[3:], 1)
	m.Glow(px.Disc(-11, -2.5, 1.4).Mirror(), px.Venom[3:], 1)
	return m.Render()
}

// hopper is the armoured flea that runs along the walls and leaps.
func hopper(t float64) *px.Canvas {
	m := px.NewModel(36, 28)
	legs := func(phase float64, ramp px.Ramp) {
		for i := range 3 {
			sin, cos := math.Sincos(2 * math.Pi * (phase + float64(i)/2))
			hip := float64(i)*6 - 6
			m.Add(px.Path(1, hip, 2, hip*1.7-sin, 4, hip*2-3*sin, 12-2*max(cos, 0)), ramp, 1)
		}
	}
	legs(t+0.5, px.Bone[:3])
	m.Glow(px.Oval(4, 1, 9, 5), amber, 4)
	for i := range 4 {
		x := 10 - 5*float64(i)
		top := -4 - 3*math.Sin(float64(i)*0.8+0.3)
		m.Add(horn(x, top, x+5, top-6, -1, 2), px.Bone[1:], 1.5)
		m.Add(px.Oval(x, top/2-1, 4.4, 2-top*0.7), px.Brass[1:], 3.5)
	}
	m.Add(horn(-11, 2, -17, 6, 2, 1.8), px.Bone[2:], 1)
	m.Add(px.Disc(-10, -1, 4.6), px.Crimson, 4).Glow(px.Disc(-11.5, -1.5, 2), px.Venom[3:], 1.6)
	legs(t, px.Bone[1:])
	return m.Render()
}

// polyp is the mouth on a stalk that lobs spores.
func polyp(gape float64) *px.Canvas {
	m := px.NewModel(34, 32)
	m.Glow(px.Disc(0, -3, 6), []px.Ramp{amber, px.Orchid[1:]}[int(gape)], 5)
	for _, side := range []float64{-1, 1} {
		m.Add(horn(side*6, -4, side*(2+10*gape), -15+2*gape, side*3, 2.4), px.Bone[1:], 2)
		m.Add(horn(side*3, 6, side*(5+11*gape), -10+5*gape, side*4, 5.5), px.Crimson[1:], 4)
	}
	m.Add(px.Oval(0, 7, 6.5, 5.5), px.Crimson, 5)
	m.Paint(px.Union(px.Disc(-2, 6, 1.3), px.Disc(3, 8, 1.1), px.Disc(-8, 1, 1.1), px.Disc(8, 1, 1.1)), amber)
	return m.Render()
}

// nest is a clutch of eggs round a mouth, which swells before a mite comes out.
func nest(swell float64) *px.Canvas {
	m := px.NewModel(52, 42)
	m.Add(lumpy(px.Poly(-7, -11-4*swell, 7, -11-4*swell, 13+3*swell, 2, 21, 19, -21, 19, -13-3*swell, 2), 3, 5, 1.2), hide, 9)
	m.Add(px.Poly(-10, 0, -11, -7, -6, 0).Repeat(4, 5.5, 0).Move(0, -10-3*swell), px.Bone[2:], 1)
	m.Add(px.Oval(0, -9-3*swell, 9+2*swell, 4), px.Crimson[1:], 2.5)
	m.Glow(px.Oval(0, -9.5-3*swell, 5+3*swell, 1.2+1.3*swell), px.Venom[int(3*swell):], 2)
	for i, egg := range [][3]float64{{-7, 2, 5}, {7, 3, 5.5}, {-16, 12, 5.5}, {17, 13, 5}, {-5, 13, 6.5}, {7, 14, 5.5}} {
		radius := egg[2] + swell*float64(i%2)
		m.Add(px.Disc(egg[0], egg[1], radius), px.Venom[1+int(swell+0.3):], radius)
		m.Shade(horn(egg[0]+1, egg[1], egg[0]-2, egg[1]+2, 1.5, 1.6), -2)
	}
	return m.Render()
}

// fang is the loose tooth that drops from the roof.
func fang(shift float64) *px.Canvas {
	m := px.NewModel(20, 44)
	m.Add(horn(0, -13, 0, 20, 1.5, 6.4).Move(shift, 0), px.Bone[1:], 5)
	m.Groove(px.Path(0.5, -6, -6, -1, -4, 1, -7, 6, -5).Move(shift, 0))
	m.Add(lumpy(px.Oval(0, -16, 8, 4.6), 2, 3, 1), px.Crimson[1:], 3)
	if shift != 0 {
		m.Glow(px.Path(0.9, -6, -6, -1, -4, 1, -7, 6, -5).Move(shift, 0), amber[1:], 1)
	}
	return m.Render()
}

// serpentHead is seen from above, like its coils, so that it can turn any way.
func serpentHead(t float64) *px.Canvas {
	m := px.NewModel(60, 46)
	gape := 3 * pulse(t)
	m.Add(px.Union(horn(6, -8, 28, -20, -3, 4), horn(10, -4, 28, -9, -1, 3)).Mirror(), px.Bone[1:], 3)
	m.Glow(px.Oval(-12, 0, 9, 5), amber, 5)
	m.Add(px.Poly(-20, -7-gape, -18, -1-gape, -16, -7-gape).Repeat(2, 5, 0).Mirror(), px.Bone[3:], 1)
	m.Add(horn(-6, -9, -28, -2-gape*1.6, 5, 4.4).Mirror(), px.Bone[1:], 3)
	m.Add(px.Oval(4, 0, 15, 13), px.Crimson, 9)
	m.Add(px.Poly(-15, 0, -4, -5, 8, -7, 21, -3, 21, 3, 8, 7, -4, 5), px.Bone[1:], 4)
	m.Shade(px.Path(0.55, 6, -6, 2, 0, 6, 6).Repeat(3, 5, 0), -2)
	eyes := px.Oval(0, 0, 4.6, 2.4).Turn(-0.45).Move(-3, -8).Mirror()
	m.Add(eyes.Grow(1), px.Flesh[:1], 1).Glow(eyes, px.Venom[2:], 2)
	return m.Render()
}

// coil is a link of the serpent: plated, or with a soft gland that spits.
func coil(soft bool) *px.Canvas {
	m := px.NewModel(30, 38)
	m.Add(horn(0, -8, 9, -18, -2, 3).Mirror(), px.Bone[1:], 2)
	m.Add(px.Oval(0, 0, 11, 11.5), px.Crimson, 8)
	if soft {
		m.Add(px.Disc(2, 0, 8.5), px.Flesh[:2], 1).Glow(px.Disc(2, 0, 7.5), px.Venom[1:], 6)
		return m.Shade(px.Rod(4, 0, 7, 1, 0.5).Ring(7).Move(2, 0), -1).Render()
	}
	m.Add(px.Poly(-9, -6, 2, -8.5, 8, -6, 13, 0, 8, 6, 2, 8.5, -9, 6), px.Bone[:5], 4)
	return m.Add(px.Poly(-4, -2, 11, 0, -4, 2), px.Bone[2:], 1.5).Render()
}

func serpentTail() *px.Canvas {
	m := px.NewModel(48, 28)
	m.Add(px.Union(horn(4, 0, 23, 0, 0, 3.4), horn(0, -3, 17, -12, -2, 3).Mirror()), px.Bone[1:], 2.5)
	return m.Add(horn(-3, 0, 14, 0, 0, 8.5), px.Crimson, 6).Groove(px.Box(2, -7, 3, 7).Repeat(2, 4, 0)).Render()
}

// sinew is a link of a stalk or a tentacle.
func sinew() *px.Canvas {
	m := px.NewModel(18, 18)
	m.Add(horn(0, -3, 4, -8, -1, 1.8).Mirror(), px.Bone[2:], 1)
	return m.Add(px.Oval(0, 0, 6.5, 5), hide, 4.5).Paint(px.Box(-1, -6, 1, 6), px.Crimson[2:]).Render()
}

// splat is the burst of something living: a ring of slime that breaks into drops.
func splat(t float64) *px.Canvas {
	if t == 0 {
		return star(48, 19, px.Venom[3:])
	}
	m, noise := px.NewModel(48, 48), px.Noise{Seed: 12}
	spread := 1 - (1-t)*(1-t)
	m.Glow(lumpy(px.Disc(0, 0, 8+9*spread).Cut(px.Disc(0, 0, 26*spread-7)), 4, 4, 2.5), px.Venom[1:], 3+4*t)
	for i := range 11 {
		far := (13 + 8*noise.Cell(i, 0)) * (0.4 + 0.6*spread)
		drop := px.Rod(far-6*(1-t), 0, far, 0, (1.4+2*noise.Cell(i, 1))*(1.1-t))
		m.Add(drop.Turn(float64(i)*2.4).Move(0, 4*t*t), []px.Ramp{px.Venom[2:], px.Venom[2:], px.Crimson[1:]}[i%3], 2)
	}
	return m.Bare()
}
