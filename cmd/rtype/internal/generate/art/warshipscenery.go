package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// What lies behind the plane of play has no outline, and is either hazy or in shadow, so that it is not taken for terrain.
var hangarShade = px.Ramp{px.Night[1], px.Night[2], px.Steel[0], px.Night[3], px.Steel[1], px.Steel[2]}

// paintUpperWorks draws the far side of the ship: outriggers below the keel, and masts and towers above the deck.
func paintUpperWorks(c *px.Canvas) {
	strut := outrigger()
	for x := 1480; x < 2800; x += 250 {
		c.Stamp(strut, x, int(afterKeel.at(float64(x)))+22)
	}
	stack := funnel(px.Haze, px.Haze[:3])
	for _, x := range []int{4600, 4690, 4900} {
		c.Stamp(stack, x, 144)
	}
	for _, x := range []int{4260, 4990, 5500} {
		c.Stamp(mast(), x, 118)
	}
	for i, x := 0, deckX+60; x < 5480; i, x = i+1, x+104 {
		c.Stamp(farHouse(i), x, 176)
	}
	c.Stamp(cradle(), 5330, 140)
}

func outrigger() *px.Canvas {
	m := px.NewModel(150, 84)
	m.Add(px.Union(px.Path(2, -50, -40, -20, 14, 0, -40, 20, 14, 50, -40), px.Box(-36, -14, 36, -11)), px.Haze[:5], 2)
	m.Add(px.Poly(-60, 6, -50, 6, -36, 20, -50, 34, -60, 34, -54, 20), px.Haze[:5], 1.5)
	m.Add(px.Oval(0, 20, 56, 12), px.Haze, 10).Groove(px.Box(-30, 8, -29, 32).Repeat(4, 20, 0))
	return m.Bare()
}

func mast() *px.Canvas {
	m := px.NewModel(170, 184)
	m.Add(px.Path(0.55, -82, 88, 0, -66, 82, 88), px.Haze[:3], 1)
	for i := range 6 {
		f := float64(i)
		m.Add(px.Poly(0, 0, -11, 5, 3, 8).Move(-12-7*f, -44+13*f), px.Cumulus[2+i%2*2:4+i%2*2], 1)
	}
	m.Add(px.Union(px.Path(1.8, -16, 92, -3, -30, 3, -30, 16, 92), px.Path(0.8, -13, 70, 11, 48, -9, 28, 7, 8, -5, -10), px.Box(-1, -88, 2, -30)), px.Haze, 1.5)
	m.Add(px.Union(px.Box(-26, -56, 26, -54), px.Box(-14, -70, 14, -68), px.Poly(-15, -38, 15, -38, 9, -26, -9, -26)), px.Haze, 1.5)
	m.Add(px.Disc(16, -4, 13).Cut(px.Disc(25, -10, 14)), px.Haze, 3)
	return m.Glow(px.Disc(0.5, -88, 2), px.Fire[2:5], 2).Bare()
}

func farHouse(seed int) *px.Canvas {
	noise := px.Noise{Seed: 80 + seed}
	m := px.NewModel(120, 64)
	for tier := 2; tier >= 0; tier-- {
		half := math.Round(56 - float64(tier)*17 - 8*noise.Cell(tier, 0))
		top := 10 - float64(tier)*15
		if noise.Cell(0, 1)*3.4 < float64(tier) {
			continue
		}
		m.Add(px.Poly(-half, top, half-5, top, half, top+24, -half, top+24), px.Haze[:5], 2).Add(px.Box(-half-3, top-1, half, top+2), px.Haze, 1)
		m.Shade(px.Box(5-half, top+6, 8-half, top+9).Repeat(int(half)/3-2, 6, 0), -2)
	}
	return m.Bare()
}

