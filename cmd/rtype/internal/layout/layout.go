// Package layout is the source of the game's stages, which it writes as Tiled maps.
package layout

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/art"
	"github.com/sortie/sortie/cmd/rtype/internal/pixel"
)

const rows = 16

// Stage is a plan of a stage. Distances are in tiles.
type Stage struct {
	Title, Music string
	Length       int
	Sky          []Backdrop
	Blocks       []Block
	Waves        []Wave
}

// Backdrop is a picture behind the terrain, which passes at a fraction of its speed.
type Backdrop struct {
	Picture  string
	Parallax float64
	X, Y     float64 // in pixels
	Once     bool    // it does not repeat
}

// Block is a solid rectangle.
type Block struct{ X, Y, Width, Height int }

// Wave is a prefab, or a file of them, that appears as X nears the screen.
type Wave struct {
	Prefab     string
	X, Y       float64
	Count, Gap int  // how many, and the ticks between them
	Flip       bool // upside down
}

func floor(x, width, height int) Block   { return Block{x, rows - height, width, height} }
func ceiling(x, width, height int) Block { return Block{x, 0, width, height} }

func (s Stage) solid(x, y int) bool {
	y = min(max(y, 0), rows-1)
	return slices.ContainsFunc(s.Blocks, func(b Block) bool {
		return b.X <= x && x < b.X+b.Width && b.Y <= y && y < b.Y+b.Height
	})
}

// tile picks the tile whose rims face the open sides of a cell. Styles come in runs, so that pipes join.
func (s Stage) tile(x, y int) int {
	if !s.solid(x, y) {
		return 0
	}
	open := 0
	for side, step := range map[int][2]int{art.OpenAbove: {0, -1}, art.OpenRight: {1, 0}, art.OpenBelow: {0, 1}, art.OpenLeft: {-1, 0}} {
		if !s.solid(x+step[0], y+step[1]) {
			open |= side
		}
	}
	noise := pixel.Noise{Seed: 2}
	style := []int{art.Plate, art.Plate, art.Pipes, art.Truss}[int(4*noise.Cell((x+2*y)/5, y))]
	if style == art.Plate {
		style = []int{art.Plate, art.Plate, art.Vent, art.Vent, art.Lamps, art.Fan}[int(6*noise.Cell(x, y+rows))]
	}
	return 1 + style*art.TileEdges + open
}
