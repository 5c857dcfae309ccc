package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// mosaicCells is how many cells a mosaic is across.
const mosaicCells = 8

func (r *Room) layMosaics() {
	for _, cell := range cells(r.plan, Mosaic) {
		r.Floor.Stamp(mosaic(r.style), cell.X*Cell, cell.Y*Cell)
	}
}

// mosaic is a sun in small tiles, inside a ring of dressed stones.
func mosaic(s style) *px.Canvas {
	const side = mosaicCells * Cell
	brass := px.Ramp{0x5c4038, 0x86643c, 0xb08c4c, 0xd0b068}
	return px.Plot(side, side, func(x, y float64) px.Color {
		y /= 0.86
		radius, angle := math.Hypot(x, y), math.Atan2(y, x)
		// toSpoke is the distance in pixels to the nearest of some evenly spread lines from the middle.
		toSpoke := func(spokes float64) float64 { return math.Abs(math.Remainder(angle, 2*math.Pi/spokes)) * radius }
		tile := nearestSeeds(x/4, y/4, side, side)
		shade := 0
		if tile.gap < 0.14 {
			shade = -1
		}
		switch {
		case radius > 63:
			return px.Clear
		case radius > 61.8 || math.Abs(radius-53) < 0.8 || radius > 53 && toSpoke(24) < 0.6:
			return s.stone[2]
		case radius > 53:
			return s.stone[7+round(tile.random-0.9)]
		case math.Abs(radius-49) < 1 || math.Abs(radius-16) < 1:
			return brass[2]
		case radius < 12:
			return brass[3+shade]
		case radius > 19 && toSpoke(8) < (47-radius)/4:
			return brass[2+shade]
		case radius > 19 && toSpoke(16) < (40-radius)/7:
			return s.stone[7+shade]
		}
		return s.stone[3+shade+round(tile.random-0.3)]
	})
}
