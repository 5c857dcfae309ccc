package tilemap

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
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
	// extra holds the components that the prefab lacks, until they have their values.
	extra []reflect.Value
}

// component returns the entity's component of a type, for writing. If it has none, it is to get one with the defaults.
func (s *spawned) component(w *ecs.World, t *objectio.Type) reflect.Value {
	if own := w.Value(s.entity, w.Register(t.Go)); own.IsValid() {
		return own
	}
	i := slices.IndexFunc(s.extra, func(v reflect.Value) bool { return v.Type() == t.Go })
	if i < 0 {
		i = len(s.extra)
		s.extra = append(s.extra, t.New())
	}
	return s.extra[i]
}

// changing is on a map's entity for a moment. Adding it is how work joins the world's queue of changes.
type changing struct{}

// populateInTurn is populate at once or, inside a query loop, when that ends. So it comes
// after an Adopt or a Keep from the same loop, and happens once however often it is asked for.
func (all *worldMaps) populateInTurn(e ecs.Entity) {
	if !all.observing {
		all.observing = true
		ecs.OnAdd(all.world, func(e ecs.Entity, _ *changing) {
			ecs.Remove[changing](all.world, e)
			all.populate(e)
		}, ecs.With[Map]())
	}
	ecs.Add(all.world, e, changing{})
}

func (all *worldMaps) objectSpawner() *objectSpawner {
	if all.spawner == nil {
		all.spawner = &objectSpawner{all, scene.NewSpawner(all.world, all.manager)}
	}
	return all.spawner
}

// populate replaces the entities that belong to a map with those of its objects.
func (all *worldMaps) populate(e ecs.Entity) {
	// Observers are told once the entities have their places and their overrides.
	all.world.Defer(func() {
		c := all.components.Get(e)
		c.spawned = c.Source
		for old := range all.objects.Sources(e) {
			all.world.Despawn(old)
		}
		if live := all.liveOf(e, c, nil); live != nil {
			all.objectSpawner().spawnAll(e, live)
		}
	})
}

func (s *objectSpawner) spawnAll(owner ecs.Entity, live *liveMap) {
	origin := s.positionOf(owner)
	var all []*spawned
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
		one := &spawned{Object: o, entity: e}
		at := one.component(s.world, objectio.TypeFor[geom.Transform](scene.RegistryOf(s.manager).Types()))
		place(at.Addr().Interface().(*geom.Transform), live.Map, o, origin.Add(layer.Offset))
		all = append(all, one)
		byID[o.ID] = e
	}
	if len(all) == 0 {
		return
	}
	// Every entity exists by now, so a property may refer to a later object.
	overrides := newOverrider(s.world, s.manager, live.name, byID)
	for _, one := range all {
		overrides.apply(one)
		for _, component := range one.extra {
			s.world.Add(one.entity, component.Interface())
		}
		ecs.Add(s.world, one.entity, Object{ID: one.ID, Size: one.Size})
		s.objects.Set(one.entity, owner)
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

// place moves and turns a transform to its object, on a layer that is at origin. A tile object gives it its scale and flips too.
func place(at *geom.Transform, m *tiled.Map, o *tiled.Object, origin geom.Vec) {
	at.Position = pivotOf(o).Add(origin)
	at.Rotation += o.Rotation
	if tile, ok := m.Tile(o.Tile); ok {
		size := sizeOf(tile)
		stretch := geom.Transform{Scale: geom.V(o.Size.X/size.X, o.Size.Y/size.Y)}
		flip(&stretch, o.Tile&^tiled.FlipDiagonal, o.Size)
		at.Scale = at.Scale.Mul(stretch.Scale)
	}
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
