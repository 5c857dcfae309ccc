package physics

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// solver is the scratch space of solve.
type solver struct {
	// motions has an entry for each slot of State.bodies. Outside a tick they are all zero, which is that of a static body.
	motions []motion
	// drives has an entry for each body of the plan that is being solved.
	drives   []drive
	contacts []contactConstraint
	// impacts has an entry for each of contacts.
	impacts []impactData
	pins    []pointConstraint
	rows    []rowConstraint
	// step is the length of a substep, in ticks, and rate the number of them.
	step, rate float32
}

// motion is a body while it is solved.
type motion struct {
	velocity geom.Vec
	spin     float32
	// move and turn are how far it has come in this tick.
	move geom.Vec
	turn float32
	// rotation is the cosine of turn, less 1, and its sine. It is kept only for joints.
	rotation geom.Vec
}

// drive is what a step does to a body's velocity by itself.
type drive struct {
	gain           geom.Vec
	spinGain       float32
	keep, keepSpin float32
}

func (d *drive) apply(m *motion) {
	m.velocity = m.velocity.Add(d.gain).Scale(d.keep)
	m.spin = float32((m.spin + d.spinGain) * d.keepSpin)
}

// softness makes a constraint a damped spring that is stable at any stiffness. An impulse changes by
// -massScale * mass * (speed + rate*error) - leak*impulse, where mass is the constraint's effective one.
type softness struct{ rate, massScale, leak float32 }

// rigid holds a constraint's speed at zero, and leaves its error alone.
var rigid = softness{massScale: 1}

// spring returns the softness for an angular frequency in radians a tick, and a damping ratio.
func spring(frequency, damping, step float32) softness {
	a := float32(2*damping) + float32(step*frequency)
	b := float32(step * frequency * a)
	return softness{rate: frequency / a, massScale: b / (1 + b), leak: 1 / (1 + b)}
}

// driveOf returns the effect of gravity, forces and damping on a dynamic body over a step.
func (s *System) driveOf(id int32, step float32) drive {
	b, component := &s.state.bodies.items[id], &s.state.seen[id].body
	acceleration := s.state.settings.Gravity.Scale(component.GravityScale).Add(component.Force.Scale(b.invMass))
	spinGain := geom.Mul(component.Torque, b.invInertia)
	if !within(maxCoordinate, acceleration.X, acceleration.Y, spinGain) {
		acceleration = geom.Rect{}.Grow(maxCoordinate).Clamp(acceleration)
		spinGain = geom.Clamp(spinGain, -maxCoordinate, maxCoordinate)
	}
	return drive{
		gain: acceleration.Scale(step), spinGain: geom.Mul(spinGain, step),
		keep: 1 / (1 + geom.Mul(step, component.Damping)), keepSpin: 1 / (1 + geom.Mul(step, component.SpinDamping)),
	}
}

// solve works out the motion of every awake body over this tick.
func (s *System) solve() {
	v, is := &s.solver, &s.islands
	v.motions = resize.AtLeast(v.motions, len(s.state.bodies.items))
	for _, id := range s.awake {
		b, m := &s.state.bodies.items[id], &v.motions[id]
		m.velocity, m.spin = b.velocity, b.spin
	}
	for level := range is.plans {
		if len(is.plans[level].bodies) > 0 {
			s.solveLevel(&is.plans[level], s.state.settings.Substeps<<level)
		}
	}
	for _, id := range is.driven {
		m := &v.motions[id]
		m.move, m.turn = m.velocity, m.spin
	}
	for _, id := range is.free {
		// At the mean of the two speeds, a body in flight follows its parabola exactly.
		m, d := &v.motions[id], s.driveOf(id, 1)
		velocity, spin := m.velocity, m.spin
		d.apply(m)
		m.move, m.turn = velocity.Lerp(m.velocity, 0.5), geom.Lerp(spin, m.spin, 0.5)
	}
}

