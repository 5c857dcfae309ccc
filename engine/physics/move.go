package physics

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// moveBodies puts the awake bodies where the solver has taken them, and writes that to their components.
// Fast ones go last, so that they are swept against where the rest have ended, and bullets last of all.
func (s *System) moveBodies() {
	st, motions := s.state, s.solver.motions
	s.fast = s.fast[:0]
	for _, id := range s.awake {
		b, m := &st.bodies.items[id], &motions[id]
		if !within(maxCoordinate, m.move.X, m.move.Y, m.turn, m.velocity.X, m.velocity.Y, m.spin) {
			s.stopRunaway(id)
		}
		travel := m.move.Len() + geom.Mul(geom.Abs(m.turn), b.reach)
		if b.kind == DynamicBody && (2*travel > b.thickness || s.scratch[id].deep) {
			s.fast = append(s.fast, id)
		} else {
			s.commit(id, travel > contactMargin)
		}
	}
	for _, bullets := range [...]bool{false, true} {
		for _, id := range s.fast {
			if st.seen[id].body.Bullet == bullets {
				s.sweep(id, bullets)
				s.commit(id, true)
			}
		}
	}
	for _, id := range s.awake {
		motions[id] = motion{}
	}
}

// stopRunaway stops a body whose numbers have overflowed, and forgets the forces that did that.
func (s *System) stopRunaway(id int32) {
	st := s.state
	s.Warn(fmt.Errorf("physics: the forces on entity %v were too great to work out, so it was stopped", st.seen[id].entity))
	s.solver.motions[id] = motion{}
	st.bodies.items[id].load = 0
	for i := range st.contacts {
		if c := &st.contacts[i]; c.bodyA == id || c.bodyB == id {
			c.push, c.grip = [2]float32{}, 0
			s.clearIfResting(c.bodyA + c.bodyB - id)
		}
	}
	for i := range st.joints.items {
		if j := &st.joints.items[i]; j.a == id || j.b == id {
			j.jointForces = jointForces{}
			s.clearIfResting(j.a + j.b - id)
		}
	}
}

// clearIfResting takes out of a body that is not awake what an overflow may have left in its motion.
func (s *System) clearIfResting(id int32) {
	if !s.state.bodies.items[id].awake {
		s.solver.motions[id] = motion{}
	}
}

// commit ends a body's tick. If it has gone far, its bounds follow at once, for queries.
func (s *System) commit(id int32, far bool) {
	st := s.state
	b, m, seen := &st.bodies.items[id], &s.solver.motions[id], &st.seen[id]
	at, component := s.bodyMap.Get(seen.entity)
	if m.turn != 0 {
		b.angle += m.turn
		if geom.Abs(b.angle) > math.Pi {
			b.angle = geom.AngleBetween(0, b.angle)
		}
		b.axis = geom.Polar(1, b.angle)
	}
	if m.turn != 0 || m.move != (geom.Vec{}) {
		b.center = b.center.Add(m.move)
		at.Position, at.Rotation = b.center.Sub(b.localCenter.RotateBy(b.axis)), b.angle
	}
	b.velocity, b.spin = m.velocity, m.spin
	b.limitSpeed(st.settings.MaxSpeed)
	if far {
		s.refit(id)
	}

	// Being pushed out of an overlap is movement with no velocity, so both count.
	speed := max(b.velocity.Dot(b.velocity), m.move.Dot(m.move))
	still := speed < sleepSpeed*sleepSpeed && geom.Abs(b.spin)*b.radius < sleepSpeed
	switch {
	case b.kind != DynamicBody && speed == 0 && b.spin == 0:
		b.idle = sleepTicks
	case b.kind == DynamicBody && still && !component.NeverSleeps && !st.settings.NoSleep:
		b.idle = min(b.idle+1, sleepTicks)
	default:
		b.idle = 0
	}

	if !b.walks {
		component.Velocity, component.Spin = b.velocity, b.spin
	}
	component.Force, component.Torque = geom.Vec{}, 0
	component.Asleep = false
	seen.position, seen.rotation = at.Position, at.Rotation
	seen.body = *component
}

// refit makes the bounds of a body's pieces hold them where they now are.
func (s *System) refit(id int32) {
	st := s.state
	b := &st.bodies.items[id]
	var c collide.Convex
	for p := b.firstPiece; p != 0; p = st.pieces.items[p].next {
		s.setConvex(&c, &st.pieces.items[p], b.axis)
		if area := c.Bounds().Move(b.center); !holds(st.pieces.items[p].bounds, area) {
			s.fitBounds(p, area)
		}
	}
}
