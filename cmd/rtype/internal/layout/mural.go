package layout

import "github.com/sortie/sortie/cmd/rtype/internal/art"

// painted returns the ground of a mural, whose tile set is the named picture.
func painted(picture string, m *art.Mural) Ground {
	return Ground{
		Picture: picture, Width: m.Tiles.Width, Height: m.Tiles.Height, Cell: m.Cell,
		Layers: []Tiles{{Name: "scenery", Cells: m.Scenery}, {Name: "terrain", Cells: m.Terrain}},
	}
}
