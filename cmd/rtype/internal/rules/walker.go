package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

const (
	walkerGravity = 0.09
	fastestFall   = 3
	climbSpeed    = 1.2
)

// Walker walks along the floor, or upside down along the ceiling. It turns round at
// walls and drops that are more than a step. Its sprite is drawn facing left.
type Walker struct {
	Speed float32 // negative is to the left
	// Feet is how far below its middle it stands, Reach how far ahead it feels, and Step the highest that it climbs.
	Feet, Reach, Step float32
	// Leap is the speed at which it jumps, after every Period ticks on the ground.
	Leap          float32
	Period, Clock int
	Falling       float32
}

// groundDepth returns how far below a point the ground is: negative if it is buried, and at most limit+1 either way.
func (g *Game) groundDepth(from geom.Vec, down, limit float32) float32 {
	solid := func(depth float32) bool {
		return g.Stage().Terrain.SolidAt(geom.V(from.X, from.Y+geom.Mul(down, depth+0.5)))
	}
	var depth float32
	for depth >= -limit && solid(depth-1) {
		depth--
	}
	for depth >= 0 && depth <= limit && !solid(depth) {
		depth++
	}
	return depth
}

// walk returns a tick's movement over the ground.
func (g *Game) walk(w *Walker, at geom.Vec, down float32) geom.Vec {
	step := geom.Clamp(w.Step, fastestFall, FieldHeight)
	feet, reach := geom.V(at.X, at.Y+geom.Mul(down, w.Feet)), w.Reach
	if w.Speed < 0 {
		reach = -reach
	}
	under := g.groundDepth(feet, down, step)
	ahead := g.groundDepth(feet.Add(geom.V(reach, 0)), down, 2*step)
	if w.Falling >= 0 && under <= w.Falling || w.Falling == 0 && under <= step {
		w.Falling = 0
		if geom.Abs(ahead-under) > step {
			w.Speed = -w.Speed
		}
		w.Clock++
		if w.Leap > 0 && w.Clock >= w.Period {
			w.Clock = 0
			w.Falling = -w.Leap
		}
		return geom.V(w.Speed, down*geom.Clamp(under, -climbSpeed, climbSpeed))
	}
	if ahead < -step {
		w.Speed = -w.Speed
	}
	if w.Falling < 0 && g.Stage().Terrain.SolidAt(geom.V(at.X, at.Y+geom.Mul(down, w.Falling-w.Feet))) {
		w.Falling = 0 // it has hit its head
	}
	w.Falling = min(w.Falling+walkerGravity, fastestFall)
	return geom.V(w.Speed, down*w.Falling)
}

func (g *Game) walkerSystem() func() {
	walkers := ecs.NewQuery4[geom.Transform, Walker, Velocity, sprite.Sprite](g.world)
	return func() {
		for _, row := range walkers.All() {
			at, walker, velocity, look := row.Get()
			down := float32(1)
			if look.FlipY {
				down = -1
			}
			velocity.Vec = g.walk(walker, at.Position, down).Sub(geom.V(g.Session.Pace, 0))
			look.FlipX = walker.Speed > 0
		}
	}
}
