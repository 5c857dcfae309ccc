package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Hazard is a machine that keeps time: a crusher, a laser gate, a jet of flame. It rests,
// warns, strikes, holds and draws back, each for so many ticks, and then begins again.
// Its sheet has the tags "idle", "warn" and "strike".
type Hazard struct {
	Rest, Warn, Strike, Hold, Back int
	// Stroke is how far it moves as it strikes. Upside down, it moves the other way.
	Stroke geom.Vec
	// Layer, if set, is its collider's while it strikes and holds. It is harmless at other times.
	Layer collide.Layers
	// Sound and Shake come as the stroke lands.
	Sound runtime.SoundID
	Shake float32
	// Clock is the ticks into its round. A negative one puts off the first.
	Clock int
}

func (h *Hazard) period() int { return max(h.Rest+h.Warn+h.Strike+h.Hold+h.Back, 1) }

// pose returns how much of the stroke is made, and the tag that shows, some ticks from now.
func (h *Hazard) pose(ticks int) (extent float32, tag string) {
	switch t := (h.Clock+ticks)%h.period() - h.Rest - h.Warn; {
	case h.Clock+ticks < 0 || t < -h.Warn:
		return 0, "idle"
	case t < 0:
		return 0, "warn"
	case t < h.Strike:
		return float32(t*t) / float32(h.Strike*h.Strike), "strike"
	case t < h.Strike+h.Hold:
		return 1, "strike"
	default:
		return 1 - float32(t-h.Strike-h.Hold)/float32(max(h.Back, 1)), "idle"
	}
}

// Foresee returns how far its stroke will have moved it some ticks from now, and whether it will be deadly then.
func (h *Hazard) Foresee(ticks int, flipped bool) (shift geom.Vec, deadly bool) {
	now, _ := h.pose(0)
	then, tag := h.pose(ticks)
	shift = h.Stroke.Scale(then).Round().Sub(h.Stroke.Scale(now).Round())
	if flipped {
		shift.Y = -shift.Y
	}
	return shift, h.Layer == 0 || tag == "strike"
}

func (g *Game) hazardSystem() func() {
	hazards := ecs.NewQuery5[geom.Transform, Hazard, collide.Collider, sprite.Sprite, hierarchy.Local](g.world, ecs.Optional[hierarchy.Local]())
	return func() {
		for _, row := range hazards.All() {
			at, hazard, collider, look, local := row.Get()
			shift, deadly := hazard.Foresee(1, look.FlipY)
			at.Position = at.Position.Add(shift)
			if isPart(local) {
				local.Position = local.Position.Add(shift)
			}
			if hazard.Layer != 0 {
				collider.Layer = 0
				if deadly {
					collider.Layer = hazard.Layer
				}
			}
			hazard.Clock++
			if hazard.Clock > 0 {
				hazard.Clock %= hazard.period()
			}
			if hazard.Clock == hazard.Rest+hazard.Warn+hazard.Strike && g.Field().Overlaps(collider.Shape.Bounds(at.Position.Add(collider.Offset))) {
				g.play(hazard.Sound, at.Position)
				g.shake(hazard.Shake)
			}
		}
	}
}

// hazardPoseSystem shows what each hazard is doing, except while it flashes from a hit.
func (g *Game) hazardPoseSystem() func() {
	hazards := ecs.NewQuery3[Hazard, anim.Player, Enemy](g.world, ecs.Optional[Enemy]())
	return func() {
		for _, row := range hazards.All() {
			if hazard, animation, enemy := row.Get(); enemy == nil || !enemy.flashing() {
				_, animation.Tag = hazard.pose(0)
			}
		}
	}
}
