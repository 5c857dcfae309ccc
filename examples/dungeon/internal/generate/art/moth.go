package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// flight is one frame of the Gloam Moth.
type flight struct {
	t      float64 // from 0 to 1, for the flame
	height float64 // of its chest above the ground
	raise  float64 // the angle of its wings above level
	spread float64 // how wide they look: 1 when they face the viewer
	angry  bool
	dazed  bool // or asleep
}

const mothWidth, mothHeight = 136, 184

func mothSheet() px.Sheet {
	beat := func(t, strength float64) *px.Canvas {
		return moth(flight{t: t, height: 38 - 3*wave(t), raise: 0.05 + 0.3*strength*wave(t), spread: 0.88 - 0.12*strength*wave(t+0.12)})
	}
	return px.Sheet{
		loop("sleep", 4, 380, func(t float64) *px.Canvas {
			return moth(flight{t: t, height: 27 + wave(t), raise: -0.75 + 0.03*wave(t), spread: 0.66, dazed: true})
		}),
		loop("idle", 8, 80, func(t float64) *px.Canvas { return beat(t, 0.8) }),
		loop("run", 6, 55, func(t float64) *px.Canvas { return beat(t, 1.2) }),
		loop("windup", 2, 60, func(t float64) *px.Canvas {
			return moth(flight{t: t, height: 42, raise: 0.42 + 0.1*t, spread: 0.95, angry: true})
		}),
		loop("attack", 4, 55, func(t float64) *px.Canvas {
			return moth(flight{t: t, height: 34, raise: -0.15 - 0.25*wave(t), spread: 1, angry: true})
		}),
		loop("stunned", 4, 160, func(t float64) *px.Canvas {
			return moth(flight{t: t, height: 17, raise: -0.45 + 0.05*wave(t), spread: 0.95, dazed: true})
		}),
	}
}

func moth(f flight) *px.Canvas {
	c := px.NewCanvas(mothWidth, mothHeight)
	return grounded(c.Stamp(mothFigure(f, 1), c.Width/2, c.Height/2-round(f.height)), 40-f.height/3, 9)
}

// mothFigure returns the moth with its chest in the middle, drawn at some scale.
func mothFigure(f flight, scale float64) *px.Canvas {
	width, height := round(mothWidth/2*scale)*2, round(56*scale)*2
	c := px.NewCanvas(width, height)
	for _, w := range []wing{hindWing(), foreWing()} {
		sin, cos := math.Sincos(f.raise * w.travel)
		side := px.Plot(width, height, func(x, y float64) px.Color {
			x, y = (math.Abs(x)/scale-4)/f.spread, y/scale
			return w.at(x*cos-y*sin, x*sin+y*cos, f)
		})
		c.Paste(rounded(side.Outlined(ink)), 0, 0)
	}
	return c.Stamp(mothBody(f, scale), width/2, height/2)
}

// wing is a right wing, with its root at the origin.
type wing struct {
	outline             px.Shape
	spotX, spotY, spotR float64 // its eye
	travel              float64 // its share of the wingbeat
}

func foreWing() wing {
	return wing{px.Poly(0, -3, 14, -17, 34, -26, 56, -27, 54, -16, 48, -5, 43, 4, 22, 5, 0, 2).Grow(2.5), 36, -11, 8.5, 1}
}

func hindWing() wing {
	return wing{px.Poly(0, 2, 34, 4, 39, 13, 34, 22, 27, 26, 28, 39, 20, 28, 10, 23).Grow(2.5), 24, 15, 5.5, 0.55}
}

