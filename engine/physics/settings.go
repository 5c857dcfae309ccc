package physics

import (
	"errors"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Settings is the world resource that holds what all bodies share. A change wakes them all.
type Settings struct {
	// Gravity is in pixels a tick, gained each tick. It starts at (0, 0.25).
	Gravity geom.Vec
	// Substeps is the least number of steps in a tick. It starts at 4. Small groups of
	// bodies under a heavy load, such as a tall stack, take up to eight times as many.
	Substeps int `obj:",min=1,max=64"`
	// NoSleep keeps every body awake.
	NoSleep bool
	// MaxSpeed limits every body. It starts at 1,000 pixels a tick.
	MaxSpeed float32 `obj:",min=0"`
	// HitSpeed is the least speed of an impact that bounces, and makes a [Hit] event. It starts at 0.5.
	HitSpeed float32 `obj:",min=0"`
	// TerrainFriction, TerrainBounce and TerrainLayer are for [System.Terrain] what those fields are for a [Fixture].
	TerrainFriction float32 `obj:",min=0"`
	TerrainBounce   float32 `obj:",min=0"`
	TerrainLayer    collide.Layers
}

// SetDefaults gives the values that a world starts with.
func (s *Settings) SetDefaults() {
	*s = Settings{Gravity: geom.V(0, 0.25), Substeps: 4, MaxSpeed: 1000, HitSpeed: 0.5, TerrainFriction: 0.6}
}

var errBadSettings = errors.New("physics: the settings are ignored: Substeps must be from 1 to 64, MaxSpeed above 0, " +
	"and the rest numbers below 100,000 that are not negative, but for Gravity; start from Settings.SetDefaults")

func (s *Settings) valid() bool {
	return s.Substeps >= 1 && s.Substeps <= 64 && s.MaxSpeed > 0 && min(s.HitSpeed, s.TerrainFriction, s.TerrainBounce) >= 0 &&
		within(1e5, s.Gravity.X, s.Gravity.Y, s.MaxSpeed, s.HitSpeed, s.TerrainFriction, s.TerrainBounce)
}
