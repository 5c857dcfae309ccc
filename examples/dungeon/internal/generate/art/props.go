package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// prop returns a model as it is seen in a room, on a shadow of some radius.
func prop(m *sculpt.Model, radius float64) *px.Canvas {
	return grounded(m.Render(roomCamera, 32, 80).Outlined(ink), radius, radius*0.62)
}

// burning returns a loop of a picture with a fire whose foot is some pixels above its middle.
func burning(name string, picture *px.Canvas, above int, radius, height float64, heat px.Ramp) px.Clip {
	return loop(name, 6, 90, func(t float64) *px.Canvas {
		c := picture.Crop(0, 0, picture.Width, picture.Height)
		return c.Stamp(flame(radius, height, t, heat), c.Width/2, c.Height/2-above)
	})
}

func crate() *px.Canvas {
	f := newFigure()
	f.fill(px.Box(-8, -4, 10, 9), shadow)
	f.put(rounded(outlined(draw(wood, `
		iI5555555555Ij
		i444444444444j
		54222222222243
		54344444443443
		54333333333343
		54222222222243
		54444434444443
		54333333333343
		iI5555555555Ij
		ij3333333333jJ
		43111111114432
		43232232443132
		43232244312132
		43234431232132
		43443122232132
		43312232232132
		ij4444444444jJ
		jJ2222222222Jz`))), 0, 8)
	return f.Canvas
}

func pot() *px.Canvas {
	m := &sculpt.Model{}
	m.Add(sculpt.Egg(xyz(0, 0, 5.5), xyz(6, 6, 6)), clay)
	m.Add(sculpt.Hoop(5.3, 6, 0.9), plaster)
	m.Add(sculpt.Hoop(3.2, 12.5, 1.2), clay, brighter(1))
	m.Glow(sculpt.Drum(2.8, 10, 12.4), clay[:1])
	return prop(m, 7)
}

// chest has its lid open by some share.
func chest(open float64) *px.Canvas {
	lid := draw(red, `
		.yY444444444444Yy.
		yYy443333333344Yyo
		yyo333333333333yoo
		yyo332222222233yoo
		yoo222222222222ooO
		oyyyyyyYYYYyyyyyoo
		kkkkkkkYkkykkkkkkk
		.......yyoo.......`)
	lining := draw(red, `
		.yYyyyyYYYYyyyyYy.
		yo00000000000000yo
		yo01111111111110yo
		yo01222222222210yo
		yo01222222222210yo
		yo01111111111110yo
		ooOOOOOOOOOOOOOOoO`)
	f := newFigure()
	f.put(draw(wood, `
		yo00000000000000yo
		yo00000000000000yo
		yo01111111111110yo
		yo11111111111111yo
		YYYYYYYYYYYYYYYYYy
		yyo333333333333yoo
		yyo343333343333yoo
		yoo222222222222ooO
		yyo333433333343yoo
		yoo222222222222ooO
		ooO111111111111oOO`), 0, 4)
	if open > 0.5 {
		f.put(lining, 0, -7)
	} else {
		f.put(lid, 0, -round(12*open))
	}
	return grounded(rounded(f.Outlined(ink)), 12, 6)
}

func torchSheet() px.Sheet {
	f := newFigure()
	f.put(outlined(draw(nil, "iIijJz .jJJz. ..tu.. .jiJz. ..tu.. ..uU.. ..jz..")), 0, 5)
	return px.Sheet{burning("idle", f.Canvas, 4, 3.6, 11, fire)}
}

func brazierSheet() px.Sheet {
	m := &sculpt.Model{}
	for i := range 3 {
		turn := 2*math.Pi*float64(i)/3 + math.Pi/2
		m.Add(sculpt.Rod(xyz(6, 0, 0), xyz(2, 0, 8), 1.1).Turn(turn), iron)
	}
	m.Add(sculpt.Cone(7, 3, 13, 7), iron[:6], striped(4, around(6)))
	m.Add(sculpt.Hoop(6.4, 13, 1.1), gold)
	m.Glow(sculpt.Drum(5.6, 12, 13.6), fire[:5], mottled(1.5, 4))
	return px.Sheet{burning("idle", prop(m, 7), 11, 5.4, 16, fire)}
}

