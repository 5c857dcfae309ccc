package physics

import (
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
)

// Every joint is made of at most one pointConstraint and a few rowConstraints. Unlike
// a contact, each follows its bodies' rotations from substep to substep.
const (
	// jointStiffness is the radians of a joint's spring in a substep.
	jointStiffness = geom.Turn / 4
	// jointDamping is the damping ratio for each substep in a tick, as for contacts. It undoes an
	// error about as fast as they undo an overlap. Faster, a bridge that snaps taut throws what fell on it.
	jointDamping = 5
)

// anchors are a joint's two points.
type anchors struct {
	// startA and startB lead to them from the centres as the tick begins, and startGap from the first to the second.
	startA, startB, startGap geom.Vec
}

// swing returns how far a body's turning in this tick has moved the end of an arm.
func swing(arm geom.Vec, m *motion) geom.Vec { return arm.RotateBy(m.rotation) }

// pointConstraint holds two anchors together.
type pointConstraint struct {
	couple
	armA, armB, gap geom.Vec
	// The effective mass is the symmetric matrix of massXX, massXY and massYY.
	massXX, massXY, massYY float32
	// impulse is that of this substep, and total the sum of all.
	impulse, total geom.Vec
	soft           softness
	// maxImpulse is 0 unless it is a spring, which is never relaxed.
	maxImpulse float32
	anchors
	joint int32
}

// measureKind is what a row constrains.
type measureKind uint8

const (
	angleBetween measureKind = iota
	offsetAlong
	distanceApart
)

// rowRole is what a row does for its joint. Rows are solved in this order, so the later ones prevail.
type rowRole uint8

const (
	springRow rowRole = iota
	motorRow
	lowerRow
	upperRow
	angleLockRow
	lockRow
	rowRoles
)

// rowConstraint acts on one coordinate of a joint.
type rowConstraint struct {
	couple
	anchors
	joint   int32
	role    rowRole
	measure measureKind
	// axis is the direction of offsetAlong as the tick begins.
	axis geom.Vec
	// target is the value that it holds the coordinate to, or the speed of a motor. For angleBetween it is less the angle as the tick begins.
	target float32
	soft   softness
	// The impulse is from least to most.
	least, most float32

	// direction is zero for angleBetween.
	direction geom.Vec
	arms
	mass, value float32
	// impulse is that of this substep, and total the sum of all.
	impulse, total float32
}

const unlimited = math.MaxFloat32

func (s *System) prepareJoints(order []int32) {
	v := &s.solver
	v.pins, v.rows = v.pins[:0], v.rows[:0]
	p := jointParts{solver: v, stiff: spring(jointStiffness*v.rate, geom.Mul(jointDamping, v.rate), v.step)}
	for _, index := range order {
		id := s.activeJoints[index].id
		j := &s.state.joints.items[id]
		a, b := &s.state.bodies.items[j.a], &s.state.bodies.items[j.b]
		p.record, p.id = j, id
		p.set(s.state.bodies.items, j.a, j.b)
		p.startA, p.startB = a.armOf(j.seen.AnchorA), b.armOf(j.seen.AnchorB)
		p.startGap = b.center.Sub(a.center.Add(p.startA)).Add(p.startB)
		p.angle = geom.AngleBetween(a.angle+j.seen.Angle, b.angle)
		if j.seen.Kind == SliderJoint || j.seen.Kind == WheelJoint {
			p.axis = j.seen.Axis.Unit().RotateBy(a.axis)
		}
		p.addAll()
		j.jointForces = jointForces{}
		if j.seen.BreakForce+j.seen.BreakTorque > 0 {
			s.breakable = append(s.breakable, id)
		}
	}
	v.followPins()
}

// jointParts makes the constraints of one joint.
type jointParts struct {
	solver *solver
	record *joint
	id     int32
	stiff  softness
	couple
	anchors
	// angle is how far the joint is turned from rest, and axis is its Axis in the world.
	angle float32
	axis  geom.Vec
}

