package tilemap

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

// findPrefabs returns the prefab file of each class of object in the map of a name, or "" where there is none.
func findPrefabs(manager *assets.Manager, name string, m *tiled.Map) map[string]string {
	file, _, _ := strings.Cut(name, "#")
	prefabs := map[string]string{"": ""}
	for _, o := range m.Objects() {
		if _, known := prefabs[o.Class]; known {
			continue
		}
		prefabs[o.Class] = ""
		for _, candidate := range prefabNames(path.Dir(file), o.Class) {
			if info, err := manager.Files().Locate(candidate); err == nil && !info.IsDir() {
				prefabs[o.Class] = candidate
				break
			}
		}
	}
	return prefabs
}

// prefabNames lists the files that a class may name, in the order in which they count.
func prefabNames(folder, class string) (names []string) {
	if extension := strings.ToLower(path.Ext(class)); extension == ".json" || extension == ".xml" {
		return []string{path.Join(folder, class), class}
	}
	for _, base := range slices.Compact([]string{folder, "."}) {
		beside, inFolder := path.Join(base, class), path.Join(base, "prefabs", class)
		names = append(names, beside+".prefab.json", beside+".prefab.xml", inFolder+".prefab.json", inFolder+".prefab.xml", inFolder+".json")
	}
	return names
}

// objectSpawner makes the entities of a map's objects.
type objectSpawner struct {
	*worldMaps
	prefabs *scene.Spawner
}

// spawned is an object and its entity.
type spawned struct {
	*tiled.Object
	entity ecs.Entity
}

// populate replaces the entities that belong to a map with those of its objects.
func (all *worldMaps) populate(e ecs.Entity) {
	if all.spawner == nil {
		all.spawner = &objectSpawner{all, scene.NewSpawner(all.world, all.manager)}
	}
	// Observers are told once the entities have their places and their overrides.
	all.world.Defer(func() {
		c := all.components.Get(e)
		c.spawned = c.Source
		for old := range all.objects.Sources(e) {
			all.world.Despawn(old)
		}
		if live := all.liveOf(e, c, nil); live != nil {
			all.spawner.spawnAll(e, live)
		}
	})
}

func (s *objectSpawner) spawnAll(owner ecs.Entity, live *liveMap) {
	origin := s.positionOf(owner)
	var all []spawned
	byID := map[int]ecs.Entity{}
	for layer, o := range live.resource.Objects() {
		if live.prefabs[o.Class] == "" {
			continue
		}
		e, err := s.spawn(live.prefabs[o.Class])
		if err != nil {
			s.manager.Warn(fmt.Errorf("%s: its objects of the class %q are not spawned: %w", live.name, o.Class, err))
			continue
		}
		s.place(e, live.Map, o, origin.Add(layer.Offset))
		ecs.Add(s.world, e, Object{ID: o.ID, Size: o.Size})
		s.objects.Set(e, owner)
		all = append(all, spawned{o, e})
		byID[o.ID] = e
	}
	if len(all) == 0 {
		return
	}
	// Every entity exists by now, so a property may refer to a later object.
	overrides := newOverrider(s.world, s.manager, live.name, byID)
	for _, one := range all {
		overrides.apply(one)
	}
}

func (s *objectSpawner) spawn(prefab string) (ecs.Entity, error) {
	if scene.RegistryOf(s.manager) == nil {
		return ecs.Entity{}, fmt.Errorf("%s cannot be read until the game calls components.NewRegistry", prefab)
	}
	id, err := assets.Load[scene.Prefab](s.manager, prefab)
	if err != nil {
		return ecs.Entity{}, err
	}
	return s.prefabs.Place(id), nil
}

// place moves and turns an entity to its object, on a layer that is at origin. A tile object gives it its scale and flips too.
func (s *objectSpawner) place(e ecs.Entity, m *tiled.Map, o *tiled.Object, origin geom.Vec) {
	at := geom.At(0, 0)
	if own := s.places.Get(e); own != nil {
		at = *own
	}
	at.Position = pivotOf(o).Add(origin)
	at.Rotation += o.Rotation
	if tile, ok := m.Tile(o.Tile); ok {
		size := sizeOf(tile)
		stretch := geom.Transform{Scale: geom.V(o.Size.X/size.X, o.Size.Y/size.Y)}
		flip(&stretch, o.Tile&^tiled.FlipDiagonal, o.Size)
		at.Scale = at.Scale.Mul(stretch.Scale)
	}
	ecs.Add(s.world, e, at)
}

// pivotOf returns the point of its layer at which an object's entity is put. That is its middle,
// where a collider's is, unless the designer has anchored it at another point than a left corner.
func pivotOf(o *tiled.Object) geom.Vec {
	inCorner := o.Anchor == geom.V(0, 0) || o.Anchor == geom.V(0, 1)
	if inCorner && o.Size != (geom.Vec{}) {
		return o.Bounds().Center()
	}
	return o.Position
}
