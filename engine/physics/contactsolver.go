package physics

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/fmin"
	"github.com/sortie/sortie/internal/resize"
)

const (
	// The radians of a contact's spring in a substep. Much more is not stable. Against what
	// cannot move it is stiffer, so that a crowd does not press a body through a wall.
	contactStiffness = 0.9
	wallStiffness    = 2 * contactStiffness
	// contactDamping is the damping ratio for each substep in a tick. So an overlap is undone
	// no faster with more substeps, which would throw a stack into the air.
	contactDamping = 2.5
	// pushSpeed is the fastest that an overlap is undone, as a share of the smaller body's thickness in a tick.
	pushSpeed = 1.0 / 16
	// minPushSpeed is that for the smallest bodies, in pixels a tick.
	minPushSpeed = 0.5
)

// contactConstraint keeps two pieces apart at one or two points, with friction between them.
//
// Its geometry is fixed for a tick, so it needs only arms, not anchors. Both points
// lie along one tangent, so one row of friction serves them.
type contactConstraint struct {
	couple
	normal geom.Vec
	points [2]contactPoint
	// gain is 0 if there is one point. For two, it is how much their coupling magnifies an impulse.
	gain float32

	gripArms       arms
	gripMass, grip float32
	friction       float32
	// slip is the speed along the tangent that friction aims for, which is that of conveyors.
	slip float32

	soft      softness
	pushSpeed float32
}

type contactPoint struct {
	arms
	// mass is the effective one, and coupling the impulse here that undoes the effect of a unit at the other point.
	mass, coupling float32
	// start is the gap as the tick began, and gap is what it is now.
	start, gap float32
	// impulse is that of this substep, and total the sum of all.
	impulse, total float32
}

// impactData is what a contact needs only after the substeps.
type impactData struct {
	// approach is how fast each point was closing as the tick began.
	approach [2]float32
	bounce   float32
}

func (s *System) prepareContacts(order []int32) {
	st, v := s.state, &s.solver
	bodies := st.bodies.items
	between := spring(contactStiffness*v.rate, geom.Mul(contactDamping, v.rate), v.step)
	onWall := spring(wallStiffness*v.rate, geom.Mul(contactDamping, v.rate), v.step)
	v.contacts, v.impacts = resize.Scratch(v.contacts, len(order)), resize.Scratch(v.impacts, len(order))
	for i, index := range order {
		t, c := &s.narrow.touches[index], &v.contacts[i]
		old, a, b := &st.contacts[t.contact], &bodies[t.bodyA], &bodies[t.bodyB]
		c.set(bodies, t.bodyA, t.bodyB)
		c.normal = t.Normal
		var offset geom.Vec
		if t.bodyA != terrain {
			offset = b.center.Sub(a.center)
		}
		closing := a.velocity.Sub(b.velocity).Dot(t.Normal)
		c.points[1] = contactPoint{}
		for k := range t.Count {
			p, at := &c.points[k&1], t.Points[k&1].At
			p.arms = arms{at.Cross(t.Normal), at.Sub(offset).Cross(t.Normal)}
			p.mass = 1 / c.response(p.arms, p.arms)
			p.start = t.Points[k&1].Separation
			p.gap = p.start
			p.impulse, p.total = float32(old.push[k&1]*v.step), 0
			v.impacts[i].approach[k&1] = closing - p.along(a.spin, b.spin)
		}
		c.couplePoints(t.Count)

		surfaceA, surfaceB := s.place(old.a), s.place(old.b)
		at := t.Deepest().At
		c.gripArms = arms{at.Dot(t.Normal), at.Sub(offset).Dot(t.Normal)}
		c.gripMass = 1 / c.response(c.gripArms, c.gripArms)
		c.grip = float32(old.grip * v.step)
		c.friction = surfaceA.rootFriction * surfaceB.rootFriction
		c.slip = surfaceA.conveyor + surfaceB.conveyor
		v.impacts[i].bounce = max(surfaceA.bounce, surfaceB.bounce)

		c.soft = between
		if a.invMass == 0 || b.invMass == 0 {
			c.soft = onWall
		}
		c.pushSpeed = max(c.smaller(bodies).thickness*pushSpeed, minPushSpeed)
	}
}

