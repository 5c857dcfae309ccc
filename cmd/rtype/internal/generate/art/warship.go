package art

import (
	"math"
	"sync"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Where the parts of the warship lie along the third stage, in pixels. The route goes under
// the stern and the keel, in by the hangar's mouth, out on to the deck and over the prow.
const (
	sternX, hangarX, deckX, prowX = 1152, 2880, 4032, 5952
	warshipLength                 = 14400 // most of it open sky, for the fight with the bridge
)

// The lines of the after hull, which hangs overhead, and of the fore hull, which lies below.
var (
	afterKeel = contour{sternX, 176, 1312, 176, 1376, 160, 1536, 96, 1664, 80, 2080, 80, 2128, 64, 2400, 64, 2448, 80,
		2784, 80, 2880, 48, deckX - 32, 48, deckX + 48, 16, deckX + 72, -8}
	afterDeck = contour{sternX, 8, 1232, 4, 1280, -12}
	foreDeck  = contour{2752, 262, 2848, 224, hangarX, 208, 5440, 208, 5600, 196, 5760, 172, 5880, 146, prowX, 126}
	foreKeel  = contour{5560, 330, 5700, 262, 5790, 222, 5850, 184, 5900, 156, prowX, 130}

	hullGrey = px.Ramp{px.Steel[0], px.Steel[1], px.Steel[2], px.Steel[3], px.Steel[4], px.Cumulus[6]}
	hullRed  = px.Crimson[:5]
)

// Warship returns the terrain of the third stage.
var Warship = sync.OnceValue(func() *Mural {
	back := px.NewCanvas(warshipLength, muralHeight)
	front := px.NewCanvas(warshipLength, muralHeight)
	paintUpperWorks(back)
	paintHangar(back)
	paintHull(front)
	paintFittings(back, front)
	return cutMural(back, front.Outlined(px.Ink), TileSize)
})

// plating returns the steps by which the seams, rivets and stains of riveted strakes darken or lighten a pixel.
func plating(x int, along float64, strake int) int {
	row := int(math.Floor(along / float64(strake)))
	v := int(wrap(along, float64(strake)))
	shifted := x + row*23 + 640
	u, grime := shifted%56, px.Noise{Seed: 70}
	switch {
	case v == 0 || u == 0:
		return -1
	case v == 1 && grime.Cell(shifted/56, row) > 0.35, u == 3 && v%4 == 3:
		return 1
	case grime.Cell(x, row+99) > 0.93 && float64(v) < grime.Cell(x, row)*float64(strake):
		return -1
	}
	return 0
}

func paintHull(c *px.Canvas) {
	for ix := sternX; ix < prowX; ix++ {
		x := float64(ix)
		top := afterDeck.at(x)
		keel := afterKeel.at(x)
		deck := foreDeck.at(x)
		stem := foreKeel.at(x)
		for iy := range muralHeight {
			switch y := float64(iy) + 0.5; {
			case y > top && y < keel:
				c.Set(ix, iy, afterHull(ix, iy, keel))
			case y > deck && y < stem:
				c.Set(ix, iy, foreHull(ix, iy, y-deck, stem-y))
			}
		}
	}
}

// afterHull is grey above a brass line and red below it, where it curves away into the light off the clouds.
func afterHull(x, y int, keel float64) px.Color {
	above, belly := keel-float64(y)-0.5, keel*0.6-8
	switch {
	case above < 5:
		return px.Ramp{px.Cumulus[5], px.Steel[2], px.Steel[2], px.Steel[3], px.Steel[0]}.Step(int(above))
	case above < belly:
		round := 0.2 + 0.5*above/belly + 0.3*math.Exp(-(above-5)/5) + (px.Threshold(x, y)-0.5)*0.07
		return hullRed.Step(hullRed.Index(round) + plating(x, 48-48*above/belly, 16))
	case above < belly+5:
		return px.Ramp{px.Crimson[0], px.Brass[2], px.Brass[3], px.Brass[4], px.Steel[0]}.Step(int(above - belly))
	}
	return hullGrey.Step(2 + plating(x, belly+4-above, 14))
}

// foreHull has a sunlit deck edge, an armoured side, and a red forefoot under the prow.
func foreHull(x, y int, below, above float64) px.Color {
	switch belt := below - 36; {
	case below < 9:
		return hullGrey.Step([]int{5, 5, 4, 3, 3, 3, 2, 0, 1}[int(below)] - int(wrap(float64(x), 32)/31))
	case above < 4:
		return px.Brass.Step(4 - int(above))
	case belt < 0:
		return hullGrey.Step(2 + plating(x, below-9, 14))
	case belt < 5:
		return px.Ramp{px.Steel[0], px.Brass[4], px.Brass[3], px.Brass[2], px.Crimson[0]}.Step(int(belt))
	default:
		return hullRed.Step(hullRed.Index(0.25+0.42*min(above/60, 1)+(px.Threshold(x, y)-0.5)*0.07) + plating(x, belt-5, 16))
	}
}

// paintFittings adds what is bolted to the hull. Whatever sticks out of front is as deadly as the hull.
func paintFittings(back, front *px.Canvas) {
	port := px.NewModel(10, 10).Add(px.Disc(0, 0, 4), px.Brass[:5], 1.5).Glow(px.Disc(0, 0, 2.3), px.Fire[3:6], 2).Bare()
	dark := px.NewModel(10, 10).Add(px.Disc(0, 0, 4), px.Brass[:5], 1.5).Add(px.Disc(0, 0, 2.3), px.Steel[:2], 1).Bare()
	for x := sternX + 132; x < 5560; x += 20 {
		glass := []*px.Canvas{port, port, dark}[int(3*px.Noise{Seed: 5}.Cell(x, 0))]
		if x/20%9 > 6 {
			continue
		}
		if x < deckX-40 {
			front.Stamp(glass, x, int(afterKeel.at(float64(x))*0.4)-8)
		}
		if x > hangarX {
			front.Stamp(glass, x, int(foreDeck.at(float64(x)))+23)
		}
	}
	front.Stamp(transom(), sternX+56, 92).Stamp(crest(), 1336, 84)
	rib, grille := hullRib(), hullGrille()
	for x := 1710; x < 5500; x += 180 {
		if x < deckX-60 {
			front.Stamp(rib, x, int(afterKeel.at(float64(x)))-46)
			front.Stamp(grille, x+90, int(afterKeel.at(float64(x+90)))-20)
		}
		if x > hangarX {
			front.Stamp(rib, x, 208+48)
		}
	}
	front.Stamp(gondola(160), 1904, 96).Stamp(gondola(128), 2624, 96).Stamp(keelFin(), 2272, 104)
	for _, x := range []int{3200, 3744} {
		front.Stamp(bulkhead(), x, 176)
	}
	front.Stamp(upsideDown(bulkhead()), 3472, 80).Stamp(upsideDown(bulkhead()), 3904, 64)
	front.Stamp(deckhouse(128, 32), 4416, 192).Stamp(deckhouse(160, 32), 4784, 192).Stamp(funnel(hullGrey, hullRed), 4784, 136)
	front.Stamp(deckhouse(224, 32), 5152, 192).Stamp(deckhouse(128, 32), 5184, 160)
	front.Stamp(figurehead(), 5850, 170)
	for x := deckX + 40; x < 5840; x++ {
		deck := int(foreDeck.at(float64(x)))
		for rise := range 9 {
			if x%12 == 0 || rise%4 == 0 {
				back.Set(x, deck-rise-1, px.Steel[2+rise/8*2])
			}
		}
	}
}

// transom is the engine block, with a socket for each of the three thrusters.
func transom() *px.Canvas {
	m := px.NewModel(128, 176)
	m.Add(px.Poly(-56, -84, 20, -84, 44, -60, 44, 60, 20, 84, -56, 84), px.Ash, 3)
	for _, y := range []float64{-56, 0, 56} {
		m.Add(px.Path(2.5, 0, y-10, 34, y-10, 46, y, 58, y), px.Brass[:5], 2.5)
		m.Add(px.Poly(-56, y-24, -10, y-24, 22, y-12, 28, y, 22, y+12, -10, y+24, -56, y+24), hullGrey, 16)
		m.Groove(px.Box(-22, y-24, -21, y+24).Repeat(2, 22, 0))
		m.Add(px.Box(-50, y-26, -42, y+26), px.Brass[:5], 3)
		m.Add(px.Box(-37, y-9, -27, y+9), px.Ash[:1], 1).Glow(px.Box(-36, y-8, -28, y-6).Repeat(4, 0, 4.5), px.Fire[1:6], 1)
		m.Paint(px.Poly(-16, y-24, -8, y-24, -2, y, -8, y+24, -16, y+24, -10, y), hullRed)
	}
	return m.Render()
}

// crest is the fleet's badge, a winged sun, on the ship's quarter.
func crest() *px.Canvas {
	m := px.NewModel(140, 64)
	for i := range 4 {
		f := float64(3 - i)
		m.Add(both(px.Poly(8, -10+5*f, 68-11*f, -22+10*f, 60-11*f, -11+9*f, 8, 2+4*f)), px.Brass, 2)
	}
	m.Add(cogwheel(25, 14, 0, 0), px.Brass, 3).Add(px.Disc(0, 0, 17), hullGrey[:3], 1.5)
	return m.Add(px.Union(px.Poly(0, -4, 15, 0, 0, 4).Ring(4), px.Poly(0, -3, 11, 0, 0, 3).Ring(4).Turn(math.Pi/4)), px.Brass[1:], 2.5).Render()
}

func hullRib() *px.Canvas {
	m := px.NewModel(20, 96).Add(px.Poly(-4, -46, 4, -46, 7, -34, 7, 34, 4, 46, -4, 46, -7, 34, -7, -34), hullGrey[:5], 2.5)
	return m.Groove(px.Oval(0, -30, 2, 3.5).Repeat(6, 0, 12)).Render()
}

func hullGrille() *px.Canvas {
	m := px.NewModel(60, 20).Add(px.Rod(-21, 0, 21, 0, 7), hullGrey[:5], 2).Add(px.Rod(-20, 0, 20, 0, 4), px.Ash[:1], 1)
	return m.Glow(px.Box(-20, -3, -18, 3).Repeat(9, 5, 0), px.Fire[1:5], 1.2).Render()
}

// gondola is a glazed cabin that hangs 32 pixels below the keel.
func gondola(width float64) *px.Canvas {
	h := width / 2
	m := px.NewModel(int(width)+24, 48)
	m.Add(px.Poly(-h-10, -20, h+8, -20, h+2, 4, h-8, 16, 8-h, 16, -h, 4), hullGrey, 7)
	m.Add(px.Box(-h-10, -22, h+8, -15), px.Brass[:5], 2)
	m.Add(px.Poly(8-h, -9, h-2, -9, h-6, 1, 12-h, 1), px.Ash[:1], 1)
	m.Glow(px.Box(14-h, -7, 21-h, -1).Repeat(int(width-20)/10, 10, 0), px.Fire[3:6], 3)
	return m.Groove(px.Box(4-h, 6, h-4, 7)).Bare()
}

// keelFin is the ventral rudder, which reaches down past the middle of the screen.
func keelFin() *px.Canvas {
	m := px.NewModel(144, 96)
	m.Add(px.Poly(-48, -42, 68, -42, 30, 0, 4, 40, -48, 40, -40, 0), hullGrey, 5)
	m.Paint(px.Box(-60, 14, 60, 44), hullRed).Paint(px.Box(-60, 9, 60, 13), px.Brass)
	m.Groove(px.Union(px.Path(0.6, -22, -40, -20, 0, -30, 40), px.Box(-44, -24, 50, -23), px.Disc(-12, -32, 1).Repeat(7, 10, 0)))
	m.Add(px.Poly(0, -20, 14, -8, 0, 4, 5, -8).Repeat(2, -12, 0), px.Brass, 1.5)
	return m.Add(px.Rod(-42, 35, 4, 35, 5), hullGrey, 5).Glow(px.Disc(-46, 35, 2.5), px.Fire[2:], 2).Bare()
}

// bulkhead is a blast door, half closed, 32 pixels wide and 64 high.
func bulkhead() *px.Canvas {
	m := px.NewModel(56, 64)
	m.Add(px.Poly(-27, 33, -14, 10, 14, 10, 27, 33), hullGrey[:5], 2).Add(px.Box(-16, -32, 16, 33), hullGrey, 3)
	m.Groove(px.Box(-9, -12, 9, -10).Repeat(7, 0, 6))
	cap := px.Box(-16, -32, 16, -19)
	return m.Add(cap, px.Ash[:4], 2).Paint(px.Poly(-24, -18, -19, -18, -5, -32, -10, -32).Repeat(5, 10, 0).Within(cap), px.Brass[2:]).Bare()
}

func deckhouse(width, height float64) *px.Canvas {
	w, h := width/2, height/2
	m := px.NewModel(int(width)+16, int(height))
	m.Add(px.Poly(-w, -h, w, -h, w+7, h+2, -w-7, h+2), hullGrey[:5], 3).Add(px.Box(-w-3, -h, w+3, 5-h), hullGrey, 2)
	m.Add(px.Box(10-w, 10-h, w-34, 18-h), px.Ash[:1], 1).Glow(px.Box(12-w, 12-h, 18-w, 16-h).Repeat(int(width-44)/8, 8, 0), px.Fire[3:6], 2)
	m.Add(px.Rod(w-18, 16-h, w-18, h, 6), hullRed, 2).Groove(px.Disc(w-18, 17-h, 2))
	return m.Groove(px.Box(10-w, h-8, 22-w, h-7).Repeat(2, 0, 3).Repeat(int(width-40)/20, 20, 0)).Bare()
}

// funnel is a raked stack, 80 pixels high.
func funnel(body, band px.Ramp) *px.Canvas {
	m := px.NewModel(88, 80)
	stack := px.Poly(-34, -90, 18, -90, 38, 90, -30, 90)
	m.Add(stack, body, 24).Paint(px.Box(-44, -24, 44, -10), band).Shade(px.Box(-44, -40, 44, -30), -2)
	m.Groove(px.Box(-44, 4, 44, 5).Repeat(3, 0, 13))
	m.Add(px.Rod(-32, -37, 24, -37, 3), body, 3).Add(px.Path(2, 20, -28, 28, 40), body, 2)
	return m.Bare()
}

// figurehead is the gilded eagle that spreads its wing along the prow.
func figurehead() *px.Canvas {
	m := px.NewModel(260, 130)
	for i := range 7 {
		f := float64(i)
		m.Add(px.Poly(70, -28, 60-3*f, -12, -126+11*f, 24+6.5*f, -116+11*f, 14+6*f), px.Brass, 2.5)
	}
	m.Add(px.Oval(0, 0, 40, 12).Turn(-0.4).Move(44, -10), px.Brass, 9)
	m.Groove(px.Path(0.6, 20, -6, 16, 1, 25, 3).Repeat(5, 10, -4.2))
	m.Add(px.Poly(96, -52, 116, -50, 126, -38, 122, -28, 117, -37, 96, -32), px.Steel, 3)
	m.Add(px.Poly(56, -40, 72, -42, 64, -52, 92, -56, 104, -50, 102, -32, 84, -20, 66, -14), px.Brass, 7)
	return m.Glow(px.Poly(86, -48, 99, -45, 92, -41), px.Fire[2:], 1.5).Render()
}
