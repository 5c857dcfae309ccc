package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func bridgeSheet() px.Sheet {
	whole := bridge()
	holes := px.Union(px.Disc(30, -84, 34), px.Disc(84, 6, 26), px.Disc(-24, -48, 10), px.Disc(24, 46, 11))
	burnt := wrecked(whole, px.Box(-99, -99, 99, 99).Cut(holes))
	torn := px.Plot(whole.Width, whole.Height, func(x, y float64) px.Color {
		ix, iy := int(x+float64(whole.Width)/2), int(y+float64(whole.Height)/2)
		if holes(x, y) < 7+7*px.Threshold(ix, iy) {
			return burnt.At(ix, iy)
		}
		return whole.At(ix, iy)
	})
	return px.Sheet{px.Still("idle", whole), px.Still("torn", torn)}
}

// bridge is the warship's tower, flying by itself. Its reactor and batteries are sprites of their own.
func bridge() *px.Canvas {
	m := px.NewModel(168, 188)
	m.Add(px.Union(px.Box(17, -92, 20, -50), px.Box(4, -82, 33, -80), px.Path(0.6, 5, -80, 18, -66, 32, -80)), hullGrey, 1.5).Glow(px.Disc(18.5, -90, 2.4), px.Fire[2:], 2)
	m.Add(px.Poly(44, -46, 62, -52, 66, 0, 40, 0), hullGrey, 9).Paint(px.Poly(40, -39, 70, -48, 70, -40, 40, -31), hullRed)
	for i := range 5 {
		f := float64(i)
		m.Add(px.Poly(10, -8+4*f, 82-4*f, -34+15*f, 76-4*f, -20+14*f, 14, 8+4*f), px.Brass, 2.5)
	}
	for _, x := range []float64{-14, 18, 48} {
		y := 74 - math.Abs(x-18)/4
		m.Glow(px.Oval(x, y+4, 6, 15), px.Fire[2:], 5).Add(px.Poly(x-6, y-22, x+6, y-22, x+11, y+2, x-11, y+2), px.Ash, 6).Add(px.Box(x-11, y-1, x+11, y+3), px.Brass, 1.5)
	}
	m.Add(px.Poly(-20, -40, 36, -40, 46, 30, -22, 30), hullGrey[:5], 7).Groove(px.Box(-22, -24, 46, -23).Repeat(4, 0, 14))
	m.Add(px.Path(2.4, -20, -8, 14, -8, 24, -18, 24, -36).Mirror(), px.Brass, 2.4).Add(px.Rod(-20, 0, 30, 0, 4), px.Ash, 3)
	m.Glow(px.Oval(-2, 0, 3, 2.4).Repeat(4, 9, 0), px.Fire[2:], 2)
	for _, tier := range [][3]float64{{-2, 34, -70}, {-18, 40, -56}, {-36, 44, -41}} {
		left, right, top := tier[0], tier[1], tier[2]
		m.Add(px.Poly(left, top, right-4, top, right, top+15, left+8, top+15), hullGrey, 3)
		m.Add(px.Poly(left+3, top+4, right-14, top+4, right-14, top+10, left+6, top+10), px.Ash[:1], 1)
		m.Glow(px.Box(left+6, top+5, left+11, top+9).Repeat(int(right-left-18)/6, 6, 0), px.Venom[3:], 2)
		m.Add(px.Poly(left-5, top+1, left, top-2, right-2, top-2, right, top+1), px.Brass, 1.2)
	}
	keel := px.Poly(-78, 26, 62, 22, 68, 34, 54, 56, -18, 60, -48, 48)
	m.Add(keel, hullRed, 12).Groove(px.Box(-40, 34, -39, 60).Repeat(6, 18, 0).Within(keel))
	m.Add(px.Poly(-82, 24, 64, 20, 68, 32, -68, 34), hullGrey, 2).Paint(px.Path(1.3, -70, 33, 68, 31), px.Brass[1:])
	m.Glow(px.Disc(-30, 42, 1.8).Repeat(5, 18, 0), px.Fire[3:], 2)
	m.Add(px.Box(17, -4, 27, 4).Ring(8).Turn(math.Pi/8).Move(-32, 0), hullGrey, 2).Add(px.Disc(-32, 0, 22), px.Brass, 5)
	m.Glow(px.Disc(-32, 0, 16), px.Ramp{px.Ink, px.Ink, px.Fire[0], px.Fire[1], px.Fire[3]}, 15).Shade(px.Rod(4, 0, 16, 5, 1).Ring(6).Move(-32, 0), -3)
	return m.Groove(px.Disc(19, 0, 0.9).Ring(16).Move(-32, 0)).Render()
}

// reactorSheet is the bridge's weak point, behind an iris.
func reactorSheet() px.Sheet {
	draw := func(open, t float64, ramp px.Ramp) *px.Canvas {
		m := px.NewModel(36, 36)
		ball := px.Disc(0, 0, 16)
		m.Glow(ball, ramp, 10+4*pulse(t)).Shade(px.Path(0.8, 5, 0, 10, 4, 13, 10).Ring(6).Turn(t*math.Pi/3), 1)
		iris := ball.Cut(px.Disc(0, 0, 15*open-1))
		return m.Add(iris, hullGrey, 9-7*open).Groove(px.Rod(0, 2, 16, 8, 0.6).Ring(6).Turn(open).Within(iris)).Render()
	}
	return append(enemySheet(4, 70, func(t float64) *px.Canvas { return draw(1, t, px.Venom) }),
		px.Still("shut", draw(0, 0, px.Venom)),
		px.Clip{Name: "open", Millis: 160, Once: true, Frames: px.Frames(3, func(t float64) *px.Canvas { return draw(0.3+0.7*t, 0, px.Venom) })},
		px.Clip{Name: "warn", Millis: 50, Frames: px.Frames(2, func(t float64) *px.Canvas { return draw(1, t, px.Orchid) })},
	)
}