func (p *jointParts) addAll() {
	j := &p.record.seen
	springy := j.Spring.Period > 0
	switch j.Kind {
	case PinJoint:
		if springy || j.Motor.MaxForce > 0 || j.Limit != (Limit{}) {
			p.addSpring(angleBetween, j.Spring.Rest)
			p.addMotor(angleBetween)
			p.addLimit(angleBetween)
		}
		p.addPin(p.stiff, 0)
	case SliderJoint:
		p.addSpring(offsetAlong, j.Spring.Rest)
		p.addMotor(offsetAlong)
		p.addLimit(offsetAlong)
		p.addRow(angleLockRow, angleBetween, 0, p.stiff, -unlimited, unlimited)
		p.addRail()
	case DistanceJoint:
		p.addSpring(distanceApart, j.Length)
		p.addMotor(distanceApart)
		p.addLimit(distanceApart)
		if !springy && j.Motor.MaxForce == 0 && j.Limit == (Limit{}) {
			p.addRow(lockRow, distanceApart, j.Length, p.stiff, -unlimited, unlimited)
		}
	case RopeJoint:
		if springy {
			p.addRow(springRow, distanceApart, j.Length, p.softnessOf(j.Spring), -unlimited, 0)
		} else {
			p.addRow(upperRow, distanceApart, j.Length, p.stiff, -unlimited, 0)
		}
	case WeldJoint:
		p.addSpring(angleBetween, j.Spring.Rest)
		if !springy {
			p.addRow(angleLockRow, angleBetween, 0, p.stiff, -unlimited, unlimited)
		}
		p.addPin(p.stiff, 0)
	case WheelJoint:
		p.addRow(springRow, offsetAlong, j.Spring.Rest, p.softnessOf(j.Spring), -unlimited, unlimited)
		p.addMotor(angleBetween)
		p.addLimit(offsetAlong)
		p.addRail()
	case DragJoint:
		most := float32(unlimited)
		if j.Motor.MaxForce > 0 {
			most = j.Motor.MaxForce * p.solver.step
		}
		p.addPin(p.softnessOf(j.Spring), most)
	}
}

func (p *jointParts) softnessOf(s Spring) softness {
	if s.Period == 0 {
		s = usualSpring
	}
	return spring(min(geom.Turn/s.Period, jointStiffness*p.solver.rate), s.Damping, p.solver.step)
}

func (p *jointParts) addPin(soft softness, maxImpulse float32) {
	v := p.solver
	v.pins = slices.Grow(v.pins, 1)[:len(v.pins)+1]
	c := &v.pins[len(v.pins)-1]
	c.couple, c.anchors = p.couple, p.anchors
	c.joint = p.id
	c.soft, c.maxImpulse = soft, maxImpulse
	c.impulse, c.total = p.record.pin.Scale(v.step), geom.Vec{}
}

func (p *jointParts) addRow(role rowRole, measure measureKind, target float32, soft softness, least, most float32) {
	v := p.solver
	if measure == angleBetween && role != motorRow {
		target -= p.angle
	}
	v.rows = append(v.rows, rowConstraint{
		couple: p.couple, anchors: p.anchors, joint: p.id, role: role, measure: measure, axis: p.axis,
		target: target, soft: soft, least: least, most: most, impulse: float32(p.record.rows[role] * v.step),
	})
	v.rows[len(v.rows)-1].follow(&v.motions[p.a], &v.motions[p.b])
}

// addRail keeps B's anchor on the line through A's along the axis. It must come last, as it turns the axis.
func (p *jointParts) addRail() {
	p.axis = p.axis.Perp()
	p.addRow(lockRow, offsetAlong, 0, p.stiff, -unlimited, unlimited)
}

func (p *jointParts) addSpring(measure measureKind, rest float32) {
	if s := p.record.seen.Spring; s.Period > 0 {
		p.addRow(springRow, measure, rest, p.softnessOf(s), -unlimited, unlimited)
	}
}

func (p *jointParts) addMotor(measure measureKind) {
	if m := p.record.seen.Motor; m.MaxForce > 0 {
		p.addRow(motorRow, measure, m.Speed, rigid, -m.MaxForce*p.solver.step, m.MaxForce*p.solver.step)
	}
}

