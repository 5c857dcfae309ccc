package rules

import (
	"cmp"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

// Prefab is a kind of entity, from a file in the folder prefabs.
type Prefab = assets.ID[scene.Prefab]

// The files that the rules ask for by name. The stages and the prefabs name the rest.
const (
	impactPrefab   = "prefabs/impact.json"
	glancePrefab   = "prefabs/glance.json"
	splashPrefab   = "prefabs/splash.json"
	extraLifeSound = "sounds/extra-life.wav"
	chargedSound   = "sounds/charged.wav"
	alarmSound     = "sounds/alarm.wav"
)

var shipPrefabs = [MaxPlayers]string{"prefabs/ship.json", "prefabs/ship-2.json"}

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

// loadOrStop returns a resource, and loads it at its first use. A failure stops the engine.
func loadOrStop[T any](g *Game, name string) assets.ID[T] {
	id, err := assets.Load[T](g.manager, name)
	if err != nil {
		g.engine.Stop(err)
	}
	return id
}

func (g *Game) prefab(name string) Prefab { return loadOrStop[scene.Prefab](g, name) }

func (g *Game) playNamed(sound string, at geom.Vec) { g.play(loadOrStop[assets.Sound](g, sound), at) }
