package physics

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// massOf returns an entity's body, what its fixtures add up to, and the centre
// that it turns about. It reads the components, so it serves a body that has
// only just been spawned or changed. The body is nil if there is no valid one.
func (s *System) massOf(e ecs.Entity) (*Body, massData, geom.Vec) {
	at, b := s.bodyMap.Get(e)
	if at == nil || b == nil {
		return nil, massData{}, geom.Vec{}
	}
	m, err := measure(b, fixturesOf(b, s.compounds.Get(e)))
	if err != nil {
		return nil, massData{}, geom.Vec{}
	}
	return b, m, at.Position.Add(m.localCenter.Rotate(at.Rotation))
}

// Mass returns the mass of an entity's body, or 0 if it has no valid one.
func (s *System) Mass(e ecs.Entity) float32 {
	_, m, _ := s.massOf(e)
	return m.mass
}

// Center returns where in the world the centre of mass of a dynamic body is, or the position of any other.
func (s *System) Center(e ecs.Entity) geom.Vec {
	_, _, center := s.massOf(e)
	return center
}

// ApplyImpulse changes a dynamic body's velocity and spin at once, as a blow at a point of the world does.
//
//sortie:tick
func (s *System) ApplyImpulse(e ecs.Entity, impulse, point geom.Vec) {
	if b, m, center := s.massOf(e); b != nil && b.Kind == DynamicBody {
		b.Velocity = b.Velocity.Add(impulse.Scale(m.invMass))
		b.Spin += geom.Mul(point.Sub(center).Cross(impulse), m.invInertia)
	}
}

// ApplyForce adds to a dynamic body's Force and Torque what a force at a point of the world comes to.
//
//sortie:tick
func (s *System) ApplyForce(e ecs.Entity, force, point geom.Vec) {
	if b, _, center := s.massOf(e); b != nil && b.Kind == DynamicBody {
		b.Force = b.Force.Add(force)
		b.Torque += point.Sub(center).Cross(force)
	}
}

// Explosion is a blow to every dynamic body near a point. Walls give no shelter from it.
type Explosion struct {
	At     geom.Vec
	Radius float32
	// Impulse is what a body gets at the centre. It falls to nothing at Radius. A negative one pulls.
	Impulse float32
	// Ignores is the layers that it spares.
	Ignores collide.Layers
}

// Explode strikes each body at its nearest point to an explosion.
//
//sortie:tick
func (s *System) Explode(x Explosion) {
	s.found = s.overlapping(s.found[:0], Probe{Shape: collide.Circle(x.Radius), From: x.At, Ignores: x.Ignores}, false)
	// The deepest fixture of a body is the nearest.
	slices.SortStableFunc(s.found, func(a, b Found) int { return a.Entity.Index() - b.Entity.Index() })
	for i := 0; i < len(s.found); {
		nearest := s.found[i]
		for ; i < len(s.found) && s.found[i].Entity == nearest.Entity; i++ {
			if s.found[i].Depth > nearest.Depth {
				nearest = s.found[i]
			}
		}
		away, point := nearest.Normal.Scale(-1), nearest.Point
		if nearest.Depth > x.Radius {
			point = x.At // It is inside the body.
		}
		s.ApplyImpulse(nearest.Entity, away.Scale(x.Impulse*min(nearest.Depth/x.Radius, 1)), point)
	}
}
