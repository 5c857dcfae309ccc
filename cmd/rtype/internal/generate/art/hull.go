package art

import px "github.com/sortie/sortie/internal/media/pixel"

// The terrain's tile set has a row for each style of panel. A tile's column is
// the sum of its sides that face open space.
const (
	TileSize = 16

	OpenAbove = 1
	OpenRight = 2
	OpenBelow = 4
	OpenLeft  = 8
	TileEdges = 16
)

// The styles of panel.
const (
	Plate = iota
	Vent
	Pipes
	Truss
	Lamps
	Fan
	// Fixtures is the row of the deck's scenery. The dock's bays come after it.
	Fixtures
	// TileRows is the height of the tile set.
	TileRows = Fixtures + 1 + bays*BaySize
)

// The columns of the row of fixtures.
const (
	Rail = iota
	Mast
	Beacon
)

func hullTiles() *px.Canvas {
	c := px.NewCanvas(TileEdges*TileSize, TileRows*TileSize)
	for piece := range Beacon + 1 {
		c.Stamp(fixture(piece), piece*TileSize+TileSize/2, Fixtures*TileSize+TileSize/2)
	}
	for kind := range bays {
		c.Stamp(dockBay(kind), c.Width/2, (Fixtures+1+kind*BaySize)*TileSize+c.Width/2)
	}
	for style := range Fixtures {
		for open := range TileEdges {
			c.Stamp(hullTile(style, open), open*TileSize+TileSize/2, style*TileSize+TileSize/2)
		}
	}
	return c
}

func hullTile(style, open int) *px.Canvas {
	m := px.NewModel(TileSize, TileSize)
	panel := px.Box(-8, -8, 7, 7)
	m.Add(px.Box(-9, -9, 9, 9), px.Ash[:1], 1)
	switch style {
	case Plate:
		m.Add(panel, px.Ash[:5], 1.2).Groove(px.Box(-6, -6, -5, -5).Repeat(2, 10, 0).Repeat(2, 0, 9))
	case Vent:
		m.Add(panel, px.Ash[:5], 1.2).Groove(px.Box(-5, -4, 4, -3).Repeat(3, 0, 3))
	case Pipes:
		m.Add(px.Box(-12, -6, 12, -1), px.Brass[:4], 2.5).Add(px.Box(-12, 1, 12, 5), px.Steel[:4], 2).Add(px.Box(-2, -7, 2, 6), px.Ash[:5], 1.2)
	case Truss:
		m.Add(px.Union(px.Rod(-8, -8, 8, 8, 1.6), px.Rod(-8, 8, 8, -8, 1.6)), px.Steel[:4], 1.6).Add(px.Disc(0, 0, 2.8), px.Ash[:5], 2)
	case Lamps:
		m.Add(panel, px.Ash[:5], 1.2).Add(px.Box(-5, -2, 4, 4), px.Ash[:1], 1).Glow(px.Box(-4, -1, -2, 3).Repeat(3, 3, 0).Within(px.Box(-4, -1, 3, 3)), px.Lagoon[4:], 0.8)
	case Fan:
		m.Add(panel, px.Ash[:5], 1.2).Add(px.Disc(-0.5, -0.5, 5.4), px.Ash[:1], 1).Add(px.Poly(0, 0, 5, -2, 4.5, 2).Ring(4).Turn(0.5).Move(-0.5, -0.5), px.Steel[:4], 1)
	}
	for _, rim := range []struct {
		side  int
		shape px.Shape
	}{
		{OpenLeft, px.Box(-8, -12, -4, 12)}, {OpenRight, px.Box(4, -12, 8, 12)},
		{OpenBelow, px.Box(-12, 2, 12, 8)}, {OpenAbove, px.Box(-12, -8, 12, -2)},
	} {
		if open&rim.side == 0 {
			continue
		}
		m.Add(rim.shape, px.Steel[:6], 2)
		if rim.side&(OpenAbove|OpenBelow) != 0 {
			m.Shade(px.Box(7, -8, 8, 8).Within(rim.shape), -2)
			if open&(OpenLeft|OpenRight) != 0 {
				stripes := px.Poly(-12, 8, -8, 8, 8, -8, 4, -8).Repeat(5, 8, 0).Move(-16, 0)
				m.Paint(rim.shape, px.Ash[:4]).Paint(stripes.Within(rim.shape), px.Brass[1:])
			} else if style%2 == 0 {
				m.Glow(px.Box(-3, -8, 2, 8).Within(rim.shape.Grow(-2)), px.Fire[2:6], 0.9)
			}
		}
	}
	return m.Bare()
}

// fixture is scenery on the open deck.
func fixture(piece int) *px.Canvas {
	m := px.NewModel(TileSize, TileSize)
	switch piece {
	case Rail:
		m.Add(px.Union(px.Box(-12, 0, 12, 1), px.Box(-12, 4, 12, 5), px.Box(-5, 0, -4, 9).Repeat(2, 8, 0)), px.Steel[1:3], 1)
	case Mast:
		m.Add(px.Union(px.Rod(-6, -8, 6, 8, 0.9), px.Rod(-6, 8, 6, -8, 0.9)), wallPaint[2:], 1).Add(px.Box(-7, -12, -5, 12).Ring(2), px.Steel[:3], 1)
	case Beacon:
		m.Add(px.Poly(-7, 9, -2, 1, 2, 1, 7, 9), px.Steel[:3], 1).Glow(px.Disc(0, -1, 2.2), px.Crimson[1:4], 2)
	}
	return m.Bare()
}
