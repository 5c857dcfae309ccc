package stages

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
	"github.com/sortie/sortie/internal/media/pixel"
)

// block is a solid rectangle of hull plating.
type block struct{ x, y, width, height int }

type blocks []block

func floor(x, width, height int) block   { return block{x, rows - height, width, height} }
func ceiling(x, width, height int) block { return block{x, 0, width, height} }

func (bs blocks) solid(x, y int) bool {
	y = min(max(y, 0), rows-1)
	return slices.ContainsFunc(bs, func(b block) bool {
		return b.x <= x && x < b.x+b.width && b.y <= y && y < b.y+b.height
	})
}

// tile picks the tile whose rims face the open sides of a cell. Styles come in runs, so that pipes join.
func (bs blocks) tile(x, y int) int {
	if !bs.solid(x, y) {
		return 0
	}
	open := 0
	for side, step := range map[int][2]int{art.OpenAbove: {0, -1}, art.OpenRight: {1, 0}, art.OpenBelow: {0, 1}, art.OpenLeft: {-1, 0}} {
		if !bs.solid(x+step[0], y+step[1]) {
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

func (bs blocks) ground(length int) Ground {
	terrain := Tiles{Name: "terrain"}
	for i := range rows * length {
		terrain.Cells = append(terrain.Cells, bs.tile(i%length, i/length))
	}
	return Ground{"hull", art.TileSize * art.TileEdges, art.TileSize * art.TileRows, art.TileSize, []Tiles{terrain}}
}