// cradle is the empty berth from which the bridge has cast off.
func cradle() *px.Canvas {
	m := px.NewModel(170, 140)
	for _, side := range []float64{-1, 1} {
		m.Add(px.Poly(side*40, 70, side*62, 0, side*56, -44, side*40, -62, side*66, -54, side*82, 0, side*74, 70), px.Haze, 4)
		m.Groove(px.Disc(side*70, -2, 3).Repeat(4, -side*3, 16))
		m.Add(px.Path(1.2, side*58, -30, side*44, -6, side*40, 14), px.Haze[:3], 1)
	}
	return m.Add(px.Poly(-50, 70, -36, 26, 36, 26, 50, 70), px.Haze, 3).Groove(px.Box(-28, 34, -24, 52).Repeat(7, 8.5, 0)).Bare()
}

// paintHangar draws the hangar's far wall: a row of bays, with parked fighters or an open door to the sky.
func paintHangar(c *px.Canvas) {
	const width = 144
	bays := [...]*px.Canvas{hangarBay(width, false), hangarBay(width, true)}
	for i := range (deckX - hangarX) / width {
		c.Stamp(bays[[]int{1, 0, 0, 1, 0, 0, 1, 0}[i]], hangarX+i*width+width/2, 128)
	}
	for _, x := range []int{hangarX, deckX} {
		c.Stamp(hangarPortal(), x, 128)
	}
}

// hangarPortal is the far post of the hangar's mouth, with its landing lights.
func hangarPortal() *px.Canvas {
	m := px.NewModel(100, 200)
	m.Add(px.Poly(-48, -100, 30, -100, 8, -50, 8, 0, -10, 0, -12, -50).Mirror(), px.Ramp{px.Night[2], px.Steel[0], px.Night[3], px.Steel[1], px.Haze[0]}, 3)
	return m.Groove(px.Box(-12, -42, 8, -41).Repeat(5, 0, 21)).Glow(px.Disc(-1, -52, 2).Repeat(6, 0, 21), px.Brass[2:4], 2).Bare()
}

func hangarBay(width int, open bool) *px.Canvas {
	m := px.NewModel(width, 168)
	wall := px.Box(-80, -90, 80, 90)
	door := px.Poly(-36, -34, 36, -34, 50, -20, 50, 34, 40, 44, -40, 44, -50, 34, -50, -20)
	if open {
		m.Add(wall.Cut(door), hangarShade, 1).Add(door.Grow(6).Cut(door), hangarShade[1:], 2.5)
		m.Glow(px.Box(-34, -39, -30, -37).Repeat(9, 8, 0), px.Brass[2:4], 1)
	} else {
		m.Add(wall, hangarShade, 1).Groove(px.Box(-80, -44, 80, -43).Repeat(6, 0, 22))
		for _, y := range []float64{-14, 40} {
			m.Add(px.Poly(-44, y-26, 44, y-26, 52, y-18, 52, y+16, -52, y+16, -52, y-18), hangarShade[:2], 1)
			m.Shade(px.Poly(-8, y-26, 8, y-26, 40, y+16, -40, y+16), 1).Glow(px.Box(-8, y-26, 8, y-24), px.Brass[3:5], 1)
			m.Add(px.Union(px.Poly(-30, y+4, -10, y-3, 14, y-3, 24, y-14, 29, y-14, 26, y+7, -12, y+8), px.Path(1, -12, y+8, -12, y+15), px.Path(1, 14, y+8, 14, y+15)), hangarShade[2:], 3)
			m.Glow(px.Oval(-11, y-1, 5, 2), px.Lagoon[3:6], 2).Add(px.Box(-56, y+16, 56, y+20), hangarShade[1:], 1.5)
		}
	}
	m.Add(px.Rod(-80, -62, 80, -62, 3).Repeat(2, 0, 8), hangarShade, 3).Add(px.Rod(-80, 70, 80, 70, 3.5), px.Brass[:3], 3)
	for _, side := range []float64{-1, 1} {
		m.Add(px.Poly(side*80, -90, side*44, -90, side*63, -56, side*63, 62, side*54, 90, side*80, 90), hangarShade[1:], 2)
		m.Shade(px.Oval(side*72, -56, 3.5, 6).Repeat(7, 0, 19), -2)
	}
	return m.Bare()
}
