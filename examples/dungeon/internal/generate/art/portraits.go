package art

import (
	"cmp"

	px "github.com/sortie/sortie/internal/media/pixel"
)

const portraitSide = 48

func portraitSheet() px.Sheet {
	return px.Sheet{
		px.Still("elder", portrait(elderPortrait(false), water)),
		px.Still("elder_glad", portrait(elderPortrait(true), autumn)),
		px.Still("child", portrait(childPortrait(), needle)),
		px.Still("hero", portrait(heroPortrait(), water)),
		px.Still("moth", portrait(mothFigure(flight{spread: 0.9, raise: 0.3}, 1.6).Crop(85, 56, portraitSide, portraitSide), gloam)),
	}
}

// portrait returns a flat copy of a face, before a glow.
func portrait(face *px.Canvas, backdrop px.Ramp) *px.Canvas {
	return px.NewCanvas(portraitSide, portraitSide).Fill(func(x, y int) px.Color {
		return cmp.Or(face.At(x, y), backdrop[:3].Dither(float64(y)/portraitSide, x, y))
	})
}

// addFace adds a neck and a head, whose eyes will be about the middle of the portrait.
func addFace(m *px.Model, jaw float64) {
	m.Add(px.Box(-4, 8, 4, 17), skin[:3], 2)
	m.Add(paired(px.Oval(12, 2, 2, 3)), skin[1:], 2)
	face := px.Union(px.Oval(0, -2, 12, 12), px.Oval(0, 3, jaw, 10.5))
	m.Glow(face, skin[2:3], 1).Glow(face.Within(face.Move(-1.5, -1.5)), skin[3:4], 1)
	m.Glow(px.Oval(-2, -1, 8, 9), skin[4:], 1)
}

// withFeatures adds an eye, its mirror image and, below them, a nose and a mouth.
func withFeatures(m *px.Model, iris px.Ramp, eye, mouth string) *px.Canvas {
	left := draw(iris, eye)
	c := m.Render().Paste(left, 22-left.Width, 20).Paste(mirrored(left), 26, 20)
	lower := draw(nil, mouth)
	return c.Paste(lower, 24-lower.Width/2, 27)
}

func elderPortrait(glad bool) *px.Canvas {
	m := px.NewModel(portraitSide, portraitSide)
	m.Add(px.Disc(0, -16, 7), silk, 5).Add(px.Rod(-10, -19, 10, -14, 0.8), gold, 1)
	m.Add(px.Oval(0, 25, 22, 13), gloam[:6], 6).Add(px.Oval(0, -3, 15, 13), silk[:4], 5)
	addFace(m, 11)
	m.Add(paired(px.Poly(0, -15, 8, -14, 14, -7, 14, 0, 10, -6, 4, -8, 0, -11)), silk[1:], 3)
	m.Shade(paired(px.Path(0.5, 3, -13, 8, -11, 12, -6)), -1)
	m.Add(paired(px.Poly(0, 18, 9, 12, 15, 16, 0, 27)), bone[1:], 3).Add(px.Disc(0, 20, 2.8), gold[1:], 2.5)
	if glad {
		return withFeatures(m, silk, "..2332. .2....2 ....... ..kkk.. .k...k. x...... .PPx...",
			"....sx.... ...xXXx... .x......x. xXkkkkkkXx ..kwwwwk.. ...kRRk... ....xx....")
	}
	return withFeatures(m, silk, "....232 .2332.. ....... .kkkkk. x.w1kw. ..xxxx. .x.....",
		"....sx.... ...xXXx... ..x....x.. .x......x. .x.XXXX.x. ..X.ss.X.. ..........")
}

func childPortrait() *px.Canvas {
	m := px.NewModel(portraitSide, portraitSide)
	m.Add(paired(px.Oval(0, 0, 4, 9).Turn(-0.25).Move(18, 3)), yellow, 4).Add(paired(px.Disc(15, -6, 2.8)), red, 2)
	m.Add(px.Oval(0, 26, 15, 12), spirit[:5], 5).Add(px.Oval(0, -4, 14.5, 13), yellow, 6)
	addFace(m, 10.5)
	m.Add(px.Poly(-13, -1, -12, -11, 0, -16, 12, -11, 13, -1, 9, -8, 6, -5, 3, -9, -1, -5, -4, -9, -7, -5, -9, -8), yellow[1:], 3)
	m.Add(paired(px.Oval(4.5, 17, 4.5, 2.6)), bone[2:], 2)
	return withFeatures(m, green, "....... ..kkkk. .kww1kw ..w11kw ..w232w ...33.. PPx.x..",
		"...... ..xx.. ...... .kkkk. .kRRk. ..XX..")
}

func heroPortrait() *px.Canvas {
	m := px.NewModel(portraitSide, portraitSide)
	cowl := px.Union(px.Oval(0, -1, 18, 17), px.Poly(-12, -12, -5, -24, 12, -13))
	m.Add(px.Oval(0, 26, 22, 13), red, 6).Add(cowl, red, 8).Glow(px.Oval(0, 1, 14, 13), red[:1], 1)
	addFace(m, 9.5)
	m.Add(px.Poly(-13, 3, -12, -9, 0, -13, 12, -9, 13, 3, 9, -6, 7, -3, 3, -8, 0, -3, -4, -8, -8, -4, -10, -5), wood, 3)
	m.Add(px.Oval(0, -1, 16.5, 14).Cut(px.Oval(0, 3, 14.5, 13.5)).Within(px.Box(-20, -20, 20, 8)), red[1:], 2)
	m.Add(px.Path(3, -11, 14, -4, 17, 4, 17, 11, 14), bone[1:], 3).Add(px.Poly(4, 18, 10, 17, 12, 25, 5, 25), bone[1:], 2)
	return withFeatures(m, blue, "....... .kkkk.. k.wwkkk ..w21kw ..w32kw ...xxx. .......",
		"...s.. ..xx.. ...... .....X .XXXX. ..ss..")
}
