package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// MaxPathPoints is the most points that a [Path] has after its start.
const MaxPathPoints = 16

// Route is the points of a path, as offsets from its start. The first that is zero ends it.
type Route [MaxPathPoints]geom.Vec

// Path flies a smooth curve through points, and then straight on. Upside down, it is mirrored.
type Path struct {
	Points Route
	Speed  float32
	Loop   int     // how many of the last points it goes round for ever
	Ground bool    // the points are fixed to the terrain, and not to the screen
	Along  float32 // how many points it has passed
}

// Formation is replaced by a Member at each of its places, and one where it stands.
type Formation struct {
	Member Prefab
	Places Route
}

// Seek makes a flier turn towards the ship.
type Seek struct {
	Speed float32
	Turn  float32 // radians a tick
	// Wait is the ticks before it begins, and Ticks those for which it then keeps it up.
	Wait, Ticks int
}

// Fall speeds a flier up, downwards as a rule.
type Fall struct{ Pull geom.Vec }

// Face turns a sprite, which is drawn facing left, the way that it flies.
type Face struct{}

func (r *Route) length() int {
	for i, point := range r {
		if point == (geom.Vec{}) {
			return i
		}
	}
	return len(r)
}

// point returns the i-th point, where the start is number 0. Past the ends, the first and last legs repeat.
func (p *Path) point(i int) geom.Vec {
	last := p.Points.length()
	switch loop := min(p.Loop, last); {
	case i == 0 || last == 0:
		return geom.Vec{}
	case i < 0:
		return p.Points[0].Scale(-1)
	case i <= last:
		return p.Points[i-1]
	case loop > 1:
		return p.Points[last-loop+(i-last-1)%loop]
	}
	return p.point(last).Add(p.point(last).Sub(p.point(last - 1)).Scale(float32(i - last)))
}

// at returns a point of the Catmull-Rom spline.
func (p *Path) at(along float32) geom.Vec {
	i := int(along)
	t := along - float32(i)
	a, b, c, d := p.point(i-1), p.point(i), p.point(i+1), p.point(i+2)
	middle := b.Lerp(c, t)
	return a.Lerp(b, t+1).Lerp(middle, (t+1)/2).Lerp(middle.Lerp(c.Lerp(d, t-1), t/2), t)
}

// step moves on by a tick, and returns how far that was.
func (p *Path) step() geom.Vec {
	const probe, longest = 1.0 / 64, 0.25
	from := p.at(p.Along)
	if stride := p.at(p.Along + probe).Sub(from).Len(); stride > 0 {
		p.Along += min(max(p.Speed, 0)*probe/stride, longest)
	}
	return p.at(p.Along).Sub(from)
}

func (g *Game) pathSystem() func() {
	followers := ecs.NewQuery3[Path, Velocity, sprite.Sprite](g.world)
	return func() {
		for _, row := range followers.All() {
			path, velocity, look := row.Get()
			velocity.Vec = path.step()
			if look.FlipY {
				velocity.Y = -velocity.Y
			}
			if path.Ground {
				velocity.X -= g.Session.Pace
			}
		}
	}
}

func (g *Game) formationSystem() func() {
	formations := ecs.NewQuery2[geom.Transform, Formation](g.world)
	return func() {
		for e, row := range formations.All() {
			at, formation := row.Get()
			g.spawn(formation.Member, at.Position)
			for _, place := range formation.Places[:formation.Places.length()] {
				g.spawn(formation.Member, at.Position.Add(place))
			}
			g.world.Despawn(e)
		}
	}
}

func (g *Game) steeringSystem() func() {
	seekers := ecs.NewQuery3[geom.Transform, Seek, Velocity](g.world)
	fallers := ecs.NewQuery2[Fall, Velocity](g.world)
	return func() {
		for _, row := range seekers.All() {
			at, seek, velocity := row.Get()
			if seek.Wait > 0 {
				seek.Wait--
			} else if ship, target := g.Target(at.Position); ship != nil && seek.Ticks > 0 {
				seek.Ticks--
				velocity.veer(target.Sub(at.Position), seek.Turn, geom.Lerp(velocity.Len(), seek.Speed, 0.08))
			}
		}
		for _, row := range fallers.All() {
			fall, velocity := row.Get()
			velocity.Vec = velocity.Add(fall.Pull)
		}
	}
}

func (g *Game) faceSystem() func() {
	facers := ecs.NewQuery2[geom.Transform, Velocity](g.world, ecs.With[Face]())
	return func() {
		for _, row := range facers.All() {
			if at, velocity := row.Get(); velocity.Vec != (geom.Vec{}) {
				at.Rotation = velocity.Scale(-1).Angle()
			}
		}
	}
}
