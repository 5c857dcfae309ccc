package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// BaySize is the side, in tiles, of the square bays that make the dock's far wall. They follow the panels in the tile set.
const BaySize = TileEdges

// The kinds of bay.
const (
	WindowBay = iota
	PumpBay
	FurnaceBay
	bays
)

// wallPaint is darker and bluer than anything that can be hit.
var wallPaint = px.Ramp{px.Ink, px.Night[1], px.Night[2], px.Steel[0], px.Night[3], px.Steel[1], px.Steel[2]}

func dockBay(kind int) *px.Canvas {
	const side = BaySize * TileSize
	m := px.NewModel(side, side)
	opening := px.Poly(-104, -52, -78, -80, 78, -80, 104, -52, 104, 56, 88, 72, -88, 72, -104, 56)
	m.Add(px.Box(-130, -130, 130, 130), wallPaint[1:5], 1)
	m.Groove(func(x, y float64) float64 { return min(wrap(y, 24), wrap(x+16*math.Floor(y/24), 32)) - 1 })
	m.Add(px.Box(-140, -100, 140, -90), wallPaint, 5).Add(px.Box(-140, 84, 140, 90), px.Lagoon[:5], 3).Add(px.Box(-140, 93, 140, 103), wallPaint, 5)
	m.Add(px.Union(px.Box(-66, -102, -60, -88), px.Box(-66, 82, -60, 105)).Repeat(3, 63, 0), wallPaint[1:], 1.5)
	switch kind {
	case WindowBay:
		windowBay(m, opening)
	case PumpBay:
		pumpBay(m)
	case FurnaceBay:
		furnaceBay(m)
	}
	// Half a pillar stands at each side, and its lamps light the wall.
	m.Add(px.Box(-139, -140, -117, 140).Repeat(2, side, 0), wallPaint[1:], 4)
	m.Groove(px.Rod(-128, -112, -128, -98, 3).Repeat(7, 0, 35).Repeat(2, side, 0))
	for _, y := range []float64{-70, 35} {
		m.Shade(func(x, dy float64) float64 {
			return math.Hypot(128-math.Abs(x), (dy-y)*0.8) - 16 - 16*px.Threshold(int(x+128), int(dy+128))
		}, 1)
		m.Glow(px.Rod(-128, y-6, -128, y+6, 2.4).Repeat(2, side, 0), px.Brass[1:5], 2.2)
	}
	return m.Bare()
}

func windowBay(m *px.Model, opening px.Shape) {
	m.Add(opening, nil, 1)
	m.Add(px.Union(px.Rod(-42, -82, -34, 74, 2.4), px.Rod(42, -82, 34, 74, 2.4), px.Rod(-104, 48, 104, 48, 1.2)), wallPaint[1:], 2.4)
	m.Add(opening.Grow(7).Cut(opening), wallPaint[2:], 3.5).Paint(px.Shape(stripes).Within(px.Box(-86, 73, 86, 79)), px.Brass[:3])
	link := px.Union(px.Oval(0, 0, 2.4, 3.6).Cut(px.Oval(0, 0, 0.9, 2)), px.Box(-1, 2, 1, 6))
	m.Add(link.Repeat(7, 0, 8).Move(66, -78), px.Steel[:3], 1)
	m.Add(px.Path(1.6, 0, -4, 0, 1, 5, 5, 1, 9, -4, 7, -5, 3).Move(66, -18), px.Steel[:3], 1.4).Add(px.Box(61, -27, 71, -20), px.Brass[:3], 2)
}

func pumpBay(m *px.Model) {
	well := px.Disc(-44, -8, 56)
	m.Add(well, px.Ramp{px.Ink}, 1).Glow(px.Disc(-44, -8, 50), px.Lagoon[2:6], 44)
	m.Add(horn(14, 0, 56, 0, 10, 9).Ring(6).Move(-44, -8), wallPaint[:6], 5).Add(px.Disc(-44, -8, 15), wallPaint[1:], 12)
	m.Add(well.Grow(6).Cut(well.Grow(-3)), wallPaint[1:], 4.5).Groove(px.Disc(57.5, 0, 1.3).Ring(20).Move(-44, -8))
	for _, x := range []float64{48, 88} {
		m.Add(px.Box(x-4, -92, x+4, 86), wallPaint[1:], 4).Add(px.Rod(x, -46, x, 44, 16), wallPaint[1:], 16)
		m.Paint(px.Box(x-16, -36, x+16, -28), px.Brass[:3]).Groove(px.Box(x-16, -16, x+16, -15).Repeat(2, 0, 54))
		m.Add(px.Rod(x, -4, x, 26, 4), px.Ramp{px.Ink}, 1).Glow(px.Rod(x, x/6, x, 26, 2.4), px.Lagoon[2:6], 2.4)
	}
}

// furnaceBay is where the scrap goes: a grate with a low fire behind it.
func furnaceBay(m *px.Model) {
	flames := px.Noise{Seed: 9}
	arch := px.Union(px.Oval(0, -10, 90, 62), px.Box(-90, -10, 90, 72))
	m.Paint(func(x, y float64) float64 { return arch(x, y) - 8 - 20*px.Threshold(int(x+128), int(y+128)) }, px.Forge[:5])
	for step := range px.Forge[:7] {
		m.Glow(func(x, y float64) float64 {
			heat := (y+62)/25 + 3.4*(flames.Cloud(x/15+20, y/44+20, 3)-0.5) + px.Threshold(int(x+128), int(y+128))/2
			return max(arch(x, y), min(float64(step), 9*(float64(step)-heat))-0.1)
		}, px.Forge[step:step+1], 1)
	}
	m.Add(px.Union(px.Box(-74, -80, -70, 76).Repeat(7, 24, 0), px.Box(-90, 8, 90, 13)).Within(arch.Grow(2)), px.Forge[:4], 2)
	m.Add(arch.Grow(9).Cut(arch), px.Ash[:4], 4).Groove(px.Rod(70, 0, 110, 0, 0.6).Ring(24).Move(0, 4).Within(arch.Grow(9).Cut(arch)))
}
