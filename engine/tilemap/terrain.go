package tilemap

import (
	"errors"
	"fmt"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// Terrain says which cells of a tile layer are solid. Positions are in the
// layer's own pixels, with cell (0, 0) at the origin: its offset and parallax
// affect only drawing. If the map is unloaded, or a reload loses the layer,
// nothing is solid.
//
// Goroutines may share a Terrain, except for the first call after a reload.
type Terrain struct {
	manager *assets.Manager
	id      assets.ID[assets.TileMap]
	name    string
	isSolid func(tiled.Tile) bool

	m     *assets.TileMap // that the rest was made for
	layer *tiled.Layer
	solid []bool // by tile number
	size  geom.Vec
}

// NewTerrain returns the terrain of the named tile layer. The solid tiles are
// those for which solid returns true. If it is nil, they are all those that do
// not have a property "solid" that is false.
func NewTerrain(manager *assets.Manager, id assets.ID[assets.TileMap], layer string, solid func(tiled.Tile) bool) (*Terrain, error) {
	if solid == nil {
		solid = func(t tiled.Tile) bool { return t.Properties.Bool("solid", true) }
	}
	t := &Terrain{manager: manager, id: id, name: layer, isSolid: solid}
	if t.refresh(); t.m == nil {
		return nil, errors.New("tilemap: the map is not loaded")
	}
	if t.layer != t.m.Layer(layer) || t.layer.Kind != tiled.TileLayer {
		var names []string
		for _, l := range t.m.Layers {
			if l.Kind == tiled.TileLayer {
				names = append(names, l.Name)
			}
		}
		return nil, fmt.Errorf("%s: no tile layer %q; it has %q", assets.NameOf(manager, id), layer, names)
	}
	return t, nil
}

func (t *Terrain) refresh() {
	if m, _ := assets.Get(t.manager, t.id); m != t.m {
		t.rebuild(m)
	}
}

func (t *Terrain) rebuild(m *assets.TileMap) {
	t.m, t.layer, t.solid = m, &tiled.Layer{}, nil
	if m == nil {
		return
	}
	if l := m.Layer(t.name); l != nil {
		t.layer = l
	}
	t.size, t.solid = m.CellSize(), make([]bool, m.GIDs())
	for g, tile := range m.Tiles() {
		t.solid[g] = t.isSolid(tile)
	}
}

// CellSize returns the size of a cell, in pixels.
func (t *Terrain) CellSize() geom.Vec {
	t.refresh()
	return t.size
}

// Cell returns the cell that holds a point.
func (t *Terrain) Cell(p geom.Vec) image.Point { return cellOf(p, t.CellSize()) }

// Solid reports whether cell (x, y) is solid. Those outside the layer are not.
func (t *Terrain) Solid(x, y int) bool {
	t.refresh()
	n := t.layer.At(x, y).Number()
	return n < len(t.solid) && t.solid[n]
}

// SolidAt reports whether a point is in a solid cell.
func (t *Terrain) SolidAt(p geom.Vec) bool {
	cell := t.Cell(p)
	return t.Solid(cell.X, cell.Y)
}

// Overlaps reports whether area reaches into a solid cell. Touching one is not enough.
func (t *Terrain) Overlaps(area geom.Rect) bool {
	size := t.CellSize()
	cells := cellsOf(area, size).Intersect(t.layer.Bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if t.Solid(x, y) {
				return true
			}
		}
	}
	return false
}

// Tile returns the tile in cell (x, y), solid or not, or false if it is empty.
func (t *Terrain) Tile(x, y int) (tiled.Tile, bool) {
	if t.refresh(); t.m == nil {
		return tiled.Tile{}, false
	}
	return t.m.Tile(t.layer.At(x, y))
}