// couplePoints works out how an impulse at one point acts at the other.
func (c *contactConstraint) couplePoints(count int) {
	c.gain = 0
	if count == 1 {
		return
	}
	p, q := &c.points[0], &c.points[1]
	response := c.response(p.arms, q.arms)
	p.coupling, q.coupling = p.mass*response, q.mass*response
	c.gain = 1 // Points that are all but one cannot be solved together, only in turn.
	if rest := 1 - float32(p.coupling*q.coupling); rest > 0.01 {
		c.gain = 1 / rest
	}
}

func (v *solver) warmStartContacts() {
	motions := v.motions
	for i := range v.contacts {
		c := &v.contacts[i]
		p, q := &c.points[0], &c.points[1]
		c.apply(&motions[c.a], &motions[c.b], c.normal.Scale(p.impulse+q.impulse).Add(c.normal.Perp().Scale(c.grip)),
			float32(p.a*p.impulse)+float32(q.a*q.impulse)+float32(c.gripArms.a*c.grip),
			float32(p.b*p.impulse)+float32(q.b*q.impulse)+float32(c.gripArms.b*c.grip))
	}
}

// solveContacts makes a pass that pushes overlaps apart. Friction waits for the next.
func (v *solver) solveContacts() {
	motions, rate := v.motions, v.rate
	for i := range v.contacts {
		c := &v.contacts[i]
		a, b := &motions[c.a], &motions[c.b]
		p, q := &c.points[0], &c.points[1]
		parting := b.velocity.Sub(a.velocity).Dot(c.normal)
		first, second := p.excess(parting+p.along(a.spin, b.spin), rate, c), float32(0)
		if c.gain != 0 {
			second = q.excess(parting+q.along(a.spin, b.spin), rate, c)
			first, second = c.share(first, second)
		}
		first, second = p.release(first), q.release(second)
		c.apply(a, b, c.normal.Scale(first+second), float32(p.a*first)+float32(q.a*second), float32(p.b*first)+float32(q.b*second))
	}
}

// relaxContacts makes the pass that follows a move. It measures the gaps, takes
// out the speed with which overlaps were pushed apart, and applies friction.
func (v *solver) relaxContacts() {
	motions, rate := v.motions, v.rate
	for i := range v.contacts {
		c := &v.contacts[i]
		a, b := &motions[c.a], &motions[c.b]
		p, q := &c.points[0], &c.points[1]
		relative := b.velocity.Sub(a.velocity)
		parting, moved := relative.Dot(c.normal), b.move.Sub(a.move).Dot(c.normal)
		p.gap = p.start + moved + p.along(a.turn, b.turn)
		first, second := p.rigidExcess(parting+p.along(a.spin, b.spin), rate), float32(0)
		if c.gain != 0 {
			q.gap = q.start + moved + q.along(a.turn, b.turn)
			second = q.rigidExcess(parting+q.along(a.spin, b.spin), rate)
			first, second = c.share(first, second)
		}
		first, second = p.release(first), q.release(second)
		p.total += p.impulse
		q.total += q.impulse
		turnA := float32(p.a*first) + float32(q.a*second)
		turnB := float32(p.b*first) + float32(q.b*second)
		spinA, spinB := a.spin-float32(turnA*c.invInertiaA), b.spin+float32(turnB*c.invInertiaB)

		sliding := c.normal.Cross(relative) + c.gripArms.along(spinA, spinB) - c.slip
		limit := float32(c.friction * (p.impulse + q.impulse))
		grip := c.grip - float32(c.gripMass*sliding)
		grip = -fmin.Of(-fmin.Of(grip, limit), limit)
		change := grip - c.grip
		c.grip = grip
		c.apply(a, b, c.normal.Scale(first+second).Add(c.normal.Perp().Scale(change)),
			turnA+float32(c.gripArms.a*change), turnB+float32(c.gripArms.b*change))
	}
}

// excess returns by how much the impulse of a point that is parting at a speed is too great. An open gap may close, and no more.
func (p *contactPoint) excess(speed, rate float32, c *contactConstraint) float32 {
	if p.gap > 0 {
		return float32(p.mass * (speed + float32(p.gap*rate)))
	}
	return float32(c.soft.massScale*p.mass*(speed-fmin.Of(-p.gap*c.soft.rate, c.pushSpeed))) + float32(c.soft.leak*p.impulse)
}

// rigidExcess is excess with no spring.
func (p *contactPoint) rigidExcess(speed, rate float32) float32 {
	return float32(p.mass * (speed - fmin.Of(-p.gap*rate, 0)))
}