func (p *jointParts) addLimit(measure measureKind) {
	if l := p.record.seen.Limit; l != (Limit{}) {
		p.addRow(lowerRow, measure, l.Min, p.stiff, 0, unlimited)
		p.addRow(upperRow, measure, l.Max, p.stiff, -unlimited, 0)
	}
}

// followPins brings the geometry of the point constraints up to date with their bodies.
func (v *solver) followPins() {
	motions := v.motions
	for i := range v.pins {
		c := &v.pins[i]
		a, b := &motions[c.a], &motions[c.b]
		swungA, swungB := swing(c.startA, a), swing(c.startB, b)
		armA, armB := c.startA.Add(swungA), c.startB.Add(swungB)
		c.armA, c.armB = armA, armB
		c.gap = c.startGap.Add(b.move.Sub(a.move)).Add(swungB.Sub(swungA))
		alongX, alongY := arms{armA.Y, armB.Y}, arms{armA.X, armB.X}
		xx, xy, yy := c.response(alongX, alongX), -c.turnResponse(alongX, alongY), c.response(alongY, alongY)
		// Eliminating, and not multiplying out the determinant, keeps the numbers in range for any mass.
		inverse := 1 / xx
		ratio := xy * inverse
		rest := yy - float32(ratio*xy)
		if least := c.invMassA + c.invMassB; rest < least {
			rest = least // Rounding has eaten it, as with a tiny body on a very long arm.
		}
		c.massYY = 1 / rest
		c.massXY = float32(-ratio * c.massYY)
		c.massXX = inverse - float32(ratio*c.massXY)
	}
}

// follow brings the geometry up to date with the bodies.
func (r *rowConstraint) follow(a, b *motion) {
	response := r.invMassA + r.invMassB
	swungA, swungB := swing(r.startA, a), swing(r.startB, b)
	armA, armB := r.startA.Add(swungA), r.startB.Add(swungB)
	gap := r.startGap.Add(b.move.Sub(a.move)).Add(swungB.Sub(swungA))
	switch r.measure {
	case angleBetween:
		r.arms, r.value = arms{1, 1}, b.turn-a.turn
		response = 0
	case offsetAlong:
		r.direction = r.axis.Add(swing(r.axis, a))
		r.arms, r.value = arms{armA.Add(gap).Cross(r.direction), armB.Cross(r.direction)}, gap.Dot(r.direction)
	case distanceApart:
		r.direction = gap.Unit()
		r.arms, r.value = arms{armA.Cross(r.direction), armB.Cross(r.direction)}, gap.Len()
	}
	response += r.turnResponse(r.arms, r.arms)
	r.mass = 0
	if response > 0 {
		r.mass = 1 / response
	}
}

func (v *solver) warmStartJoints() {
	motions := v.motions
	for i := range v.rows {
		r := &v.rows[i]
		r.push(&motions[r.couple.a], &motions[r.couple.b], r.impulse)
	}
	for i := range v.pins {
		c := &v.pins[i]
		c.apply(&motions[c.a], &motions[c.b], c.impulse, c.armA.Cross(c.impulse), c.armB.Cross(c.impulse))
	}
}

func (r *rowConstraint) push(a, b *motion, impulse float32) {
	r.apply(a, b, r.direction.Scale(impulse), float32(r.arms.a*impulse), float32(r.arms.b*impulse))
}

// solveJoints makes a pass that corrects the joints' errors.
func (v *solver) solveJoints() {
	v.solveRows(false)
	motions := v.motions
	for i := range v.pins {
		c := &v.pins[i]
		a, b := &motions[c.a], &motions[c.b]
		speed := c.speed(a, b).Add(c.gap.Scale(c.soft.rate)).Scale(c.soft.massScale)
		change := c.impulseAgainst(speed).Sub(c.impulse.Scale(c.soft.leak))
		if c.maxImpulse > 0 && c.impulse.Add(change).Len() > c.maxImpulse {
			change = c.impulse.Add(change).Unit().Scale(c.maxImpulse).Sub(c.impulse)
		}
		c.impulse = c.impulse.Add(change)
		c.apply(a, b, change, c.armA.Cross(change), c.armB.Cross(change))
	}
}

