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
	m := &sculpt.Model{}
	box := sculpt.Block(xyz(-9, -5, 0), xyz(9, 5, 8))
	hollow := sculpt.Block(xyz(-7.5, -3.5, 3), xyz(7.5, 3.5, 12))
	m.Add(box.Cut(hollow), wood, striped(3, func(p sculpt.Vec) float64 { return p.Z }))
	m.Glow(sculpt.Block(xyz(-7.5, -3.5, 3), xyz(7.5, 3.5, 6)), wood[:1])
	hinged := func(s sculpt.Solid) sculpt.Solid { return s.Move(0, 5, 0).Tip(1.7*open).Move(0, -5, 8.4) }
	vault := func(left, right, radius float64) sculpt.Solid {
		return hinged(sculpt.Rod(xyz(-12, 0, 0), xyz(12, 0, 0), radius).Within(sculpt.Block(xyz(left, -9, 0), xyz(right, 9, 9))))
	}
	m.Add(vault(-9, 9, 5.2), red)
	for _, left := range []float64{-9.2, 6.8} {
		m.Add(vault(left, left+2.4, 5.8), gold)
		m.Add(sculpt.Block(xyz(left, -5.4, 0), xyz(left+2.4, 5.5, 8.2)).Cut(hollow), gold)
	}
	m.Add(hinged(sculpt.Block(xyz(-2, 4.5, -3), xyz(2, 6.4, 2))), gold, brighter(1))
	m.Glow(hinged(sculpt.Block(xyz(-1, 6, -1.8), xyz(1, 6.6, 0))), gold[:1])
	return prop(m, 11)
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

// shrineSheet is a stone lantern with a healing fire.
func shrineSheet() px.Sheet {
	m := &sculpt.Model{}
	m.Add(sculpt.Plinth(8, 0, 3), plaster)
	m.Add(sculpt.Cone(3, 5, 10, 3), plaster, striped(3, around(4)))
	m.Add(sculpt.Block(xyz(-7, -4, 10), xyz(7, 4, 12.5)), plaster)
	m.Glow(sculpt.Block(xyz(-5, -3, 12), xyz(5, -2, 26)), spirit[:2])
	for _, x := range []float64{-6, 6} {
		m.Add(sculpt.Plinth(1.1, 12, 27).Move(x, 2.5, 0), gold)
	}
	m.Add(sculpt.Extrude(px.Poly(-10, 27, 10, 27, 4, 31, 0, 35, -4, 31), sculpt.Block(xyz(-10, -4, 27), xyz(10, 3, 35))), spirit[:5])
	m.Add(sculpt.Ball(xyz(0, 0, 37), 1.8), gold, brighter(1))
	return px.Sheet{burning("idle", prop(m, 10), 10, 3.6, 10, spirit)}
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
	m := px.NewModel(28, 28).Add(px.Poly(6, -2.8, 13, 0, 6, 2.8).Ring(8), iron[2:], 1.5).Add(px.Disc(0, 0, 8.4), iron[:6], 8)
	m.Add(px.Union(px.Poly(4, -2, 8, 0, 4, 2).Ring(4).Turn(math.Pi/4), px.Disc(0, 0, 1.8)), red[1:], 1.5)
	return m.Render()
}

func chainLink() *px.Canvas { return outlined(draw(nil, ".IIIi. Ii..ij ij..jJ .jjJJ.")) }
