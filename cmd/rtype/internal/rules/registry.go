package rules

import (
	"errors"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

// The collision layers.
const (
	Terrain collide.Layers = 1 << iota
	Enemies
	EnemyShots
	// Warnings harm nothing. They cover where something harmful is about to be.
	Warnings
	// Hazards destroy ships, and let shots and the pod through.
	Hazards
	Pickups
)

// newRegistry gives each component and resource the name that files know it by.
func newRegistry(manager *assets.Manager) (*scene.Registry, error) {
	r := components.NewRegistry(manager)
	objectio.SetEnum(r.Types(), map[string]collide.Layers{
		"none": 0, "terrain": Terrain, "enemies": Enemies, "enemy shots": EnemyShots, "warning": Warnings, "hazards": Hazards, "pickups": Pickups,
		"enemies and shots":   Enemies | EnemyShots,
		"terrain and enemies": Terrain | Enemies, "all": Terrain | Enemies | EnemyShots | Hazards | Pickups,
	})
	return r, errors.Join(
		scene.Register[Session](r, "Session"),
		scene.Register[Debris](r, "Debris"),
		scene.Register[Wave](r, "Wave"),
		scene.Register[Ship](r, "Ship"),
		scene.Register[Shot](r, "Shot"),
		scene.Register[Salvo](r, "Salvo"),
		scene.Register[Ricochet](r, "Ricochet"),
		scene.Register[Crawl](r, "Crawl"),
		scene.Register[Homing](r, "Homing"),
		scene.Register[Pod](r, "Pod"),
		scene.Register[Bumper](r, "Bumper"),
		scene.Register[Orbit](r, "Orbit"),
		scene.Register[Pickup](r, "Pickup"),
		scene.Register[Buoy](r, "Buoy"),
		scene.Register[Enemy](r, "Enemy"),
		scene.Register[Boss](r, "Boss"),
		scene.Register[Swivel](r, "Swivel"),
		scene.Register[Gun](r, "Gun"),
		scene.Register[Velocity](r, "Velocity"),
		scene.Register[Weave](r, "Weave"),
		scene.Register[Hover](r, "Hover"),
		scene.Register[Hazard](r, "Hazard"),
		scene.Register[Spin](r, "Spin"),
		scene.Register[Sway](r, "Sway"),
		scene.Register[Path](r, "Path"),
		scene.Register[Formation](r, "Formation"),
		scene.Register[Seek](r, "Seek"),
		scene.Register[Fall](r, "Fall"),
		scene.Register[Face](r, "Face"),
		scene.Register[Walker](r, "Walker"),
		scene.Register[Chain](r, "Chain"),
		scene.Register[Link](r, "Link"),
		scene.Register[Routine](r, "Routine"),
		scene.Register[Effect](r, "Effect"),
		scene.Replace(r, "Part", replacePart),
	)
}
