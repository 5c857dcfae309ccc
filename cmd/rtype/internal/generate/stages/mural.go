package stages

import "github.com/sortie/sortie/cmd/rtype/internal/generate/art"

// painted returns the ground of a mural, whose tile set is the named picture.
func painted(picture string, m *art.Mural) Ground {
	return Ground{
		Picture: picture, Width: m.Tiles.Width, Height: m.Tiles.Height, Cell: m.Cell,
		Layers: []Tiles{{Name: "scenery", Cells: m.Scenery}, {Name: "terrain", Cells: m.Terrain}},
	}
}

// skin returns how many pixels of solid ground there are at x, counted from the top or from the bottom.
func (g Ground) skin(x float64, fromTop bool) float64 {
	cells := g.Layers[len(g.Layers)-1].Cells
	height := rows * art.TileSize / g.Cell
	depth := 0
	for ; depth < height; depth++ {
		row := height - 1 - depth
		if fromTop {
			row = depth
		}
		if cells[row*len(cells)/height+int(pixels(x))/g.Cell] == 0 {
			break
		}
	}
	return float64(depth * g.Cell)
}

// standing puts a prefab on the floor at x. Its middle is feet pixels from its base.
func (g Ground) standing(prefab string, x, feet float64) Wave {
	return lone(prefab, x, rows-(g.skin(x, false)+feet)/art.TileSize)
}

// hanging is like standing, but upside down on the ceiling.
func (g Ground) hanging(prefab string, x, feet float64) Wave {
	return Wave{Prefab: prefab, X: x, Y: (g.skin(x, true) + feet) / art.TileSize, Flip: true}
}
