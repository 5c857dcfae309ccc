package physics

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// joint is what the solver keeps of a [Joint].
type joint struct {
	entity ecs.Entity // or zero in a free slot
	// a and b are the bodies. Both are the terrain while the joint is flawed.
	a, b   int32
	flawed bool
	jointForces
	// seen is the component as the system last left it.
	seen Joint
}

// jointForces are those of the last substep, from which the next tick starts.
type jointForces struct {
	pin  geom.Vec
	rows [rowRoles]float32
	// force and torque are the means over the whole tick, on body b.
	force  geom.Vec
	torque float32
}

// readJoints carries what the game has done to the components into the state.
func (s *System) readJoints() {
	st, count := s.state, 0
	for entities, columns := range s.jointQuery.Tables() {
		joints := columns.Get()
		count += len(entities)
		for i, e := range entities {
			j := &joints[i]
			if !s.ownsJoint(e, j) {
				j.slot = st.joints.add()
				st.joints.items[j.slot].entity = e
			} else if record := &st.joints.items[j.slot]; !s.bodiesChanged && !record.flawed && (sameBytes(&record.seen, j) || record.seen == *j) {
				continue
			}
			s.readJoint(&st.joints.items[j.slot], j)
		}
	}
	for id := 1; id < len(st.joints.items) && count < st.joints.used(); id++ {
		if record := &st.joints.items[id]; !record.entity.IsZero() {
			if j := s.jointMap.Get(record.entity); j == nil || int(j.slot) != id {
				s.connect(record, terrain, terrain)
				st.joints.remove(int32(id))
			}
		}
	}
}

func (s *System) ownsJoint(e ecs.Entity, j *Joint) bool {
	return s.state.joints.has(j.slot) && s.state.joints.items[j.slot].entity == e
}

// bodyOf returns the slot of an entity's body, or the terrain's if it has no valid one.
func (s *System) bodyOf(e ecs.Entity) int32 {
	at, b := s.bodyMap.Get(e)
	if at == nil || b == nil || !s.owns(e, b) || s.state.bodies.items[b.slot].flawed {
		return terrain
	}
	return b.slot
}

func (s *System) readJoint(record *joint, j *Joint) {
	entityB := j.B
	if entityB.IsZero() {
		entityB = record.entity
	}
	if !j.A.IsZero() && !s.world.Alive(j.A) || !s.world.Alive(entityB) {
		s.endJoint(record)
		return
	}
	a, b := s.bodyOf(j.A), s.bodyOf(entityB)
	err := j.check()
	switch {
	case b == terrain || a == terrain && !j.A.IsZero():
		err = errJointBodies
	case a == b:
		err = errJointSelf
	}
	if err != nil {
		if !record.flawed {
			s.warn(record.entity, "joint", err)
		}
		s.connect(record, terrain, terrain)
		record.flawed = true
		return
	}
	if !j.Attached {
		s.attach(j, a, b)
	}
	if j.Kind != record.seen.Kind || j.Collide != record.seen.Collide {
		s.connect(record, terrain, terrain)
	}
	s.connect(record, a, b)
	if record.seen != *j {
		s.stir(record)
	}
	record.seen, record.flawed = *j, false
}

// connect gives a joint its bodies, if those are new.
func (s *System) connect(j *joint, a, b int32) {
	if j.a == a && j.b == b {
		return
	}
	s.stir(j)
	j.a, j.b = a, b
	j.jointForces = jointForces{}
	s.stir(j)
	s.jointsChanged = true
}

// stir wakes a joint's dynamic bodies.
func (s *System) stir(j *joint) {
	for _, id := range [...]int32{j.a, j.b} {
		if b := &s.state.bodies.items[id]; b.invMass > 0 {
			s.wake(id)
			b.idle = 0
		}
	}
}

// pointOf returns where an anchor of a body is in the world.
func (b *body) pointOf(anchor geom.Vec) geom.Vec { return b.center.Add(b.armOf(anchor)) }

// armOf returns where an anchor of a body is from its centre.
func (b *body) armOf(anchor geom.Vec) geom.Vec { return anchor.Sub(b.localCenter).RotateBy(b.axis) }

