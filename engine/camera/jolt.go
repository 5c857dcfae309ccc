package camera

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Jolt is the component that shakes the cameras near its entity, as an explosion does, and is then removed.
// It lets a prefab shake the world's [Camera] and every [View] with no code. The entity needs a Transform.
type Jolt struct {
	// Pixels and Ticks are as for [Camera.AddShake].
	Pixels float32 `obj:",min=0"`
	Ticks  int32   `obj:",min=0"`
	// Reach, unless it is 0, is the distance from a camera's centre at which the shaking has fallen to nothing.
	Reach float32 `obj:",min=0"`
}

// Needs names the part that shakes cameras, for the engine's warning.
func (Jolt) Needs() string { return installCall }

func (j *Jolt) shake(c *Camera, from geom.Vec) {
	share := float32(1)
	if j.Reach > 0 {
		share -= c.Center.Sub(from).Len() / j.Reach
	}
	if share > 0 {
		c.AddShake(geom.Mul(j.Pixels, share), int(j.Ticks))
	}
}

// jolts holds the entities that have a Jolt.
type jolts struct {
	query      *ecs.Query2[geom.Transform, Jolt]
	components *ecs.Map1[Jolt]
}

func (s *System) tickJolts() {
	for e, row := range s.jolts.query.All() {
		at, jolt := row.Get()
		jolt.shake(s.Camera, at.Position)
		for _, view := range s.views.All() {
			if v := view.Get(); !v.Inset {
				jolt.shake(&v.Camera, at.Position)
			}
		}
		s.jolts.components.Remove(e)
	}
}