// relaxJoints makes the pass that follows a move. It brings the geometry up to date, and takes out the speed of the corrections.
func (v *solver) relaxJoints() {
	v.solveRows(true)
	motions := v.motions
	v.followPins()
	for i := range v.pins {
		c := &v.pins[i]
		if c.maxImpulse == 0 {
			a, b := &motions[c.a], &motions[c.b]
			change := c.impulseAgainst(c.speed(a, b))
			c.impulse = c.impulse.Add(change)
			c.apply(a, b, change, c.armA.Cross(change), c.armB.Cross(change))
		}
		c.total = c.total.Add(c.impulse)
	}
}

// speed returns how fast the second anchor leaves the first.
func (c *pointConstraint) speed(a, b *motion) geom.Vec {
	return geom.Vec{
		X: b.velocity.X - a.velocity.X + (float32(c.armA.Y*a.spin) - float32(c.armB.Y*b.spin)),
		Y: b.velocity.Y - a.velocity.Y + (float32(c.armB.X*b.spin) - float32(c.armA.X*a.spin)),
	}
}

func (c *pointConstraint) impulseAgainst(speed geom.Vec) geom.Vec {
	return geom.Vec{
		X: -(float32(c.massXX*speed.X) + float32(c.massXY*speed.Y)),
		Y: -(float32(c.massXY*speed.X) + float32(c.massYY*speed.Y)),
	}
}

func (v *solver) solveRows(relaxing bool) {
	for i := range v.rows {
		r := &v.rows[i]
		r.solve(&v.motions[r.couple.a], &v.motions[r.couple.b], relaxing, v.rate)
		if relaxing {
			r.total += r.impulse
		}
	}
}

func (r *rowConstraint) solve(a, b *motion, relaxing bool, rate float32) {
	if relaxing {
		r.follow(a, b)
	}
	speed := b.velocity.Sub(a.velocity).Dot(r.direction) + r.along(a.spin, b.spin)
	miss, soft := r.value-r.target, r.soft
	switch {
	case r.role == motorRow:
		speed -= r.target
	case r.role == lowerRow && miss > 0, r.role == upperRow && miss < 0:
		soft = softness{rate: rate, massScale: 1} // It may reach the limit, and no more.
	case r.role == springRow && r.most == 0 && miss < 0:
		soft = softness{leak: 1} // The rope is slack.
	case r.role == springRow && relaxing:
		return
	case relaxing:
		soft = rigid
	}
	change := -float32(soft.massScale*r.mass*(speed+float32(soft.rate*miss))) - float32(soft.leak*r.impulse)
	impulse := geom.Clamp(r.impulse+change, r.least, r.most)
	r.push(a, b, impulse-r.impulse)
	r.impulse = impulse
}

// storeJoints keeps the forces for the next tick.
func (s *System) storeJoints() {
	st, v := s.state, &s.solver
	for i := range v.rows {
		r := &v.rows[i]
		j, force := &st.joints.items[r.joint], float32(r.impulse*v.rate)
		j.rows[r.role] = force
		j.force = j.force.Add(r.direction.Scale(r.total))
		if r.measure == angleBetween {
			j.torque += r.total
		} else if r.role >= lowerRow && r.mass > 0 {
			smaller := r.smaller(st.bodies.items)
			smaller.noteLoad(geom.Abs(force)/r.mass, jointStiffness, smaller.radius)
		}
	}
	for i := range v.pins {
		c := &v.pins[i]
		j := &st.joints.items[c.joint]
		j.pin = c.impulse.Scale(v.rate)
		j.force = j.force.Add(c.total)
		if c.maxImpulse == 0 {
			smaller := c.smaller(st.bodies.items)
			smaller.noteLoad(j.pin.Len()*(c.invMassA+c.invMassB), jointStiffness, smaller.radius)
		}
	}
}
