package tilemap

import (
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Terrain makes a layer solid where it is drawn, whether or not it is visible.
// It is a [collide.ShapedTerrain].
//
// A tile is solid in the shapes from Tiled's collision editor. If it has none, it is solid all
// over or, on a grid of diamonds or hexagons, in its cell. An object is solid in its own shape.
// A property "solid" that is false leaves out a tile, a shape, an object or a layer of a group.
// A property "oneway" that is true, on one of those, makes a platform that stops only what comes down on it.
//
// If the map is unloaded, or a reload loses the layer, nothing is solid.
// Goroutines may share a Terrain, except for the first call after the map has been changed, moved or reloaded.
type Terrain struct {
	// Position is where the map's pixel (0, 0) lies in the world, as for a [Renderer].
	// The terrain of a [Level] adds it to the position of the entity.
	Position geom.Vec
	// Center points at the centre of the view, such as a camera's, for a layer that has parallax.
	// While it is nil, the layer is solid where it was placed.
	Center *geom.Vec

	// The map is level's or, if that is nil, id's.
	level   *Level
	manager *assets.Manager
	id      assets.ID[assets.TileMap]
	isSolid func(tiled.Tile) bool

	// cells was made for this resource, layer and list. The level's entity is at place.
	resource *assets.TileMap
	layer    string
	passable []string
	place    geom.Vec
	cells    *Cells
	// identity is a digest of the names of those, and of the number of reloads.
	identity, reloads uint64
}

// NewTerrain returns the terrain of the named tile layer, object layer or group, in a map
// that does not change in play. For the map of an entity, see [Level.Terrain].
//
// The solid tiles are those for which solid returns true. If it is nil, they are
// all those that do not have a property "solid" that is false.
func NewTerrain(manager *assets.Manager, id assets.ID[assets.TileMap], layer string, solid func(tiled.Tile) bool) (*Terrain, error) {
	t := &Terrain{manager: manager, id: id, layer: layer, isSolid: solid, cells: noCells()}
	cells := t.refresh()
	if cells.Map == nil {
		return nil, errors.New("tilemap: the map is not loaded")
	}
	if err := checkTerrain(assets.NameOf(manager, id), cells.Map.Map, layer); err != nil {
		return nil, err
	}
	return t, nil
}

// checkTerrain returns an error unless the named layer can be a terrain.
func checkTerrain(file string, m *tiled.Map, name string) error {
	named := m.Layer(name)
	if named == nil || named.Kind == tiled.ImageLayer {
		return missingLayer(file, m, name)
	}
	for _, l := range m.Layers {
		if isSolidLayer(l, named) && l.Kind != tiled.ImageLayer && l.Parallax != named.Parallax {
			return fmt.Errorf("%s: layer %q has another parallax than its group %q, so they are not one terrain", file, l.Name, name)
		}
	}
	return nil
}

// refresh catches up with the map. It writes nothing if that is as it was.
func (t *Terrain) refresh() *Cells {
	if t.level != nil {
		t.followLevel()
	} else if m, _ := assets.Get(t.manager, t.id); m != t.cells.Map {
		t.rebuild(assets.NameOf(t.manager, t.id), t.id, m, m)
	}
	return t.cells
}

func (t *Terrain) followLevel() {
	e, c, live := t.level.resolve()
	if live == nil {
		if t.cells.Map != nil {
			t.rebuild("", 0, nil, nil)
			t.place = geom.Vec{}
		}
		return
	}
	if place := t.level.maps.positionOf(e); place != t.place {
		t.place = place
	}
	if live.TileMap == t.cells.Map && c.Terrain == t.layer && slices.Equal(c.Passable, t.passable) {
		return
	}
	t.layer = c.Terrain
	t.passable = slices.Clone(c.Passable)
	t.rebuild(live.name, live.source, live.resource, live.TileMap)
	if t.layer != "" {
		t.level.maps.manager.Warn(checkTerrain(live.name, live.Map, t.layer))
	}
}

// rebuild makes the cells for m, which is a resource or a copy of it, or nil.
func (t *Terrain) rebuild(file string, id assets.ID[assets.TileMap], resource, m *assets.TileMap) {
	if id == t.id && t.resource != nil && resource != t.resource {
		t.reloads++
	}
	t.id, t.resource = id, resource
	if m == nil {
		t.identity = 0
		t.cells = noCells()
		return
	}
	names := fnv.New64a()
	fmt.Fprintln(names, strings.ToLower(file), t.layer, t.passable)
	t.identity = names.Sum64() + t.reloads
	layer := m.Layer(t.layer)
	if t.level != nil && t.layer == "" {
		layer = nil
	}
	t.cells = newCells(m, layer, t.isSolidTile)
}

func (t *Terrain) isSolidTile(tile tiled.Tile) bool {
	if t.isSolid != nil {
		return t.isSolid(tile)
	}
	passable := slices.ContainsFunc(t.passable, func(class string) bool { return strings.EqualFold(class, tile.Class) })
	return !passable && tile.Properties.Bool("solid", true)
}

// origin returns where the map's pixel (0, 0) is for this layer.
func (t *Terrain) origin() geom.Vec {
	position := t.Position.Add(t.place)
	if t.Center == nil || t.cells.Map == nil {
		return position
	}
	return snap(position.Add(parallaxShift(t.cells.Map, t.cells.layer, t.Center.Sub(position))))
}

// Cells returns the terrain as it is now, for reading many cells.
func (t *Terrain) Cells() *Cells {
	c := t.refresh()
	if origin := t.origin().Add(c.offset); origin != c.Origin {
		c.Origin = origin
	}
	return c
}

// CellSize returns the size of the box around a cell, in pixels.
func (t *Terrain) CellSize() geom.Vec { return t.refresh().Grid.Size() }

// Cell returns the cell that holds a point of the world.
func (t *Terrain) Cell(p geom.Vec) image.Point {
	c := t.refresh()
	return c.Grid.CellAt(p.Sub(t.origin()).Sub(c.offset))
}

// Solid reports whether cell (x, y) holds a solid tile, of whatever shape. Those outside the layer do not.
func (t *Terrain) Solid(x, y int) bool { return t.refresh().Solid(x, y) }

// SolidAt reports whether a point is in a solid object, or in a cell that holds
// a solid tile of whatever shape. [Terrain.Contains] follows the tile's shapes.
func (t *Terrain) SolidAt(p geom.Vec) bool {
	c := t.refresh()
	return c.solidAt(p.Sub(t.origin()))
}

// solidAt is [Terrain.SolidAt] for a pixel of the map.
func (c *Cells) solidAt(p geom.Vec) bool {
	for _, l := range c.tileLayers {
		if cell := c.Grid.CellAt(p.Sub(l.Offset)); c.isSolidTile(l.At(cell.X, cell.Y)) {
			return true
		}
	}
	if len(c.surface.objects) == 0 {
		return false
	}
	c.surface.mutex.Lock()
	defer c.surface.mutex.Unlock()
	return c.surface.inObject(p)
}

// Contains reports whether a point is inside what is solid. One-way shapes have no inside.
func (t *Terrain) Contains(p geom.Vec) bool {
	c := t.refresh()
	p = p.Sub(t.origin())
	if c.surface.wholeCells {
		return c.solidAt(p)
	}
	c.surface.mutex.Lock()
	defer c.surface.mutex.Unlock()
	return c.surface.contains(p)
}

// Overlaps reports whether area reaches into what is solid. Touching is not
// enough, and one-way shapes do not count.
func (t *Terrain) Overlaps(area geom.Rect) bool {
	c := t.refresh()
	if c.surface.wholeCells {
		return c.anySolid(c.Grid.CellsIn(area.Move(t.origin().Scale(-1))))
	}
	area = area.Intersect(c.surface.bounds.Move(t.origin()).Grow(1))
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

func (c *Cells) anySolid(cells image.Rectangle) bool {
	cells = cells.Intersect(c.Bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if c.Solid(x, y) {
				return true
			}
		}
	}
	return false
}

// Tile returns the topmost tile in cell (x, y), solid or not, or false if it is empty.
func (t *Terrain) Tile(x, y int) (tiled.Tile, bool) {
	c := t.refresh()
	if g := c.At(x, y); g != 0 {
		return c.Map.Tile(g)
	}
	return tiled.Tile{}, false
}

// Layout says where the terrain is, for package collide.
func (t *Terrain) Layout() collide.Layout {
	s := t.refresh().surface
	origin := t.origin()
	return collide.Layout{
		Origin:     origin,
		Bounds:     s.bounds,
		WholeCells: s.wholeCells && origin == geom.Vec{},
		Digest:     t.identity + s.changes() + uint64(math.Float32bits(origin.X))<<32 + uint64(math.Float32bits(origin.Y)),
	}
}

// Patch returns the surface in one square, for package collide. [collide.Edges] is easier to use.
func (t *Terrain) Patch(x, y int) []collide.Edge {
	s := t.refresh().surface
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.patch(image.Pt(x, y))
}
