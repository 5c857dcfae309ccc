package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// A mural is as high as the field of play, and its tile set is this wide.
const muralHeight, tileSetWidth = 256, 1024

// Mural is a stage that was painted as one long picture, and then cut into tiles.
type Mural struct {
	Width, Cell int // of the picture and of a tile, in pixels
	// Scenery and Terrain are tile numbers, row by row, with 0 for none. Only Terrain is solid.
	Scenery, Terrain []int
	Tiles            *px.Canvas
}

type muralTile [TileSize * TileSize]px.Color

// cutMural lays front over back and cuts them into cells, of TileSize at most. A cell is
// solid if front nearly fills it, so that a slope does not kill a ship that seems clear of it.
func cutMural(back, front *px.Canvas, cell int) *Mural {
	columns, area := front.Width/cell, cell*cell
	m := &Mural{Width: front.Width, Cell: cell, Scenery: make([]int, columns*muralHeight/cell), Terrain: make([]int, columns*muralHeight/cell)}
	numbers := map[muralTile]int{{}: 0}
	var tiles []muralTile
	for at := range m.Terrain {
		var tile muralTile
		covered := 0
		for i := range area {
			x, y := at%columns*cell+i%cell, at/columns*cell+i/cell
			tile[i] = front.At(x, y)
			if tile[i] != px.Clear {
				covered++
			} else {
				tile[i] = back.At(x, y)
			}
		}
		number, known := numbers[tile]
		if !known {
			tiles = append(tiles, tile)
			number = len(tiles)
			numbers[tile] = len(tiles)
		}
		if 10*covered >= 7*area {
			m.Terrain[at] = number
		} else {
			m.Scenery[at] = number
		}
	}
	across := tileSetWidth / cell
	m.Tiles = px.NewCanvas(tileSetWidth, (len(tiles)+across-1)/across*cell)
	for n := range tiles {
		for i, color := range tiles[n][:area] {
			m.Tiles.Set(n%across*cell+i%cell, n/across*cell+i/cell, color)
		}
	}
	return m
}

// contour is a line from left to right through points given as x, y, x, y, and so on.
type contour []float64

// at returns the line's height, which is level beyond its ends.
func (c contour) at(x float64) float64 {
	for i := 2; i < len(c); i += 2 {
		if x < c[i] {
			return c[i-1] + (c[i+1]-c[i-1])*max(x-c[i-2], 0)/(c[i]-c[i-2])
		}
	}
	return c[len(c)-1]
}

// wrap returns x modulo period, from 0 up even for a negative x.
func wrap(x, period float64) float64 { return x - period*math.Floor(x/period) }

// upsideDown returns a copy of c that is mirrored from top to bottom.
func upsideDown(c *px.Canvas) *px.Canvas {
	return px.NewCanvas(c.Width, c.Height).Fill(func(x, y int) px.Color { return c.At(x, c.Height-1-y) })
}

// cogwheel returns a toothed wheel round the origin, with a window between each pair of spokes.
func cogwheel(radius float64, teeth, spokes int, turn float64) px.Shape {
	tooth := min(radius*2.2/float64(teeth), 7)
	return func(x, y float64) float64 {
		r, a := math.Hypot(x, y), math.Atan2(y, x)-turn
		rim := r - radius + tooth*(1-min(max(1.6*math.Cos(a*float64(teeth)), -1), 1))/2
		if spokes == 0 {
			return rim
		}
		sector := 2 * math.Pi / float64(spokes)
		spoke := math.Abs(wrap(a, sector)-sector/2)*r - radius*0.09
		return max(rim, min(spoke, radius*0.8-tooth-r, r-radius*0.26))
	}
}
