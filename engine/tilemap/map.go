package tilemap

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/spelling"
)

// Map is the component that puts a map in the world. Every field but Source can be left out.
// The map's pixel (0, 0) lies at the entity's position, if it has a transform. It is not turned or scaled.
//
// Layers are named as for [tiled.Map.Layer], and a name may be that of a group.
type Map struct {
	// Source is the map. Setting another changes level in the next tick, as [Level.Change] does at once.
	Source assets.ID[assets.TileMap]
	// Terrain is the layer that is solid.
	Terrain string
	// Passable lists the classes of tiles, or the names of IntGrid values, that are not solid there.
	Passable []string
	// Among is the layer whose tiles are sorted by y among the sprites of SpriteLayer. The layers over
	// it are drawn over those sprites. If it is empty, the whole map is drawn under all sprites.
	Among       string
	SpriteLayer int16
	// Hide lists layers that are not drawn, such as the roof of a house that the player is in.
	Hide   []string
	Hidden bool

	// spawned is the map whose objects the entity has.
	spawned assets.ID[assets.TileMap] `obj:"Spawned,hidden"`
	// changes are the cells that differ from their files', in every level that the entity has shown.
	changes []changedLayer `obj:"Changes,readonly"`
	// digest stands for changes, so that a cache can tell at a glance whether it is up to date.
	digest uint64 `obj:"-"`
}

// Needs names the part that draws maps, for the engine's warning.
func (Map) Needs() string { return installCall }

const installCall = "tilemap.Install"

// CheckResources reports the layers that are named but that the map lacks. Package scene calls it.
func (c *Map) CheckResources(manager *assets.Manager) error {
	m, ok := assets.Get(manager, c.Source)
	if !ok {
		return nil
	}
	var problems []error
	for _, name := range slices.Concat([]string{c.Terrain, c.Among}, c.Hide) {
		if name != "" && m.Layer(name) == nil {
			problems = append(problems, missingLayer(assets.NameOf(manager, c.Source), m.Map, name))
		}
	}
	return errors.Join(problems...)
}

// missingLayer is the error for a name that is not that of a layer of tiles or objects.
func missingLayer(file string, m *tiled.Map, name string) error {
	var names []string
	for _, l := range m.Layers {
		if l.Kind != tiled.ImageLayer {
			names = append(names, l.Name)
		}
	}
	return fmt.Errorf("%s: no layer of tiles or objects called %q; it has %q%s", file, name, names, spelling.Hint(name, names))
}

// Object is the relation from an entity to the map that it belongs to.
// The entity is despawned with that map, and when the map changes level.
type Object struct {
	ecs.Owned
	// ID is that of the object that it was spawned for, for [tiled.Map.Object]. It is 0 after [Level.Adopt].
	ID int
	// Size is that object's, for a zone or a platform that the designer has stretched.
	Size geom.Vec
}
