package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// pickup returns the sheet of a thing that hovers over its shadow, and is a plain icon in a menu.
func pickup(picture func(t float64) *px.Canvas) px.Sheet {
	hovering := func(t float64) *px.Canvas {
		f := figure{px.NewCanvas(20, 44)}
		f.put(picture(t), 0, -round(1-math.Cos(2*math.Pi*t)))
		return grounded(f.Canvas, 4.5, 2)
	}
	return px.Sheet{loop("idle", 6, 120, hovering), px.Still("icon", px.NewCanvas(16, 16).Stamp(picture(0), 8, 8))}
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
	width := 1 + 3*math.Abs(math.Cos(math.Pi*t))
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

func itemSheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"coin":  pickup(coin),
		"flame": pickup(func(t float64) *px.Canvas { return flame(5, 12, t, fire).Outlined(fire[1]).Crop(1, 2, 16, 17) }),
		"heart": pickup(glinting(red, `
			.333.332.
			3w4333332
			344333322
			333333322
			.2333322.
			..23322..
			...222...
			....1....`)),
		"potion": pickup(glinting(red, `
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
			..jjjjj..`)),
		"bombs": pickup(glinting(nil, `
			.......F.....
			......FWF....
			..t....t.....
			.yo...yo.....
			jjJk.jjJJ....
			ijk.jIijJz...
			jJkjiwijJJz..
			JJkjjijJJJz..
			zzkJjjJJJzz..
			.zkJJJJJzzz..
			....zJJzzz...
			.....zzzz....`)),
		"key": pickup(glinting(nil, `
			.YYYy........
			YYooyy.......
			Yo..YYYYYYYYy
			Yo..yyoooyoyo
			yyYYyo...y.yo
			.yooo....o.oO`)),
		"blade": pickup(glinting(nil, `
			..........wwC
			.........wCCc
			........wCCce
			.......wCCce.
			......wCCce..
			..Y..wCCce...
			..yYwCCce....
			...yYCce.....
			...uRYe......
			..tuoyy......
			.tu...oo.....
			Yy...........
			yo...........`)),
		"charm": pickup(glinting(red, `
			.....yo......
			..YYy..Yyy...
			.Y333yy332o..
			Y3w43333332o.
			Y3443333322o.
			y3333333322o.
			.y23333322o..
			..y233322o...
			...y2322o....
			....o22o.....
			.....oO......`)),
	}
}
