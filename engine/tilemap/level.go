package tilemap

import (
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

// Level reads and changes the map of an entity that has a [Map]. All that it changes is in the
// world, so it is saved, rewound and rolled back. While there is no such entity, or its map
// is not loaded, every cell is empty. Its methods are safe inside a query loop.
type Level struct {
	maps    *worldMaps
	entity  ecs.Entity
	follows bool // the world's first map, in place of entity
	hint    *liveMap
	terrain *Terrain
}

// Current returns the Level that stands for the world's map, whichever entity has that at the
// time: keep it through changes of level, rewinds and loads. Of several maps it takes the
// one with the lowest index, preferring those that have a Terrain.
func Current(w *ecs.World, manager *assets.Manager) *Level { return &mapsOf(w, manager).current }

// LevelOf returns a Level for one entity among several maps. Like the handle, it does not outlast the load of a saved game.
func LevelOf(w *ecs.World, manager *assets.Manager, e ecs.Entity) *Level {
	return &Level{maps: mapsOf(w, manager), entity: e}
}

// Entity returns the entity that has the map, or zero.
func (l *Level) Entity() ecs.Entity {
	if l.follows {
		return l.maps.first()
	}
	return l.entity
}

// resolve returns the entity, its component and its map. The map is nil if any is missing.
func (l *Level) resolve() (ecs.Entity, *Map, *liveMap) {
	e := l.Entity()
	c := l.maps.components.Get(e)
	if c == nil {
		return e, nil, nil
	}
	live := l.maps.liveOf(e, c, l.hint)
	if live != l.hint {
		l.hint = live
	}
	return e, c, live
}

// Map returns the map with its changes, or nil. It is for reading, until the world next changes.
func (l *Level) Map() *assets.TileMap {
	if _, _, live := l.resolve(); live != nil {
		return live.TileMap
	}
	return nil
}

// Area returns the part of the world that the map covers, as a camera's limits want it.
func (l *Level) Area() geom.Rect {
	if e, _, live := l.resolve(); live != nil {
		return live.Area().Move(l.maps.positionOf(e))
	}
	return geom.Rect{}
}

// Terrain returns what is solid: the layer that the component names. It follows the level as the Level does.
func (l *Level) Terrain() *Terrain {
	if l.terrain == nil {
		l.terrain = &Terrain{level: l, cells: noCells()}
	}
	return l.terrain
}

// gridOf returns the grid of a layer, and where its pixel (0, 0) lies in the world.
func (l *Level) gridOf(layer string) (tiled.Grid, geom.Vec) {
	e, _, live := l.resolve()
	if live == nil {
		return noCells().Grid, geom.Vec{}
	}
	grid, offset := gridOf(live.Map, live.find(l.maps.manager, layer).tileLayers)
	return grid, offset.Add(l.maps.positionOf(e))
}

// CellAt returns the cell of a layer that holds a point of the world. It takes no account of parallax.
func (l *Level) CellAt(layer string, p geom.Vec) image.Point {
	grid, origin := l.gridOf(layer)
	return grid.CellAt(p.Sub(origin))
}

// Center returns the point of the world that is the middle of a layer's cell.
func (l *Level) Center(layer string, cell image.Point) geom.Vec {
	grid, origin := l.gridOf(layer)
	return grid.Center(cell).Add(origin)
}

// At returns what a cell of a layer holds, or 0. A group stands for its lowest tile
// layer, which for an IntGrid of LDtk is the one with the values.
func (l *Level) At(layer string, x, y int) tiled.GID {
	_, _, live := l.resolve()
	if live == nil {
		return 0
	}
	for _, tiles := range live.find(l.maps.manager, layer).tileLayers {
		if image.Pt(x, y).In(tiles.Bounds) {
			return tiles.At(x, y)
		}
	}
	return 0
}

// Set changes a cell of a layer, and reports whether the layer has such a cell. In a group
// it sets the lowest tile layer, and empties that cell in the others. Terrain and
// drawing follow at once. It panics if the tile is not 0 and is in none of the map's tilesets.
//
//sortie:tick
func (l *Level) Set(layer string, x, y int, tile tiled.GID) bool {
	_, c, live := l.resolve()
	if live == nil {
		return false
	}
	if tile != 0 && live.Sprite(tile) == 0 {
		panic(fmt.Sprintf("tilemap: %s has no tile %d; take one from Level.At or Map.TileOfClass, or 0 to empty the cell", live.name, tile.Number()))
	}
	found := false
	for i, tiles := range live.find(l.maps.manager, layer).tileLayers {
		if image.Pt(x, y).In(tiles.Bounds) {
			live.mirror.set(c, layerName{live.mirror.file, layer, i}, tiles, changedCell{position{int32(x), int32(y)}, tile})
			tile = 0
			found = true
		}
	}
	return found
}

// Revert makes every cell of this level the file's again. Other levels keep their changes.
func (l *Level) Revert() {
	_, c, live := l.resolve()
	if live == nil {
		return
	}
	for i := range c.changes {
		for c.changes[i].Map == live.mirror.file && len(c.changes[i].Cells) > 0 {
			c.dropLastCell(i)
		}
	}
}

// Change goes to another level. It despawns the entities that belong to the old one, keeps the
// rest, and spawns the objects of the new one. Given the same map, it starts that afresh.
// Inside a query loop the map changes at once, and the entities when the loop ends.
// Each level keeps its changed cells for when it is shown again: see [Level.Revert].
// It panics if there is no entity with a [Map].
//
//sortie:tick
func (l *Level) Change(source assets.ID[assets.TileMap]) {
	e := l.Entity()
	c := l.maps.components.Get(e)
	if c == nil {
		panic("tilemap: there is no map to change; spawn an entity with a tilemap.Map first")
	}
	c.Source = source
	l.maps.populateInTurn(e)
}

// Adopt makes an entity belong to the level, as a dropped coin does, so that it goes when the level changes.
func (l *Level) Adopt(e ecs.Entity) { l.maps.objects.Set(e, l.Entity()) }

// Spawn makes a prefab's entities, with its root at a point of the world, and gives that to the level.
// It returns the zero entity if the ID is zero or stale, so a component's prefab may be left out.
//
//sortie:tick
func (l *Level) Spawn(prefab assets.ID[scene.Prefab], at geom.Vec) (root ecs.Entity) {
	// Observers are told once the entity has its place.
	l.maps.world.Defer(func() {
		root = l.maps.objectSpawner().prefabs.Spawn(prefab)
		if root.IsZero() {
			return
		}
		if place := l.maps.places.Get(root); place != nil {
			place.Position = at
		} else {
			l.maps.places.Add(root, geom.AtPoint(at))
		}
		l.Adopt(root)
	})
	return root
}

// Keep makes an entity that belongs to the level outlast it.
func (l *Level) Keep(e ecs.Entity) { l.maps.objects.Set(e, ecs.Entity{}) }

// Find returns the first object with a name, and the point of the world at which it would spawn. It
// reports false if there is none. An object's class counts as a name too, since LDtk has no others.
func (l *Level) Find(name string) (*tiled.Object, geom.Vec, bool) {
	e, _, live := l.resolve()
	if live == nil {
		return nil, geom.Vec{}, false
	}
	for _, layer := range live.resource.Layers {
		i := slices.IndexFunc(layer.Objects, func(o tiled.Object) bool { return o.Name == name || o.Class == name })
		if i >= 0 {
			return &layer.Objects[i], pivotOf(&layer.Objects[i]).Add(layer.Offset).Add(l.maps.positionOf(e)), true
		}
	}
	return nil, geom.Vec{}, false
}
