package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// mother is the body of the cave's queen. Her heart lies in the hollow at (-44, 0), behind two tusks.
func mother(t float64) *px.Canvas {
	m, noise := px.NewModel(176, 216), px.Noise{Seed: 14}
	for i := range 5 {
		x := float64(i)*19 - 26
		m.Add(horn(x, -55, x+14+4*float64(i)+6*pulse(t+float64(i)/5), -106+math.Abs(x-8)*0.28, -8, 8).Mirror(), px.Bone[:5], 6)
	}
	// The egg sac, and the brood that shows through it.
	m.Add(lumpy(px.Oval(44, 0, 42, 66), 1, 12, 2), px.Venom[:4], 26)
	for i := range 34 {
		sin, cos := math.Sincos(float64(i) * 2.4)
		out := math.Sqrt(1 - float64(i)/34)
		x := 50 + 29*out*cos
		y := 54 * out * sin
		radius := 4.6 + 3*noise.Cell(i, 0) + 1.2*pulse(t+noise.Cell(i, 1))
		m.Add(px.Disc(x, y, radius), px.Venom[1:], radius).Shade(horn(x+1, y-1, x-2, y+3, 2, 2), -2)
	}
	for i := range 4 {
		x := float64(i) * 15
		m.Add(horn(x+10, -66+x*0.2, x+34, -8-x*0.1, -12, 4.6).Mirror(), px.Bone[:5], 4)
	}
	// The carapace, plate over plate.
	for i := range 4 {
		x := 14 - 14*float64(i)
		height := 78 - 7*math.Pow(math.Abs(float64(i)-0.7), 1.5) - 3*pulse(t+float64(i)/6)
		plate := lumpy(px.Oval(x, 0, 24, height), i, 9, 1.4)
		m.Add(plate, hide, 15).Paint(plate.Cut(plate.Move(-3, 0)), px.Crimson[1:])
		for spot := range 5 {
			y := 12 + float64(spot)*height/6.4
			m.Glow(px.Disc(x+17*math.Sqrt(1-y*y/height/height)-2, y, 2.3-0.25*float64(spot)).Mirror(), amber, 1.2+3*pulse(t-float64(spot)/6))
		}
	}
	// The face.
	m.Add(horn(-28, -40, -78, -74, -12, 10).Mirror(), px.Bone[1:], 8)
	m.Shade(px.Rod(-36, -58, -46, -44, 0.6).Repeat(3, -8, -3).Mirror(), -2)
	m.Add(lumpy(px.Oval(-38, 0, 31, 46), 7, 7, 1.6), px.Crimson[:5], 13)
	m.Shade(px.Path(0.6, 26, 0, 32, 2, 42, 1).Ring(20).Move(-42, 0).Within(px.Oval(-38, 0, 29, 44)), -1)
	for _, eye := range [][3]float64{{-44, -37, 4.6}, {-30, -35, 3.8}, {-19, -26, 3}} {
		ball := px.Disc(eye[0], eye[1], eye[2]).Mirror()
		m.Add(ball.Grow(1.5), px.Flesh[:2], 1).Glow(ball, amber[1:], eye[2]).Add(px.Oval(eye[0]-1, eye[1], 0.9, eye[2]*0.7).Mirror(), px.Flesh[:1], 1)
	}
	m.Add(px.Disc(-44, 0, 27), px.Flesh[:3], 4)
	m.Add(px.Poly(28, -3.5, 19, 0, 28, 3.5).Ring(14).Move(-44, 0), px.Bone[2:], 1.5)
	return m.Render()
}

// tusk is the upper half of the mother's jaws; the lower is its mirror image.
func tusk() *px.Canvas {
	m := px.NewModel(84, 52)
	for i := range 5 {
		x := float64(i)*9 - 24
		m.Add(horn(x, -2, x-2, 21-2*math.Abs(float64(i)-1), 1.5, 3.6), px.Bone[2:], 3)
	}
	m.Add(horn(22, -2, -39, 23, 17, 13), px.Bone, 9)
	m.Shade(px.Path(0.6, 8, -22, 12, -10, 8, 4).Repeat(4, -11, 1), -2)
	m.Add(px.Union(horn(6, -16, 16, -25, -1, 3), horn(-10, -13, -4, -24, -1, 3)), px.Bone[1:], 2)
	m.Add(lumpy(px.Oval(25, -1, 9, 13), 5, 4, 1.2), px.Crimson, 7)
	return m.Groove(px.Path(0.55, 20, -10, 24, -1, 20, 8).Repeat(3, 4, 0)).Render()
}

// broodHeart is the mother's weak point, which in the end tears free of her.
func broodHeart(t float64) *px.Canvas {
	m := px.NewModel(56, 56)
	beat := 2.5 * (1 - t) * (1 - t)
	for _, artery := range [][4]float64{{6, -8, 16, -21}, {-3, -10, -4, -23}, {10, 2, 23, -5}, {8, 8, 19, 18}} {
		m.Add(px.Rod(artery[0], artery[1], artery[2], artery[3], 3.8), hide[1:], 3.5).Add(px.Disc(artery[2], artery[3], 1.8), px.Flesh[:2], 1)
	}
	m.Add(px.Union(px.Disc(-7, -6, 12+beat), px.Disc(7, -3, 12+beat), px.Oval(-2, 8, 13+beat, 14+beat)), px.Crimson[1:], 10)
	m.Paint(px.Path(0.7, 9, 0, 13, 2, 16, 0, 22, 3).Ring(8).Move(-3, 1), amber[1:])
	wound := lumpy(px.Oval(-4, 1, 9+beat/2, 10+beat/2), 3, 3, 1.2)
	m.Add(wound.Grow(1.4), px.Flesh[:2], 1).Glow(wound, px.Venom[1:], 8-beat)
	m.Shade(px.Union(px.Disc(-4, -2, 3), horn(-2, -2, -7, 6, -4, 2.2)), -3) // the next queen, curled inside
	return m.Render()
}

// sealedHeart is the heart while plates of bone are closed over it.
func sealedHeart() *px.Canvas {
	m := px.NewModel(56, 56).Add(px.Disc(0, 0, 20), px.Flesh[:2], 1)
	for i := range 7 {
		m.Add(horn(14, 0, 0, 0, 4, 7).Turn(float64(i)*2*math.Pi/7), px.Bone[:4], 4)
	}
	return m.Render()
}

// stalkEye is the tip of one of the mother's two stalks.
func stalkEye(t float64, iris px.Ramp) *px.Canvas {
	m := px.NewModel(36, 36)
	m.Add(px.Union(horn(4, -7, -14, -13, 4, 3.4), horn(6, -6, 12, -16, 1, 2.6)).Mirror(), px.Bone[1:], 2.5)
	m.Add(px.Disc(2, 0, 11.5), px.Crimson, 8).Add(px.Disc(-2, 0, 9), px.Bone[2:], 7)
	m.Glow(px.Disc(-4, 2*t, 5.6), iris, 4).Add(px.Oval(-5, 2*t, 1.2, 3.8), px.Flesh[:1], 1)
	return m.Render()
}
