package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// Velocity is how a flying thing moves across the screen, which carries it along
// as it scrolls. A thing that has none is fixed to the terrain.
type Velocity struct{ geom.Vec }

// veer turns towards a direction by at most some radians, and takes a new speed.
func (v *Velocity) veer(way geom.Vec, turn, speed float32) {
	heading := v.Angle()
	v.Vec = geom.Polar(speed, heading+geom.Clamp(geom.AngleBetween(heading, way.Angle()), -turn, turn))
}

// Swing is a smooth movement up and down.
type Swing struct {
	Amplitude float32
	Period    float32 // ticks for a swing there and back
	Age       int
}

func (s *Swing) offset() float32 {
	if s.Period <= 0 {
		return 0
	}
	return geom.Polar(s.Amplitude, geom.Turn*float32(s.Age)/s.Period).Y
}

// step moves on by a tick, and returns how far that moved the swing.
func (s *Swing) step() float32 {
	before := s.offset()
	s.Age++
	return s.offset() - before
}

// Weave makes a flier snake along. Upside down, it starts upwards.
type Weave struct{ Swing }

// Hover makes a flier glide to a place on the screen, sway there and then go on.
type Hover struct {
	X     float32
	Speed float32
	Stay  int // ticks; 0 is for ever
	Swing
}

func (g *Game) weaveSystem() func() {
	weavers := ecs.NewQuery3[Weave, Velocity, sprite.Sprite](g.world)
	return func() {
		for _, row := range weavers.All() {
			weave, velocity, look := row.Get()
			velocity.Y = weave.step()
			if look.FlipY {
				velocity.Y = -velocity.Y
			}
		}
	}
}

func (g *Game) hoverSystem() func() {
	hoverers := ecs.NewQuery3[geom.Transform, Hover, Velocity](g.world)
	return func() {
		for _, row := range hoverers.All() {
			at, hover, velocity := row.Get()
			velocity.Y = hover.step()
			if hover.Stay > 0 && hover.Age > hover.Stay {
				velocity.X = max(velocity.X-0.03, -hover.Speed)
			} else {
				velocity.X = geom.Clamp((g.Session.Scroll+hover.X-at.Position.X)/24, -hover.Speed, 0)
			}
		}
	}
}

func (g *Game) moveSystem() func() {
	movers := ecs.NewQuery2[geom.Transform, Velocity](g.world)
	sways := ecs.NewQuery1[Sway](g.world)
	return func() {
		for _, row := range sways.All() {
			row.Get().step()
		}
		carry := geom.V(g.Session.Pace, 0)
		for _, row := range movers.All() {
			at, velocity := row.Get()
			at.Position = at.Position.Add(carry).Add(velocity.Vec)
		}
	}
}

// cullSystem removes what has left the screen for good. Enemies may wait beyond the right edge, and shots may not.
func (g *Game) cullSystem() func() {
	things := ecs.NewQuery3[geom.Transform, Shot, hierarchy.Local](
		g.world, ecs.Optional[Shot](), ecs.Optional[hierarchy.Local](), ecs.Without[Chain](), ecs.Without[Link]())
	return func() {
		near, far := g.Field().Grow(16), g.Field().Grow(160)
		far.Max.X += ScreenWidth
		for e, row := range things.All() {
			at, shot, local := row.Get()
			if isPart(local) {
				continue // it goes with its parent
			}
			if !far.Contains(at.Position) || shot != nil && !near.Contains(at.Position) {
				g.world.Despawn(e)
			}
		}
	}
}
