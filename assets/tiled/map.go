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
	MaxCells    = 1 << 26 // in all its layers together
	MaxTiles    = 1 << 18 // the highest tile number, over all its tilesets
	MaxTileSize = 1 << 15 // in pixels
	maxDepth    = 64      // of groups in groups, and of properties in properties
)

// Map is a grid of cells with layers on it. Its pixels are those of the screen, on any grid.
type Map struct {
	// Name is that of an LDtk level.
	Name, Class string
	// Width and Height are in cells. An infinite map takes no notice of them: see [Map.Bounds].
	Width, Height         int
	TileWidth, TileHeight int
	Infinite              bool
	// Grid says where the cells are.
	Grid Grid
	// Extent is the area of an LDtk map, in pixels. It need not be whole cells, or start at (0, 0).
	Extent geom.Rect
	// Leftwards and Upwards reverse the order in which orthogonal cells are drawn.
	Leftwards, Upwards bool
	Background         color.NRGBA
	// ParallaxOrigin is the centre of the view in which all layers line up.
	ParallaxOrigin geom.Vec
	// Layers are in drawing order. A group is followed by its members.
	Layers []*Layer
	// Tilesets are in order of FirstGID.
	Tilesets   []*Tileset
	Properties Properties
	// Neighbors are the levels that touch an LDtk level. In the map of a whole project they are all its levels.
	Neighbors []Neighbor

	revision uint64
}

// Neighbor is another level of an LDtk project.
type Neighbor struct {
	Name string
	// Side is where it lies: n, ne, e, se, s, sw, w or nw; o if it overlaps; < or > if it is on
	// a lower or a higher floor. It is empty in the map of a whole project.
	Side string
	// Area is where it lies, in this map's pixels.
	Area geom.Rect
}

// GID is what a cell holds: 0 for nothing, or a tile's number in the map, and its flips.
type GID uint32

// The flips of a GID. The diagonal one, which swaps x and y, comes first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29
)

// In a hexagonal map these turn a tile clockwise, after FlipX and FlipY. There is no diagonal flip.
const (
	Turn60  GID = 1 << 29
	Turn120 GID = 1 << 28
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

// TileOfClass returns the first tile of a class, or 0. The class of an IntGrid value is its name in LDtk.
func (m *Map) TileOfClass(class string) GID {
	for g, tile := range m.Tiles() {
		if tile.Class == class {
			return g
		}
	}
	return 0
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
	if !m.Extent.Empty() {
		return m.Grid.CellsIn(m.Extent)
	}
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
	if !m.Extent.Empty() {
		return m.Extent
	}
	return m.Grid.Area(m.Bounds())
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
