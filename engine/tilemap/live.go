package tilemap

import (
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// worldMaps is what a world's Levels share. It is a transient resource, and holds only caches.
type worldMaps struct {
	world      *ecs.World
	manager    *assets.Manager
	query      *ecs.Query
	components *ecs.Map1[Map]
	places     *ecs.Map1[geom.Transform]
	objects    *ecs.Relation
	// live goes by the entity's index, which a load keeps.
	live    map[int]*liveMap
	current Level
	spawner *objectSpawner
	// observing means that populateInTurn has its observer.
	observing bool
}

func mapsOf(w *ecs.World, manager *assets.Manager) *worldMaps {
	if all := ecs.Resource[worldMaps](w); all != nil {
		return all
	}
	all := ecs.SetTransient(w, worldMaps{
		world: w, manager: manager, query: ecs.NewQuery(w, ecs.With[Map]()), live: map[int]*liveMap{},
		components: ecs.NewMap1[Map](w), places: ecs.NewMap1[geom.Transform](w), objects: ecs.NewRelation[Object](w),
	})
	all.current = Level{maps: all, follows: true}
	return all
}

// first returns the entity that [Current] stands for, or zero.
func (all *worldMaps) first() (best ecs.Entity) {
	count := all.query.Count()
	if count == 1 {
		return all.query.At(0)
	}
	var bestIsSolid bool
	for i := range count {
		e := all.query.At(i)
		isSolid := all.components.Get(e).Terrain != ""
		if i == 0 || isSolid && !bestIsSolid || isSolid == bestIsSolid && e.Index() < best.Index() {
			best, bestIsSolid = e, isSolid
		}
	}
	return best
}

func (all *worldMaps) positionOf(e ecs.Entity) geom.Vec {
	if at := all.places.Get(e); at != nil {
		return at.Position
	}
	return geom.Vec{}
}

// liveMap is an entity's map as it is now: a copy of the resource, with the entity's changes.
type liveMap struct {
	*assets.TileMap
	index    int // of the entity
	source   assets.ID[assets.TileMap]
	name     string
	resource *assets.TileMap
	revision uint64 // of the resource's cells, when they were copied
	mirror   mirror
	// prefabs has the file for each class of object, or "" if it has none.
	prefabs  map[string]string
	named    map[string]namedLayer
	renderer *Renderer
}

// namedLayer is a layer or group, or nil if the map lacks it, and its tile layers.
type namedLayer struct {
	layer      *tiled.Layer
	tileLayers []*tiled.Layer
}

// liveOf returns the map of an entity, up to date, or nil if it is not loaded. Hint may be the answer of an earlier call.
func (all *worldMaps) liveOf(e ecs.Entity, c *Map, hint *liveMap) *liveMap {
	resource, ok := assets.Get(all.manager, c.Source)
	if !ok {
		return nil
	}
	live := hint
	if live == nil || live.index != e.Index() {
		live = all.live[e.Index()]
	}
	if live == nil || live.resource != resource || live.revision != resource.Revision() {
		live = all.renew(e, c, resource)
	}
	if live.mirror.digest != c.digest {
		live.mirror.update(c)
	}
	return live
}

// renew makes a new copy for an entity, unless one has been made since the hint was given.
func (all *worldMaps) renew(e ecs.Entity, c *Map, resource *assets.TileMap) *liveMap {
	if live := all.live[e.Index()]; live != nil && live.resource == resource && live.revision == resource.Revision() {
		return live
	}
	all.drop(e.Index())
	duplicate := *resource
	duplicate.Map = resource.Copy()
	name := assets.NameOf(all.manager, c.Source)
	live := &liveMap{
		TileMap: &duplicate, index: e.Index(), source: c.Source, name: name, resource: resource, revision: resource.Revision(),
		mirror:  mirror{file: strings.ToLower(name), original: resource.Map, copy: duplicate.Map},
		prefabs: findPrefabs(all.manager, name, resource.Map), named: map[string]namedLayer{},
	}
	live.retireSpawnedObjects()
	all.live[e.Index()] = live
	return live
}

// drop forgets the copy for an index, and makes it useless as a hint.
func (all *worldMaps) drop(index int) {
	if live := all.live[index]; live != nil {
		live.index = -1
		delete(all.live, index)
	}
}

// dropUnused forgets the copies of entities that have gone.
func (all *worldMaps) dropUnused() {
	if len(all.live) <= all.query.Count() {
		return
	}
	used := map[int]bool{}
	for i := range all.query.Count() {
		used[all.query.At(i).Index()] = true
	}
	for index := range all.live { //sortie:ignore the order of dropping caches changes no result
		if !used[index] {
			all.drop(index)
		}
	}
}

// retireSpawnedObjects makes the objects that become entities invisible, and not solid, in the copy.
func (live *liveMap) retireSpawnedObjects() {
	for _, l := range live.Layers {
		l.Objects = slices.Clone(l.Objects)
		for i := range l.Objects {
			o := &l.Objects[i]
			if live.prefabs[o.Class] == "" {
				continue
			}
			o.Visible = false
			properties := tiled.Properties{}
			maps.Copy(properties, o.Properties)
			properties["solid"] = tiled.Property{Type: "bool", Text: "false"}
			o.Properties = properties
		}
	}
}

// find returns the layer of a name, and warns once if there is none.
func (live *liveMap) find(manager *assets.Manager, name string) namedLayer {
	named, known := live.named[name]
	if known {
		return named
	}
	if l := live.Layer(name); l != nil {
		named = namedLayer{l, tileLayersIn(live.Map, l)}
	} else {
		manager.Warn(missingLayer(live.name, live.Map, name))
	}
	live.named[name] = named
	return named
}