// shrineSheet is a stone bowl of healing fire, in a golden ring.
func shrineSheet() px.Sheet {
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(9, 0, 2.5), slate, coursed(6, 3, around(9)), brighter(2))
	m.Add(sculpt.Cone(2.5, 5.5, 9, 2.6), plaster)
	m.Add(sculpt.Cone(9, 2.6, 14, 7), plaster)
	m.Add(sculpt.Hoop(6.5, 14, 1.1), plaster, brighter(1))
	m.Glow(sculpt.Drum(5.6, 13, 14.6), spirit[1:])
	m.Add(sculpt.Hoop(10.5, 0, 1).Tip(math.Pi/2+0.5).Move(0, -3, 20), gold, brighter(1))
	for i := range 5 {
		sin, cos := math.Sincos(0.72 * float64(i-2))
		m.Add(sculpt.Ball(xyz(12.5*sin, 12.5*cos, 0), 1.5).Tip(math.Pi/2+0.5).Move(0, -3, 20), gold, brighter(1))
	}
	return px.Sheet{burning("idle", prop(m, 10), 12, 4.6, 14, spirit)}
}

// crystal is a cluster that shines with a cold light.
func crystal(t float64) *px.Canvas {
	m := px.NewModel(28, 48)
	for i, shard := range [][3]float64{{-0.55, 12, 2.6}, {0.6, 13, 2.6}, {0.05, 19, 3.6}, {-1, 7, 2}, {0.4, 7, 2.2}} {
		angle, length, half := shard[0], shard[1], shard[2]
		place := func(s px.Shape) px.Shape { return s.Turn(angle).Move(4*angle, 1+float64(i/3)) }
		whole := px.Poly(-half/2, 0, -half, 4-length, 0, -length, half, 4-length, half/2, 0)
		m.Add(place(whole.Grow(0.8)), water[:2], 1).Glow(place(whole), water[3:4], 1)
		m.Glow(place(whole.Within(px.Box(-9, -30, 0, 9))), water[4:], 2.4+wave(t+float64(i)/3))
	}
	return grounded(m.Render(), 8, 3.5)
}

// plate is a switch in the floor, whose rune shines when it is pressed.
func plate(pressed bool) *px.Canvas {
	m := px.NewModel(18, 18).Add(px.Box(-8, -8, 8, 8), gold[:5], 1.2).Glow(px.Box(-7, -7, 7, 7), slate[:1], 1)
	mark := px.Union(px.Poly(0, -4.6, 4.6, 0, 0, 4.6, -4.6, 0).Cut(px.Poly(0, -2.6, 2.6, 0, 0, 2.6, -2.6, 0)), px.Disc(0, 0, 1))
	if pressed {
		return m.Add(px.Box(-6, -6, 6, 6), spirit[:4], 1).Glow(mark, spirit[4:], 1).Render()
	}
	m.Add(px.Box(-6, 0, 6, 6), slate[:6], 1).Add(px.Box(-6, -8, 6, 4), slate[5:], 1)
	return m.Glow(mark.Move(0, -2), spirit[1:2], 1).Render()
}

func post() *px.Canvas {
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(7, 0, 3), slate, brighter(1))
	m.Add(sculpt.Drum(3.6, 3, 12), iron[:6])
	m.Add(sculpt.Hoop(4, 6, 1.3), gold)
	m.Add(sculpt.Egg(xyz(0, 0, 12), xyz(5.4, 5.4, 2.8)), iron)
	return prop(m, 8)
}

func spikedBall() *px.Canvas {
	m := px.NewModel(28, 28).Add(px.Poly(6, -2.8, 13, 0, 6, 2.8).Ring(8), iron[2:], 1.5).Add(px.Disc(0, 0, 8.4), iron[1:], 8)
	m.Add(px.Union(px.Poly(4, -2, 8, 0, 4, 2).Ring(4).Turn(math.Pi/4), px.Disc(0, 0, 1.8)), red[1:], 1.5)
	return m.Render()
}

func chainLink() *px.Canvas { return outlined(draw(nil, ".wwII. wIjjIi IiJJij .iijj.")) }
