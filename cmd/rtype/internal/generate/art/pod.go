package art

import (
	"fmt"
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// laserRamps colour each laser's shots, its pick-up and the pod's core alike.
var laserRamps = []struct {
	name string
	ramp px.Ramp
}{{"wave", px.Fire[1:]}, {"prism", px.Plasma}, {"crawler", px.Venom}}

// hullWhite is the armour of everything on the players' side.
var hullWhite = px.Ramp{px.Steel[2], px.Steel[3], px.Steel[4], px.Steel[5], px.Steel[5], px.White}

func podSheet() px.Sheet {
	sheet := px.Sheet{{Name: "guard", Millis: 50, Frames: px.Frames(6, guard)}}
	for _, laser := range laserRamps {
		for level := 1; level <= 3; level++ {
			frames := px.Frames(6, func(t float64) *px.Canvas { return pod(t, level, laser.ramp) })
			sheet = append(sheet, px.Clip{Name: fmt.Sprint(laser.name, level), Millis: 55, Frames: frames})
		}
	}
	return sheet
}

// pod is a small sun in a spinning cage. It grows a pair of claws at each level.
func pod(t float64, level int, core px.Ramp) *px.Canvas {
	r := 5 + 1.5*float64(level)
	m := px.NewModel(38, 36)
	if level == 3 {
		m.Add(px.Poly(-3, -r+1, -9, -r-6, -15, -r-5, -11, -r, -r, -2).Mirror(), px.Plasma[:5], 1.4)
	}
	m.Add(px.Disc(0, 0, r+0.5), px.Steel[:3], 2)
	m.Glow(px.Disc(0, 0, r-0.6), core, r*(0.85+0.3*pulse(t)))
	for i := range 3 {
		// Each rib is half of a meridian, on the side that faces the viewer.
		x := -math.Cos(math.Pi * (float64(i) + t) / 3)
		rib := px.Shape(func(u, v float64) float64 {
			return math.Abs(v-x*math.Sqrt(max(r*r-u*u, 0))) - 0.55
		})
		m.Shade(rib.Within(px.Disc(0, 0, r-0.6)), -2)
	}
	m.Add(px.Disc(0, 0, r+1.6).Cut(px.Disc(1.6, 0, r)).Within(px.Box(-20, -20, 1, 20)), hullWhite, 1.3)
	m.Add(px.Rod(-r-1.5, -1.5, -r-1.5, 1.5, 1.7), px.Brass[1:], 1.6)
	if level > 1 {
		reach := r + 2*float64(level) + pulse(t)
		claws := px.Poly(-4, -r+0.5, -2, -r-3.4, 5, -r-3, reach, -r*0.45, 4, -r+0.5).Mirror()
		m.Add(claws, hullWhite, 1.5).Paint(px.Box(reach-5, -20, 20, 20).Within(claws), core[1:])
	} else {
		m.Add(px.Rod(-1, -r-0.5, 3, -r+0.2, 1.4).Mirror(), hullWhite, 1.3)
	}
	return m.Render()
}

// guard is the orb that circles the ship, with three blades that turn.
func guard(t float64) *px.Canvas {
	m := px.NewModel(18, 18)
	m.Add(px.Poly(-2, -3, 1, -8, 5, -5.5, 3, -1).Ring(3).Turn(t*2*math.Pi/3), hullWhite, 1.3)
	m.Add(px.Disc(0, 0, 4.4), px.Brass, 3)
	m.Glow(px.Disc(0, 0, 2.6), px.Plasma[1:], 2)
	return m.Render()
}

func laserSheet() px.Sheet {
	sheet := px.Sheet{
		{Name: "prism", Millis: 40, Frames: px.Frames(2, prismRay)},
		{Name: "crawler", Millis: 40, Frames: px.Frames(4, crawlerFlame)},
		{Name: "missile", Millis: 40, Frames: px.Frames(2, playerMissile)},
		{Name: "pellet", Millis: 40, Frames: px.Frames(2, pellet)},
	}
	for level := 1; level <= 3; level++ {
		frames := px.Frames(6, func(t float64) *px.Canvas { return helix(t, 22+12*level, float64(1+4*level)) })
		sheet = append(sheet, px.Clip{Name: fmt.Sprint("wave", level), Millis: 30, Frames: frames})
	}
	return sheet
}

// helix is two strands, of fire and of plasma, that wind round each other and meet at a point.
func helix(t float64, length int, radius float64) *px.Canvas {
	return px.Plot(length, 2*int(radius)+6, func(x, y float64) px.Color {
		along := x/float64(length) + 0.5
		girth := radius * min(0.45+along, math.Sqrt((1-along)*3.2), 1)
		phase := 2 * math.Pi * (along*1.25 + t)
		slope := math.Hypot(1, girth*math.Cos(phase)*2.5*math.Pi/float64(length))
		var color px.Color
		for _, side := range []float64{-1, 1} {
			heat := 1 - math.Abs(y-side*girth*math.Sin(phase))/slope/((1.3+radius/11)*min(0.25+along*1.6, 1))
			if heat > 0 && (color == px.Clear || side*math.Cos(phase) > 0) {
				ramp := px.Fire[2:]
				if side < 0 {
					ramp = px.Plasma[2:]
				}
				color = ramp.At(heat * (0.35 + 0.85*along))
			}
		}
		return color
	})
}

// prismRay is one length of the ray. Lengths follow nose to tail, and fold where they rebound.
func prismRay(t float64) *px.Canvas {
	return px.NewModel(22, 7).Glow(px.Poly(-11, 0, -6, -2.4, 6, -2.4, 11, 0, 6, 2.4, -6, 2.4), px.Plasma[1:], 1.7+t).Bare()
}

func crawlerFlame(t float64) *px.Canvas {
	m := px.NewModel(22, 14)
	flick := 2 * math.Sin(2*math.Pi*t)
	m.Glow(px.Union(px.Disc(3, 0, 5), px.Poly(2, -5, -8+flick, -4.5, -3, -2, -11, flick/2, -3, 2, -8-flick, 4.5, 2, 5)), px.Venom[2:], 4.5)
	m.Glow(px.Oval(3.5, 0, 3.2, 2.4), px.Ramp{px.Venom[5], px.White}, 2)
	return m.Bare()
}

// pellet is what a loose pod fires: a drop, so that it is never taken for an enemy's pointed shot.
func pellet(t float64) *px.Canvas {
	return px.NewModel(14, 6).Glow(px.Union(px.Disc(-3.5, 0, 2.6), px.Poly(-3, -2.4, 7-3*t, 0, -3, 2.4)), px.Fire[2:], 1.8).Bare()
}

// playerMissile faces left, as all that turns to its heading does.
func playerMissile(t float64) *px.Canvas {
	m := px.NewModel(22, 10)
	m.Add(px.Poly(0, -1, 3, -3.6, 5, -3.6, 4, -1).Mirror(), px.Plasma[1:5], 1)
	m.Add(px.Rod(-6, 0, 3, 0, 2), hullWhite, 2).Paint(px.Box(-9, -3, -4, 3), px.Fire[1:6])
	jet := px.NewModel(22, 10).Glow(px.Oval(7, 0, 3.6-2*t, 1.8), px.Fire[3:], 1.2)
	return jet.Bare().Stamp(m.Render(), 11, 5)
}