func (s *System) solveLevel(p *plan, substeps int) {
	v := &s.solver
	v.rate = float32(substeps)
	v.step = 1 / v.rate
	v.drives = resize.Scratch(v.drives, len(p.bodies))
	for i, id := range p.bodies {
		v.drives[i] = s.driveOf(id, v.step)
	}
	for _, id := range s.islands.driven {
		m := &v.motions[id]
		*m = motion{velocity: m.velocity, spin: m.spin}
	}
	s.prepareContacts(p.touches)
	s.prepareJoints(p.joints)
	for range substeps {
		for i, id := range p.bodies {
			v.drives[i].apply(&v.motions[id])
		}
		v.warmStartJoints()
		v.warmStartContacts()
		v.solveJoints()
		v.solveContacts()
		v.advance(p.bodies)
		v.advance(s.islands.driven)
		v.relaxJoints()
		v.relaxContacts()
	}
	s.bounce()
	s.storeContacts(p.touches)
	s.storeJoints()
}

// advance moves bodies on by a substep.
func (v *solver) advance(ids []int32) {
	jointed := len(v.pins)+len(v.rows) > 0
	for _, id := range ids {
		m := &v.motions[id]
		m.move = m.move.Add(m.velocity.Scale(v.step))
		m.turn += float32(m.spin * v.step)
		if jointed {
			sin, cos := geom.Sincos(m.turn)
			m.rotation = geom.V(cos-1, sin)
		}
	}
}

// couple is the two bodies of a constraint, and how easily they are moved and turned.
type couple struct {
	a, b                     int32
	invMassA, invMassB       float32
	invInertiaA, invInertiaB float32
}

func (c *couple) set(bodies []body, a, b int32) {
	c.a, c.b = a, b
	c.invMassA, c.invMassB = bodies[a].invMass, bodies[b].invMass
	c.invInertiaA, c.invInertiaB = bodies[a].invInertia, bodies[b].invInertia
}

// arms are the levers of an impulse about the centres of a couple.
type arms struct{ a, b float32 }

// response returns the speed at one pair of arms that a unit of impulse at another gives, along the same direction.
func (c *couple) response(at, from arms) float32 {
	return c.invMassA + c.invMassB + c.turnResponse(at, from)
}

// turnResponse is the part of response that comes from turning.
func (c *couple) turnResponse(at, from arms) float32 {
	return float32(c.invInertiaA*at.a*from.a) + float32(c.invInertiaB*at.b*from.b)
}

// apply gives body b an impulse and body a its opposite, with the angular impulses that each gets from it.
func (c *couple) apply(a, b *motion, impulse geom.Vec, turnA, turnB float32) {
	a.velocity.X -= float32(impulse.X * c.invMassA)
	a.velocity.Y -= float32(impulse.Y * c.invMassA)
	a.spin -= float32(turnA * c.invInertiaA)
	b.velocity.X += float32(impulse.X * c.invMassB)
	b.velocity.Y += float32(impulse.Y * c.invMassB)
	b.spin += float32(turnB * c.invInertiaB)
}

// along returns how fast the bodies part at the arms, given their spins, or how far they have, given their turns.
func (r arms) along(a, b float32) float32 { return float32(r.b*b) - float32(r.a*a) }

// smaller returns the smaller of the couple's dynamic bodies.
func (c *couple) smaller(bodies []body) *body {
	a, b := &bodies[c.a], &bodies[c.b]
	if c.invMassB == 0 || c.invMassA != 0 && a.thickness < b.thickness {
		return a
	}
	return b
}

// noteLoad records how far a constraint would give way at one substep a tick, as a share of the body's size.
// Strain is its force over its effective mass, and stiffness the radians of its spring in a substep.
func (b *body) noteLoad(strain, stiffness, halfSize float32) {
	if load := strain / (2 * halfSize * stiffness * stiffness); load > b.load {
		b.load = load
	}
}
