package tiled

import (
	"image"
	"image/color"
	"iter"
	"slices"

	"github.com/sortie/sortie/geom"
)

// The limits of one map.
const (
	maxCells    = 1 << 26 // in all its layers together
	maxTiles    = 1 << 18 // the highest tile number, over all its tilesets
	maxTileSize = 1 << 15 // in pixels
	maxDepth    = 64      // of groups in groups, and of properties in properties
)

// Map is a grid of cells with layers on it. Cell (0, 0) has its top left corner at pixel (0, 0).
type Map struct {
	Class string
	// Width and Height are in cells. An infinite map takes no notice of them: see [Map.Bounds].
	Width, Height         int
	TileWidth, TileHeight int
	Infinite              bool
	// Leftwards and Upwards reverse the order in which cells are drawn.
	Leftwards, Upwards bool
	Background         color.NRGBA
	// ParallaxOrigin is the centre of the view in which all layers line up.
	ParallaxOrigin geom.Vec
	// Layers are in drawing order. A group is followed by its members.
	Layers []*Layer
	// Tilesets are in order of FirstGID.
	Tilesets   []*Tileset
	Properties Properties
}

// GID is what a cell holds: 0 for nothing, or a tile's number in the map, and its flips.
type GID uint32

// The flips of a GID. The diagonal one, which swaps x and y, comes first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29
)

// Number returns g without its flips.
func (g GID) Number() int { return int(g & (1<<28 - 1)) }

// Tile returns the tile that g stands for, or false if there is none.
func (m *Map) Tile(g GID) (Tile, bool) {
	next, _ := slices.BinarySearchFunc(m.Tilesets, g.Number()+1, func(t *Tileset, n int) int { return t.FirstGID - n })
	if next == 0 {
		return Tile{}, false
	}
	set := m.Tilesets[next-1]
	return set.Tile(g.Number() - set.FirstGID)
}

// Tiles iterates over the tiles of every tileset, in order.
func (m *Map) Tiles() iter.Seq2[GID, Tile] {
	return func(yield func(GID, Tile) bool) {
		for g := GID(1); int(g) < m.GIDs(); g++ {
			if tile, ok := m.Tile(g); ok && !yield(g, tile) {
				return
			}
		}
	}
}

// GIDs returns the length of a table that every [GID.Number] of the map can index.
func (m *Map) GIDs() int {
	if len(m.Tilesets) == 0 {
		return 1
	}
	last := m.Tilesets[len(m.Tilesets)-1]
	return last.FirstGID + last.Count
}

// Layer returns the lowest layer of that name, or nil. A name may start with
// those of the groups around the layer, as in "Castle/Walls".
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.matches(name) {
			return l
		}
	}
	return nil
}

// Objects iterates over the objects of all layers, hidden ones too, in the file's order.
func (m *Map) Objects() iter.Seq2[*Layer, *Object] {
	return func(yield func(*Layer, *Object) bool) {
		for _, l := range m.Layers {
			for i := range l.Objects {
				if !yield(l, &l.Objects[i]) {
					return
				}
			}
		}
	}
}

// Object returns the object with that ID, as an object property holds it, or nil.
func (m *Map) Object(id int) *Object {
	for _, o := range m.Objects() {
		if o.ID == id {
			return o
		}
	}
	return nil
}

// Bounds returns the map's area in cells. That of an infinite map holds all its chunks.
func (m *Map) Bounds() image.Rectangle {
	if !m.Infinite {
		return image.Rect(0, 0, m.Width, m.Height)
	}
	var bounds image.Rectangle
	for _, l := range m.Layers {
		bounds = bounds.Union(l.Bounds)
	}
	return bounds
}

// Area returns [Map.Bounds] in pixels, as a camera's limits want it.
func (m *Map) Area() geom.Rect {
	cells, size := m.Bounds(), m.CellSize()
	return geom.R(float32(cells.Min.X)*size.X, float32(cells.Min.Y)*size.Y, float32(cells.Dx())*size.X, float32(cells.Dy())*size.Y)
}

// CellSize returns TileWidth and TileHeight.
func (m *Map) CellSize() geom.Vec { return geom.V(float32(m.TileWidth), float32(m.TileHeight)) }

// MemorySize returns the bytes that the cells take.
func (m *Map) MemorySize() (bytes int) {
	for _, l := range m.Layers {
		for _, c := range l.chunks {
			bytes += 8
			if c != nil {
				bytes += 4 * ChunkSize * ChunkSize
			}
		}
	}
	return bytes
}