// at returns the wing's colour at a point: a scalloped fringe, bands that follow the edge, veins and an eye.
func (w wing) at(x, y float64, f flight) px.Color {
	reach := math.Hypot(x, y)
	fromVein := math.Abs(math.Remainder(math.Atan2(y, x), 0.2)) / 0.1
	depth := -w.outline(x, y) - reach/30*fromVein*fromVein
	if depth < 0 {
		return px.Clear
	}
	iris := gold
	switch {
	case f.angry:
		iris = append(px.Ramp{ink}, magenta...)
	case f.dazed:
		iris = gloam
	}
	spot := math.Hypot(x-w.spotX, (y-w.spotY)*1.1) / w.spotR
	switch {
	case math.Hypot(x-w.spotX+2.5, y-w.spotY+2.5) < w.spotR/6:
		return iris[5]
	case spot < 0.72 && math.Abs(x-w.spotX) < w.spotR*0.26*(1-spot*spot):
		return ink
	case spot < 0.72:
		return iris[3+round(0.6*(y-w.spotY)/(0.72*w.spotR)*1.6)]
	case spot < 0.95:
		return ink
	case spot < 1.16:
		return gloam[5]
	case reach > 22 && depth < 1.5:
		return gloam[5]
	case reach > 22 && depth < 4.2:
		return gloam[1]
	case reach > 22 && depth < 5.6 && f.angry:
		return magenta[2]
	case reach > 22 && depth < 5.6:
		return spirit[2]
	}
	zigzag := reach + 3*fromVein
	step := 1 + int(zigzag/17)
	if math.Abs(zigzag-22) < 1 {
		step = 4
	}
	if fromVein*reach < 5 {
		step--
	}
	return gloam.Step(min(step, 4))
}

func mothBody(f flight, scale float64) *px.Canvas {
	// both makes a right half into the whole.
	both := func(s px.Shape) px.Shape {
		return func(x, y float64) float64 { return s(math.Abs(x)/scale, y/scale) * scale }
	}
	droop := 0.0
	if f.dazed {
		droop = 0.6
	}
	m := px.NewModel(2*round(26*scale), 2*round(40*scale))
	feeler := px.Union(px.Path(0.8, 0, 0, 3, -9, 8, -17), px.Path(0.6, -1, -9, 2, -6, 6, -6).Repeat(4, 1.7, -3))
	m.Add(both(feeler.Turn(0.15+droop+0.06*wave(f.t)).Move(3, -15)), gold[1:], 1)
	m.Add(both(px.Union(px.Path(1.1, 5, 4, 15, 9, 13, 18), px.Path(1.1, 5, 0, 18, 3, 19, 10))), bone, 1)

	// The belly is a cage, with the stolen flame in it.
	belly := both(px.Oval(0, 17, 9.5, 14))
	m.Add(both(px.Poly(-4, 28, 4, 28, 0, 37)), bone, 2)
	m.Add(belly.Grow(scale), gloam[:5], 3)
	embers := px.Noise{Seed: 2, PeriodY: 4}
	m.Glow(func(x, y float64) float64 {
		return max(belly(x, y)+scale, belly(x, y)+4*embers.Smooth(x/3+9, y/4+4*f.t)-1)
	}, fire[1:], 6.5*scale)
	m.Add(both(px.Path(0.8, 0, 14, 5, 13, 10, 10).Repeat(3, 0, 6)).Within(belly), gloam[:3], 1)

	// The ruff is rings of pointed tufts, each lighter than the one under it.
	for ring, fur := range []px.Ramp{gloam[1:5], silk[:4], silk[1:]} {
		for tuft := 4; tuft >= 0; tuft-- {
			length := 19 - 4*float64(ring)
			angle := 0.42*float64(tuft) + 0.21*float64(ring%2)
			m.Add(both(px.Poly(0, 0, -3.2, length-6, 0, length, 3.2, length-6).Turn(-angle).Move(0, -7)), fur, 2*scale)
		}
	}
	m.Add(both(px.Union(px.Oval(0, -11, 8, 6.5), px.Poly(-3, -15, 0, -20, 3, -15, 7, -18, 7, -12, 0, -10), px.Poly(-5, -8, 0, -2, 5, -8))), gloam[:6], 4*scale)
	m.Add(both(px.Poly(2, -6, 5.5, -7, 5, -2, 1.5, 2, 3, -3)), red[1:], 1.2*scale)
	eyes := px.Oval(0, 0, 4, 3).Turn(-0.6).Cut(px.Box(-9, -9, 9, -1.4).Turn(-0.5)).Move(4.8, -10.5)
	m.Glow(both(eyes.Grow(1)), px.Ramp{ink}, 1)
	if f.dazed {
		m.Glow(both(px.Path(0.6, 2.5, -10, 5, -9, 7.5, -11)), gloam[5:], 1)
	} else {
		m.Glow(both(eyes), magenta[1:], 1.8*scale)
	}
	return m.Render()
}
