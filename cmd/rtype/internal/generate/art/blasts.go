package art

import (
	"math"
	"slices"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func blastSheet() px.Sheet {
	blast := func(name string, size, frames, puffs int) px.Clip {
		return px.Clip{Name: name, Millis: 42, Once: true, Frames: px.Frames(frames, func(t float64) *px.Canvas {
			return fireball(t, size, puffs)
		})}
	}
	cooling := func(name string, ramp px.Ramp) px.Clip {
		return px.Clip{Name: name, Millis: 80, Once: true, Frames: px.Frames(5, func(t float64) *px.Canvas {
			return star(5, 2.6-2.6*t, ramp[:len(ramp)-int(t*4)])
		})}
	}
	return px.Sheet{
		blast("small", 48, 12, 11),
		blast("large", 96, 16, 26),
		{Name: "ring", Millis: 35, Once: true, Frames: px.Frames(8, shockwave)},
		{Name: "impact", Millis: 35, Once: true, Frames: px.Frames(5, impact)},
		{Name: "glance", Millis: 35, Once: true, Frames: px.Frames(5, func(t float64) *px.Canvas { return impact(t).Recolored(px.Steel) })},
		cooling("ember", px.Fire[1:]),
		cooling("mote", px.Plasma),
		px.Still("streak", px.Plot(10, 1, func(x, _ float64) px.Color { return px.Steel[:5].At(0.42 - x/10) })),
		{Name: "shard", Millis: 60, Frames: px.Frames(6, func(t float64) *px.Canvas {
			return px.NewModel(8, 8).Add(px.Poly(-3, -1, 1, -2.4, 3, 1.5, -1, 1.5).Turn(2*math.Pi*t), px.Steel[:6], 1.5).Bare()
		})},
	}
}

// fireball draws a flash, then billows that fly apart, cool from the rim inwards, turn to smoke and fray.
func fireball(t float64, size, puffs int) *px.Canvas {
	reach := float64(size) / 2
	if t == 0 {
		return star(size, reach*0.9, px.Fire[4:])
	}
	noise := px.Noise{Seed: size}
	cooling := slices.Concat(px.Ash[1:4], px.Fire[1:])
	spread := 1 - (1-t)*(1-t)*(1-t)
	return px.Plot(size, size, func(x, y float64) px.Color {
		grain := noise.Cloud(x/4+9, y/4+9+t*2, 2) - 0.5
		nearest, color := math.Inf(-1), px.Clear
		for i := range puffs {
			out := math.Sqrt((float64(i) + 0.5) / float64(puffs))
			sin, cos := math.Sincos(float64(i)*2.4 + 0.7*noise.Cell(i, 0))
			age := t * (0.75 + 0.35*noise.Cell(i, 2) + 0.2*out)
			far := reach * out * (0.2 + 0.56*spread)
			radius := reach * (0.36 - 0.2*out + 0.1*noise.Cell(i, 1)) * (0.7 + 0.45*spread) * min(1, 1.75-1.35*age)
			dx, dy := (x-cos*far)/radius, (y-sin*far)/radius
			edge := math.Hypot(dx, dy) + grain*0.3
			// A puff is eaten away from the side that faces the middle of the blast.
			if edge > 1 || math.Hypot(dx+cos*0.7, dy+sin*0.7)+grain < (age-0.55)*3.4 {
				continue
			}
			if height := radius*math.Sqrt(1-edge*edge) + reach*0.15*(noise.Cell(i, 3)-out); height > nearest {
				lit := 0.42 - 0.36*math.Hypot(dx+0.2, dy+0.4)
				nearest = height
				color = cooling.At(max(0.98-1.2*age-0.2*out, 0.02) + lit + grain*0.12)
			}
		}
		return color
	})
}

func shockwave(t float64) *px.Canvas {
	radius, width := 14+41*(1-(1-t)*(1-t)), 5*(1-t)*(1-t)+0.7
	gaps := px.Noise{Seed: 3, Period: 24}
	streaks := px.Noise{Seed: 4, Period: 96}
	return px.Plot(112, 112, func(x, y float64) px.Color {
		around := math.Atan2(y, x) * 12 / math.Pi
		behind := (radius - math.Hypot(x, y)) / (width * (0.5 + 3*math.Pow(streaks.Smooth(4*around, 0), 3)))
		if behind < 0 || behind > 1 || gaps.Smooth(around, 0) < (t-0.35)*1.3 {
			return px.Clear
		}
		return px.Plasma[1:].At(1.1 - 0.6*behind - 0.8*t)
	})
}

func impact(t float64) *px.Canvas {
	m := px.NewModel(22, 22)
	m.Glow(px.Rod(2+9*t, 0, 5+6*t, 0, 0.8).Ring(7).Turn(0.3), px.Fire[2:], 0.5+t)
	return m.Bare().Stamp(star(22, max(0.1, 8-12*t), px.Fire[4:]), 11, 11)
}
