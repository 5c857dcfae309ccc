package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// flame returns a fire that stands on the middle of its canvas. It loops as t goes from 0 to 1.
func flame(radius, height, t float64, heat px.Ramp) *px.Canvas {
	licks := px.Noise{Seed: 3, PeriodY: 3}
	return px.Plot(2*int(radius)+8, 2*int(height)+8, func(x, y float64) px.Color {
		up := -y / height
		x += radius * 0.35 * up * wave(t-up)
		girth := math.Sqrt(max(up+0.12, 0)/0.35) * (1.15 - up) / 0.92
		if girth <= 0 {
			return px.Clear
		}
		hot := 1 - math.Abs(x)/(radius*girth) - up*(1.1*licks.Smooth(x/radius*1.8+5, 3*t-2.4*up)-0.1)
		if hot < 0.05 {
			return px.Clear
		}
		return heat.At(0.3 + hot*0.85 - up*0.2)
	})
}

// slash is a crescent that sweeps from above to below, and thins as it goes.
func slash(t float64) *px.Canvas {
	head := min(0.6+5*t, 1.5)
	tail := -1.5 + 2.6*t*t
	return px.Plot(48, 48, func(x, y float64) px.Color {
		along := (math.Atan2(y, x+2) - tail) / (head - tail)
		if along < 0 || along > 1 {
			return px.Clear
		}
		thickness := (13 - 12*t) * math.Sin(math.Pi*math.Pow(along, 1.5))
		switch depth := 21 + 2*t - math.Hypot(x+2, y); {
		case depth < 0 || depth > thickness:
			return px.Clear
		case depth < 0.45*thickness && t < 0.7:
			return px.White
		case depth < 0.72*thickness:
			return gold[4]
		}
		return fire[4].Faded(0.6)
	})
}

// billows returns balls of fire or smoke that fly out to a radius, and shrink away. heat is their brightness, from 0 to 1.
func billows(side, count int, radius, t float64, ramp px.Ramp, heat float64) *px.Canvas {
	random := px.Noise{Seed: count}
	c := px.NewCanvas(side, side)
	flown := 1 - (1-t)*square(1-t)
	for i := range count {
		out := 1 - float64(i)/float64(count)
		sin, cos := math.Sincos(2.4 * float64(i))
		centerX, centerY := radius*flown*math.Sqrt(out)*cos, radius*(flown*math.Sqrt(out)*sin*0.85-0.3*t*t)
		size := radius * (0.34 + 0.2*random.Cell(i, 0)) * min(0.6+2*t, 1, (1.2-t)*(1.5+out))
		c.Paste(px.Plot(side, side, func(x, y float64) px.Color {
			x, y = (x-centerX)/size, (y-centerY)/size
			// Late on, each ball is eaten away from below.
			if x*x+y*y > 1 || math.Hypot(x, y-0.8) < 3.6*t-1.9 {
				return px.Clear
			}
			return ramp.At(heat + 0.25*(1-out) - 0.3*math.Hypot(x+0.25, y+0.4))
		}), 0, 0)
	}
	return c
}

func blast(t float64) *px.Canvas {
	const side = 88
	if t == 0 {
		star := px.Union(px.Disc(0, 0, 15), px.Poly(0, -6, 36, 0, 0, 6).Ring(4), px.Poly(0, -6, 25, 0, 0, 6).Ring(4).Turn(math.Pi/4))
		return px.NewModel(side, side).Glow(star, fire[3:], 3).Bare()
	}
	reach := 26 + 45*t
	ring := px.Oval(0, 0, reach, reach*0.85)
	c := px.NewCanvas(side, side)
	if t < 0.36 {
		c = flat(side, side, ring.Cut(ring.Grow(7*t-3.4)), fire[5])
	}
	cooling := append(px.Ramp{px.Ash[3], px.Ash[4]}, fire[1:]...)
	c.Paste(billows(side, 22, 29, t+0.05, cooling, 1.1-1.15*t), 0, 0)
	for i := range 12 {
		sin, cos := math.Sincos(float64(i) * 1.7)
		out := (20 + 22*math.Sqrt(t)) * (0.75 + float64(i%3)/8)
		c.Stamp(flat(4, 4, px.Disc(0, 0, 1.9-1.4*t), fire.At(1.1-0.7*t)), side/2+round(out*cos), side/2+round(out*sin))
	}
	return c
}

func puff(t float64) *px.Canvas { return billows(32, 8, 10, t+0.1, silk, 1.05-0.5*t) }

func orb(t float64) *px.Canvas {
	rays := px.Poly(0, -2, 6.4, 0, 0, 2).Ring(4).Turn(t * math.Pi / 2)
	return px.NewModel(16, 16).Glow(px.Union(rays, px.Disc(0, 0, 4.2)), magenta[1:], 3.4).Bare().Outlined(magenta[0])
}

func smoke() *px.Canvas {
	return px.Plot(8, 8, func(x, y float64) px.Color {
		if distance := math.Hypot(x, y); distance < 4 {
			return px.White.Faded(min(math.Ceil(4-distance)/3, 1))
		}
		return px.Clear
	})
}
