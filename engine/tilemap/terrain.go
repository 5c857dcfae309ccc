package tilemap

import (
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Terrain makes a layer solid where it is drawn, whether or not it is visible.
// It is a [collide.ShapedTerrain].
//
// A tile is solid in the shapes from Tiled's collision editor or, if it has none,
// all over. An object is solid in its own shape. A property "solid" that is false
// leaves a tile, shape or object out. A property "oneway" that is true, on one
// of those or on the layer, makes a platform that stops only what comes down on it.
//
// If the map is unloaded, or a reload loses the layer, nothing is solid.
// Goroutines may share a Terrain, except for the first call after a reload.
type Terrain struct {
	// Position is where the map's pixel (0, 0) lies in the world, as for a [Renderer].
	Position geom.Vec
	// Center points at the centre of the view, such as a camera's, for a layer that has parallax.
	// While it is nil, the layer is solid where it was placed.
	Center *geom.Vec

	manager *assets.Manager
	id      assets.ID[assets.TileMap]
	name    string
	isSolid func(tiled.Tile) bool
	// identity is a digest of the names of the map and layer, plus the number of reloads.
	identity uint64

	m *assets.TileMap // the version of the map that the rest was made for
	// layer is the named one, and tileLayers those that it is or holds.
	layer      *tiled.Layer
	tileLayers []*tiled.Layer
	solid      []bool // by tile number
	size       geom.Vec

	// mutex guards what surface works out when it is first asked.
	mutex   sync.Mutex
	surface *surface
}

// NewTerrain returns the terrain of the named tile layer, object layer or group.
// The solid tiles are those for which solid returns true. If it is nil, they are
// all those that do not have a property "solid" that is false.
func NewTerrain(manager *assets.Manager, id assets.ID[assets.TileMap], layer string, solid func(tiled.Tile) bool) (*Terrain, error) {
	if solid == nil {
		solid = func(t tiled.Tile) bool { return t.Properties.Bool("solid", true) }
	}
	file := assets.NameOf(manager, id)
	identity := fnv.New64a()
	fmt.Fprintln(identity, file, layer)
	t := &Terrain{manager: manager, id: id, name: layer, isSolid: solid, identity: identity.Sum64()}
	t.refresh()
	if t.m == nil {
		return nil, errors.New("tilemap: the map is not loaded")
	}
	if t.layer != t.m.Layer(layer) || t.layer.Kind == tiled.ImageLayer {
		var names []string
		for _, l := range t.m.Layers {
			if l.Kind != tiled.ImageLayer {
				names = append(names, l.Name)
			}
		}
		return nil, fmt.Errorf("%s: no layer of tiles or objects called %q; it has %q", file, layer, names)
	}
	for _, l := range t.m.Layers {
		if l.In(t.layer) && l.Kind != tiled.ImageLayer && l.Parallax != t.layer.Parallax {
			return nil, fmt.Errorf("%s: layer %q has another parallax than its group %q, so they are not one terrain", file, l.Name, layer)
		}
	}
	return t, nil
}

func (t *Terrain) refresh() {
	if m, _ := assets.Get(t.manager, t.id); m != t.m {
		t.rebuild(m)
	}
}

func (t *Terrain) rebuild(m *assets.TileMap) {
	t.m = m
	t.identity++
	t.layer = &tiled.Layer{}
	t.tileLayers, t.solid = nil, nil
	t.surface = &surface{}
	if m == nil {
		return
	}
	t.size = m.CellSize()
	t.solid = make([]bool, m.GIDs())
	for g, tile := range m.Tiles() {
		t.solid[g] = t.isSolid(tile)
	}
	if l := m.Layer(t.name); l != nil {
		t.layer = l
		t.surface = newSurface(m, l, t.solid)
		t.tileLayers = t.surface.tileLayers
	}
}

// origin returns where the map's pixel (0, 0) is for this layer.
func (t *Terrain) origin() geom.Vec {
	if t.Center == nil || t.m == nil {
		return t.Position
	}
	return snap(t.Position.Add(parallaxShift(t.m, t.layer, t.Center.Sub(t.Position))))
}

// CellSize returns the size of a cell, in pixels.
func (t *Terrain) CellSize() geom.Vec {
	t.refresh()
	return t.size
}

// Cell returns the cell that holds a point of the world.
func (t *Terrain) Cell(p geom.Vec) image.Point {
	t.refresh()
	return cellOf(p.Sub(t.origin()).Sub(t.layer.Offset), t.size)
}

// Solid reports whether cell (x, y) holds a solid tile, of whatever shape. Those outside the layer do not.
func (t *Terrain) Solid(x, y int) bool {
	t.refresh()
	for _, l := range t.tileLayers {
		if t.isSolidTile(l.At(x, y)) {
			return true
		}
	}
	return false
}

func (t *Terrain) isSolidTile(g tiled.GID) bool {
	return g.Number() < len(t.solid) && t.solid[g.Number()]
}

// SolidAt reports whether a point is in a solid object, or in a cell that holds
// a solid tile of whatever shape. [Terrain.Contains] follows the tile's shapes.
func (t *Terrain) SolidAt(p geom.Vec) bool {
	t.refresh()
	local := p.Sub(t.origin())
	for _, l := range t.tileLayers {
		if cell := cellOf(local.Sub(l.Offset), t.size); t.isSolidTile(l.At(cell.X, cell.Y)) {
			return true
		}
	}
	if len(t.surface.objects) == 0 {
		return false
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.surface.inObject(local)
}

// Contains reports whether a point is inside what is solid. One-way shapes have no inside.
func (t *Terrain) Contains(p geom.Vec) bool {
	t.refresh()
	if t.surface.wholeCells {
		return t.SolidAt(p)
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.surface.contains(p.Sub(t.origin()))
}

// Overlaps reports whether area reaches into what is solid. Touching is not
// enough, and one-way shapes do not count.
func (t *Terrain) Overlaps(area geom.Rect) bool {
	t.refresh()
	if t.surface.wholeCells {
		return t.overlapsCells(area.Move(t.origin().Scale(-1)))
	}
	area = area.Intersect(t.surface.bounds.Move(t.origin()).Grow(1))
	if !(area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y) {
		return false
	}
	var box, edge collide.Convex
	box.Set(&collide.Shape{Size: area.Size()}, 0, geom.Vec{}, geom.V(1, 0))
	for e := range collide.Edges(t, area) {
		edge.SetEdge(&e, area.Center())
		if gap, _ := box.Separation(&edge, geom.Vec{}); gap < 0 && !e.OneWay {
			return true
		}
	}
	return t.Contains(area.Center())
}

func (t *Terrain) overlapsCells(area geom.Rect) bool {
	l := t.tileLayers[0]
	cells := cellsOf(area, t.size).Intersect(l.Bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if t.isSolidTile(l.At(x, y)) {
				return true
			}
		}
	}
	return false
}

// Tile returns the topmost tile in cell (x, y), solid or not, or false if it is empty.
func (t *Terrain) Tile(x, y int) (tiled.Tile, bool) {
	t.refresh()
	for _, l := range slices.Backward(t.tileLayers) {
		if tile, ok := t.m.Tile(l.At(x, y)); ok {
			return tile, true
		}
	}
	return tiled.Tile{}, false
}

// Layout says where the terrain is, for package collide.
func (t *Terrain) Layout() collide.Layout {
	t.refresh()
	origin := t.origin()
	return collide.Layout{
		Origin:     origin,
		Bounds:     t.surface.bounds,
		WholeCells: t.surface.wholeCells && origin == geom.Vec{},
		Digest:     t.identity + t.surface.changes() + uint64(math.Float32bits(origin.X))<<32 + uint64(math.Float32bits(origin.Y)),
	}
}

// Patch returns the surface in one square, for package collide. [collide.Edges] is easier to use.
func (t *Terrain) Patch(x, y int) []collide.Edge {
	t.refresh()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.surface.patch(image.Pt(x, y))
}
