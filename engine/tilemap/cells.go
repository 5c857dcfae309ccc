package tilemap

import (
	"image"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// Cells is a [Terrain] as it is now, for reading many cells quickly. It does not
// notice a change of the world, so get it anew from [Terrain.Cells] in each tick.
type Cells struct {
	// Map is nil while there is none.
	Map  *assets.TileMap
	Grid tiled.Grid
	// Origin is where the grid's pixel (0, 0) lies in the world.
	Origin geom.Vec
	// Bounds holds the cells of the terrain's tile layers or, if it has none, of the map.
	Bounds image.Rectangle

	// layer is the named one, and tileLayers those that it is or holds.
	layer      *tiled.Layer
	tileLayers []*tiled.Layer
	offset     geom.Vec // of the grid, in the map
	solid      []bool   // by tile number
	surface    *surface
}

func noCells() *Cells {
	return &Cells{Grid: tiled.Grid{Width: 16, Height: 16}, layer: &tiled.Layer{}, surface: &surface{}}
}

// newCells returns the terrain of a layer of m, which may be nil.
func newCells(m *assets.TileMap, layer *tiled.Layer, isSolid func(tiled.Tile) bool) *Cells {
	c := noCells()
	c.Map = m
	c.Grid = m.Grid
	c.Bounds = m.Bounds()
	if layer == nil {
		return c
	}
	c.layer = layer
	c.solid = make([]bool, m.GIDs())
	for g, tile := range m.Tiles() {
		c.solid[g] = isSolid(tile)
	}
	c.tileLayers = slices.DeleteFunc(tileLayersIn(m.Map, layer), func(l *tiled.Layer) bool { return !isSolidLayer(l, layer) })
	c.Grid, c.offset = gridOf(m.Map, c.tileLayers)
	for i, l := range c.tileLayers {
		if i == 0 {
			c.Bounds = l.Bounds
		}
		c.Bounds = c.Bounds.Union(l.Bounds)
	}
	c.surface = newSurface(m, c.Grid, layer, c.solid)
	return c
}

// isSolidLayer reports whether l is the named layer, or is within it with no property "solid" that is false on the way.
func isSolidLayer(l, named *tiled.Layer) bool {
	return l == named || l != nil && l.Properties.Bool("solid", true) && isSolidLayer(l.Group, named)
}

// gridOf returns the grid and offset of the lowest of some layers, or the map's own if there are none.
func gridOf(m *tiled.Map, layers []*tiled.Layer) (tiled.Grid, geom.Vec) {
	if len(layers) == 0 {
		return m.Grid, geom.Vec{}
	}
	return layers[0].Grid, layers[0].Offset
}

// Solid reports whether cell (x, y) holds a solid tile, of whatever shape.
func (c *Cells) Solid(x, y int) bool {
	for _, l := range c.tileLayers {
		if c.isSolidTile(l.At(x, y)) {
			return true
		}
	}
	return false
}

func (c *Cells) isSolidTile(g tiled.GID) bool {
	return g.Number() < len(c.solid) && c.solid[g.Number()]
}

// Blocked reports whether cell (x, y) holds a solid tile, or a solid object reaches into it. A path keeps out of such cells.
func (c *Cells) Blocked(x, y int) bool {
	return c.Solid(x, y) || len(c.surface.objects) > 0 && c.surface.objectInCell(image.Pt(x, y), c.offset)
}

// At returns the topmost tile in cell (x, y), solid or not, or 0.
func (c *Cells) At(x, y int) tiled.GID {
	for _, l := range slices.Backward(c.tileLayers) {
		if g := l.At(x, y); g.Number() != 0 {
			return g
		}
	}
	return 0
}

// Reach returns the area of the world in which a tile in cell (x, y) can be solid.
func (c *Cells) Reach(x, y int) geom.Rect {
	inGrid := c.surface.reach.Move(c.Grid.Corner(image.Pt(x, y)).Add(c.Origin))
	reach := inGrid
	for _, l := range c.tileLayers {
		reach = reach.Union(inGrid.Move(l.Offset.Sub(c.offset)))
	}
	return reach
}

// Watcher tells a cache, such as one of paths or shadows, which cells of a terrain to read again.
type Watcher struct {
	terrain   *Terrain
	seen      *Cells
	revisions []uint64 // of seen's tile layers
	changed   []image.Point
}

// Watch returns a new watcher. Each cache needs one of its own.
func (t *Terrain) Watch() *Watcher { return &Watcher{terrain: t} }

// Changes returns the cells that may differ from what they were at the last call, whether they were set,
// restored or loaded. Some may be listed twice, and the list is valid until the next call.
//
// If all is true, any cell may differ, and so may the grid: that is so on the first call, after
// a reload or a change of level, and after very many changes. A move of the whole map is not reported.
func (w *Watcher) Changes() (cells []image.Point, all bool) {
	now := w.terrain.Cells()
	all = now != w.seen
	w.seen = now
	w.changed = w.changed[:0]
	for i := 0; i < len(now.tileLayers) && !all; i++ {
		var remembered bool
		w.changed, remembered = now.tileLayers[i].AppendChanged(w.changed, w.revisions[i])
		all = !remembered
	}
	w.revisions = w.revisions[:0]
	for _, l := range now.tileLayers {
		w.revisions = append(w.revisions, l.Revision())
	}
	if all {
		return nil, true
	}
	return w.changed, false
}
