package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// pickup returns the sheet of a thing that hovers over its shadow.
func pickup(picture func(t float64) *px.Canvas) px.Sheet {
	return px.Sheet{loop("idle", 6, 120, func(t float64) *px.Canvas {
		f := figure{px.NewCanvas(20, 40)}
		f.put(picture(t), 0, -round(1-math.Cos(2*math.Pi*t)))
		return grounded(f.Canvas, 4.5, 2)
	})}
}

// glinting returns a drawing over which a glint passes.
func glinting(ramp px.Ramp, rows string) func(t float64) *px.Canvas {
	return func(t float64) *px.Canvas {
		c := draw(ramp, rows)
		return outlined(c.Fill(func(x, y int) px.Color {
			if band := x + y - round(48*t-18); c.At(x, y) != px.Clear && c.At(x, y) != ink && (band == 0 || band == 1) {
				return gold[5]
			}
			return px.Clear
		}))
	}
}

func coin(t float64) *px.Canvas {
	width := 1.8 + 2.4*math.Abs(math.Cos(math.Pi*t))
	m := px.NewModel(10, 11).Add(px.Oval(0, 0, width, 4.6), gold[1:], 1.6)
	return m.Shade(px.Box(-0.2*width-0.1, -2.5, 0, 2.5), -1).Shade(px.Box(0, -2.5, 0.2*width+0.1, 2.5), 1).Render()
}

func grenade(t float64) *px.Canvas {
	c := px.NewCanvas(16, 20).Stamp(outlined(draw(nil, `
		...yo...
		..jjJJ..
		.jIijJz.
		jiwijJJz
		jjijJJJz
		JjjJJJzz
		JJJJJzzz
		.zJJzzz.
		..zzzz..`)), 8, 9)
	return c.Stamp(draw(nil, []string{".F. FWF .F.", "f.F .W. F.f", "..F.. ..W.. FWwWF ..W.. ..F.."}[round(3*t)]), 9, 3)
}

// items returns what can be picked up, by name. Each is at most 14 pixels a side, and loops as t goes from 0 to 1.
func items() map[string]func(t float64) *px.Canvas {
	return map[string]func(t float64) *px.Canvas{
		"coin":  coin,
		"flame": func(t float64) *px.Canvas { return flame(5, 10, t, fire).Outlined(fire[1]).Crop(2, 2, 14, 14) },
		"heart": glinting(red, `
			.333.332.
			3w4333332
			344333322
			333333322
			.2333322.
			..23322..
			...222...
			....1....`),
		"potion": glinting(red, `
			...Ttu...
			..IIiij..
			...i.j...
			...I.j...
			..Ii.ij..
			.I44433j.
			I3w33332j
			I3w33322j
			i3333222j
			.i22221j.
			..jjjjj..`),
		"bombs": glinting(nil, `
			......F...
			.....FWF..
			.t....t...
			yo...yo...
			jJk.jjJJ..
			ik.jIijJz.
			JkjiwijJJz
			JkjjijJJJz
			zkJjjJJJzz
			zkJJJJJzzz
			...zJJzzz.
			....zzzz..`),
		"key": glinting(nil, `
			.YYYy.......
			YYooyy......
			Yo..YYYYYYYy
			Yo..yyooyoyo
			yyYYyo..y.yo
			.yooo...o.oO`),
		"blade": glinting(nil, `
			.........wwC
			........wCCc
			.......wCCce
			......wCCce.
			..Y..wCCce..
			..yYwCCce...
			...yYCce....
			...uRYe.....
			..tuoyy.....
			.tu...oo....
			Yy..........
			yo..........`),
		"charm": glinting(red, `
			.....yo.....
			..YYy..Yyy..
			.Y333yy332o.
			Y3w43333332o
			Y3443333322o
			y3333333322o
			.y23333322o.
			..y233322o..
			...y2322o...
			....o22o....
			.....oO.....`),
	}
}