// share turns the excess that each point would have alone into what they have
// together. Solving them in turn would favour one, and a box that lands flat would skid.
func (c *contactConstraint) share(first, second float32) (float32, float32) {
	p, q := &c.points[0], &c.points[1]
	first -= float32(p.coupling * fmin.Of((second-float32(q.coupling*first))*c.gain, q.impulse))
	return first, second - float32(q.coupling*fmin.Of(first, p.impulse))
}

// release takes an excess off the impulse, as far as that stays a push, and returns the change.
func (p *contactPoint) release(excess float32) float32 {
	excess = fmin.Of(excess, p.impulse)
	p.impulse -= excess
	return -excess
}

// bouncePasses is how often the two points of a bouncing contact are solved in turn, so that a box that lands flat leaves flat.
const bouncePasses = 4

// bounce sends apart the bodies that have met at speed.
func (s *System) bounce() {
	st, v := s.state, &s.solver
	for i := range v.impacts {
		impact := &v.impacts[i]
		if impact.bounce == 0 {
			continue
		}
		c := &v.contacts[i]
		a, b := &v.motions[c.a], &v.motions[c.b]
		fall := s.gravityOn(c.a).Sub(s.gravityOn(c.b)).Dot(c.normal)
		var target, given [2]float32
		for k, p := range c.points {
			if approach := impact.approach[k]; p.mass > 0 && approach > st.settings.HitSpeed && p.stopped() {
				// The speed is the one that it had at the surface, not where the tick began.
				target[k] = impact.bounce * geom.Sqrt(max(float32(approach*approach)+float32(2*fall*(p.start-p.gap)), 0))
			}
		}
		for pass := 0; pass < 2*bouncePasses && target != [2]float32{}; pass++ {
			k := pass % 2
			if p := &c.points[k]; target[k] > 0 {
				parting := b.velocity.Sub(a.velocity).Dot(c.normal) + p.along(a.spin, b.spin)
				change := max(float32(p.mass*(target[k]-parting)), -given[k])
				given[k] += change
				p.total += change
				c.apply(a, b, c.normal.Scale(change), float32(p.a*change), float32(p.b*change))
			}
		}
	}
}

// stopped reports whether the point has pushed in this tick.
func (p *contactPoint) stopped() bool { return p.total > 0 }

func (s *System) gravityOn(id int32) geom.Vec {
	if s.state.bodies.items[id].invMass == 0 {
		return geom.Vec{}
	}
	return s.state.settings.Gravity.Scale(s.state.seen[id].body.GravityScale)
}

// touchingGap is how near pieces must come, in pixels, to have touched. They part at contactMargin.
const touchingGap = 0.05

// storeContacts keeps the forces for the next tick, and notes what has touched.
func (s *System) storeContacts(order []int32) {
	st, v := s.state, &s.solver
	for i, index := range order {
		t, c := &s.narrow.touches[index], &v.contacts[i]
		kept, p, q := &st.contacts[t.contact], &c.points[0], &c.points[1]
		kept.push = [2]float32{p.impulse * v.rate, q.impulse * v.rate}
		kept.grip = c.grip * v.rate
		if c.slip != 0 {
			st.bodies.items[c.a].keepAwake()
			st.bodies.items[c.b].keepAwake()
		}

		stiffness := float32(contactStiffness)
		if c.invMassA == 0 || c.invMassB == 0 {
			stiffness = wallStiffness
		}
		smaller := c.smaller(st.bodies.items)
		smaller.noteLoad(max(kept.push[0], kept.push[1])/p.mass, stiffness, smaller.thickness)

		hit, gap := impact{impulse: p.total + q.total}, p.gap
		if p.stopped() {
			hit.speed = v.impacts[i].approach[0]
		}
		if t.Count == 2 {
			gap = min(gap, q.gap)
			if q.stopped() {
				hit.speed = max(hit.speed, v.impacts[i].approach[1])
			}
		}
		touching := hit.impulse > 0 || gap < touchingGap || kept.touching && gap < contactMargin
		if touching != kept.touching || kept.shared || hit.speed > st.settings.HitSpeed {
			s.note(kept, t, touching, hit)
		}
	}
}

func (b *body) keepAwake() {
	if b.kind == DynamicBody {
		b.idle = 0
	}
}
