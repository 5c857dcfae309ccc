package rules

import (
	"cmp"
	"fmt"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/runtime"
)

// Prefab is a kind of entity, from a file in the folder prefabs.
type Prefab = assets.ID[scene.Prefab]

// Content is the data that the rules ask for by name. The stages and the prefabs name the rest.
type Content struct {
	Stages []Stage
	// ChargeSound rises while the beam charges, and is to be cut off when it fires.
	ChargeSound runtime.SoundID

	manager                *assets.Manager
	ships                  [MaxPlayers]Prefab
	impact, glance, splash Prefab
	waves                  map[string]Prefab
	debris                 Debris
	sounds                 struct {
		extraLife, charged, alarm runtime.SoundID
	}
}

// Loader loads many resources, and keeps the first error.
type Loader struct {
	Manager *assets.Manager
	Err     error
}

// Load returns the named resource, or zero if it fails.
func Load[T any](l *Loader, name string) assets.ID[T] {
	id, err := assets.Load[T](l.Manager, name)
	l.Err = cmp.Or(l.Err, err)
	return id
}

// loadContent loads everything before play, always in one order, because the world's checksum includes IDs.
func loadContent(manager *assets.Manager) (*Content, error) {
	l := &Loader{Manager: manager}
	prefab := func(name string) Prefab { return Load[scene.Prefab](l, "prefabs/"+name+".json") }
	sound := func(name string) runtime.SoundID { return Load[assets.Sound](l, "sounds/"+name+".wav") }
	c := &Content{
		manager: manager, waves: map[string]Prefab{},
		ships:  [...]Prefab{prefab("ship"), prefab("ship-2")},
		splash: prefab("splash"), impact: prefab("impact"), glance: prefab("glance"), debris: newDebris(l),
	}
	c.sounds.extraLife, c.ChargeSound, c.sounds.charged, c.sounds.alarm = sound("extra-life"), sound("charge"), sound("charged"), sound("alarm")
	if l.Err != nil {
		return nil, l.Err
	}
	return c, c.loadStages()
}

// wavePrefab returns the prefab that an object is named after.
func (c *Content) wavePrefab(stage *Stage, object *tiled.Object) (Prefab, error) {
	if id, ok := c.waves[object.Name]; ok {
		return id, nil
	}
	id, err := assets.Load[scene.Prefab](c.manager, "prefabs/"+object.Name+".json")
	if err != nil {
		return 0, fmt.Errorf("%s: wave %d: %w", assets.NameOf(c.manager, stage.ID), object.ID, err)
	}
	c.waves[object.Name] = id
	return id, nil
}
