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

const (
	// podStation is how far from an edge of the screen a loose pod waits.
	podStation = 96
	dockRange  = 24
)

// PodState is what a pod is doing.
type PodState uint8

// The states of a pod.
const (
	Docked PodState = iota
	Launched
	Loose
	Recalled
)

// EnumNames returns the names that files use.
func (PodState) EnumNames() []string { return []string{"docked", "launched", "loose", "recalled"} }

// Pod is the ship's indestructible companion. Its sheet has a tag for each laser and level, as in "wave1".
type Pod struct {
	// Lasers are what it fires when docked, for each laser and level, and Sprays when it is not.
	Lasers [lasers][PodLevels]Prefab
	Sprays [PodLevels]Prefab
	Radii  [PodLevels]float32
	// Gap is from the ship's middle to the pod's edge when docked.
	Gap                             float32
	LaunchSpeed, Speed, RecallSpeed float32
	LaunchSound, RecallSound        runtime.SoundID
	Clasp                           Prefab // the flash as it docks

	State  PodState
	Behind bool // it is docked, or was launched, at the ship's tail
	Reload int
}

var podTags = [lasers][PodLevels]string{{"wave1", "wave2", "wave3"}, {"prism1", "prism2", "prism3"}, {"crawler1", "crawler2", "crawler3"}}

// Bumper stops enemy shots. It destroys the enemies that it touches if they
// have no more health than Power, and does that damage to others every Period.
type Bumper struct {
	Power, Period int
	Spark         Prefab // where it stops a shot
	Player        int
}

// Orbit takes a child round its parent.
type Orbit struct {
	Radius geom.Vec
	Period int
	Angle  float32 // ahead of other orbits
}

// podSystem runs after the ships have moved.
func (g *Game) podSystem() func() {
	pods := ecs.NewMap5[geom.Transform, Pod, collide.Collider, sprite.Sprite, anim.Player](g.world)
	return func() {
		for _, row := range g.ships.All() {
			shipAt, ship, _ := row.Get()
			at, pod, collider, look, animation := pods.Get(ship.Companion)
			if at == nil || pod == nil || collider == nil || look == nil || animation == nil {
				continue
			}
			arms := &g.pilot(ship.Player).Arms
			level, laser := arms.level(), min(arms.Laser, lasers-1)
			collider.Shape.Radius = pod.Radii[level]
			animation.Tag = podTags[laser][level]
			if g.Session.Phase == Playing && g.intent(ship.Player).pod || g.Session.Phase == Cleared && pod.State == Loose {
				g.sendPod(pod, at.Position)
			}
			at.Position = g.flyPod(pod, at.Position.Add(geom.V(g.Session.Pace, 0)), shipAt.Position, pod.Radii[level])
			look.FlipX = pod.Behind && pod.State <= Launched
			pod.Reload = max(pod.Reload-1, 0)
			if pod.Reload > 0 || ship.Trigger == 0 {
				continue
			}
			weapon := pod.Sprays[level]
			if pod.State == Docked {
				weapon = pod.Lasers[laser][level]
			}
			pod.Reload = g.fireSalvo(weapon, at.Position, ship.Player, look.FlipX)
		}
	}
}

// sendPod launches a pod that is docked, and calls back one that is not.
func (g *Game) sendPod(pod *Pod, at geom.Vec) {
	switch pod.State {
	case Docked:
		pod.State = Launched
		g.play(pod.LaunchSound, at)
	case Launched, Loose:
		pod.State = Recalled
		g.play(pod.RecallSound, at)
	default:
		pod.State = Loose
	}
}

// flyPod returns where the pod is after this tick. Loose, it waits level with the ship on the far side of the screen.
func (g *Game) flyPod(pod *Pod, at, ship geom.Vec, radius float32) geom.Vec {
	field, way := g.Field(), ship.Sub(at)
	station := geom.V(field.Max.X-podStation, ship.Y)
	if ship.X > field.Center().X {
		station.X = field.Min.X + podStation
	}
	// On its way to the far side it passes the ship by, which is how it changes ends.
	if way.Len() < dockRange && (pod.State == Recalled || pod.State == Loose && geom.Abs(station.X-at.X) < podStation/2) {
		pod.State = Docked
		pod.Behind = way.X > 0
		g.spawn(pod.Clasp, at)
	}
	forward := geom.V(1, 0)
	if pod.Behind {
		forward.X = -1
	}
	switch pod.State {
	case Docked:
		return ship.Add(forward.Scale(pod.Gap + radius)).Add(geom.V(0, 1))
	case Launched:
		next := at.Add(forward.Scale(pod.LaunchSpeed))
		if !field.Grow(-radius).Contains(geom.V(next.X, field.Center().Y)) || g.Stage().Terrain.SolidAt(next) {
			pod.State = Loose
			return at
		}
		return next
	case Recalled:
		return at.Add(way.Unit().Scale(pod.RecallSpeed))
	}
	way = station.Sub(at)
	return at.Add(way.Unit().Scale(min(way.Len()/16, pod.Speed)))
}

func (g *Game) orbitSystem() func() {
	orbits := ecs.NewQuery2[Orbit, hierarchy.Local](g.world)
	return func() {
		for _, row := range orbits.All() {
			orbit, local := row.Get()
			period := max(orbit.Period, 1)
			turned := geom.Mul(geom.Turn, float32(g.Session.Since%period)/float32(period))
			local.Position = geom.Polar(1, orbit.Angle+turned).Mul(orbit.Radius).Round()
		}
	}
}