// anchorOf undoes pointOf.
func (b *body) anchorOf(p geom.Vec) geom.Vec {
	return unrotate(p.Sub(b.center), b.axis).Add(b.localCenter)
}

func (s *System) attach(j *Joint, idA, idB int32) {
	a, b := &s.state.bodies.items[idA], &s.state.bodies.items[idB]
	j.Attached = true
	j.Angle = geom.AngleBetween(a.angle, b.angle)
	switch j.Kind {
	case DistanceJoint, RopeJoint:
		if j.Length == 0 {
			j.Length = b.pointOf(j.AnchorB).Sub(a.pointOf(j.AnchorA)).Len()
		}
	case DragJoint:
	default:
		j.AnchorA = a.anchorOf(b.pointOf(j.AnchorB))
	}
}

// listJoined works out afresh which bodies a joint keeps from colliding.
func (s *System) listJoined() {
	st := s.state
	st.joined = st.joined[:0]
	for i := range st.joints.items {
		if j := &st.joints.items[i]; j.a != terrain && !j.seen.Collide {
			st.joined = append(st.joined, pairKey(j.a, j.b))
		}
	}
	slices.Sort(st.joined)
	for _, list := range [...][]contact{st.contacts, st.dormant} {
		for i := range list {
			list[i].joined = s.areJoined(list[i].bodyA, list[i].bodyB)
		}
	}
}

// activeJoint is a joint's slot and its bodies.
type activeJoint struct{ id, a, b int32 }

// wakeJoined wakes the bodies that are joined to one that moves, and lists the joints that have a body that is awake.
func (s *System) wakeJoined() {
	st := s.state
	s.activeJoints = s.activeJoints[:0]
	for id := range st.joints.items {
		j := &st.joints.items[id]
		a, b := &st.bodies.items[j.a], &st.bodies.items[j.b]
		if !a.awake && !b.awake {
			continue
		}
		s.activeJoints = append(s.activeJoints, activeJoint{int32(id), j.a, j.b})
		bothDynamic := a.invMass > 0 && b.invMass > 0
		dragged := a.invMass == 0 && a.awake && a.idle == 0 || b.invMass == 0 && b.awake && b.idle == 0
		if dragged || bothDynamic && a.awake != b.awake {
			s.stir(j)
		}
	}
}

func (s *System) endJoint(j *joint) {
	s.connect(j, terrain, terrain)
	s.endedJoints = append(s.endedJoints, j.entity)
}

// breakJoints ends the joints that have borne too much.
func (s *System) breakJoints() {
	st := s.state
	slices.Sort(s.breakable)
	for _, id := range s.breakable {
		j := &st.joints.items[id]
		pulledApart := j.seen.BreakForce > 0 && j.force.Len() > j.seen.BreakForce
		twistedOff := j.seen.BreakTorque > 0 && geom.Abs(j.torque) > j.seen.BreakTorque
		if pulledApart || twistedOff {
			st.events = append(st.events, Event{
				Kind: Broke, Joint: j.entity, A: st.seen[j.a].entity, B: st.seen[j.b].entity,
				Point: st.bodies.items[j.b].pointOf(j.seen.AnchorB), Impulse: j.force.Len(),
			})
			s.endedJoints = append(s.endedJoints, j.entity)
		}
	}
	s.breakable = s.breakable[:0]
}

// removeEndedJoints takes the components away. The next tick finds them gone.
func (s *System) removeEndedJoints() {
	for _, e := range s.endedJoints {
		if s.bareJoints.Matches(e) || s.bareChildJoints.Matches(e) {
			s.world.Despawn(e)
		} else {
			s.jointMap.Remove(e)
		}
	}
	s.endedJoints = s.endedJoints[:0]
}

// JointLoad returns the mean force and torque with which an entity's joint acted on its body B in the last tick.
func (s *System) JointLoad(e ecs.Entity) (force geom.Vec, torque float32) {
	j := s.jointMap.Get(e)
	if j == nil || !s.ownsJoint(e, j) {
		return geom.Vec{}, 0
	}
	return s.state.joints.items[j.slot].force, s.state.joints.items[j.slot].torque
}
