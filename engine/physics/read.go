package physics

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// readBodies carries what the game has done to the components into the state, and lists the bodies that are awake.
func (s *System) readBodies() {
	st, count := s.state, 0
	for entities, columns := range s.bodyQuery.Tables() {
		transforms, bodies, compounds := columns.Get()
		count += len(entities)
		s.readTable(entities, transforms, bodies, compounds)
	}
	for id := 1; id < len(st.seen) && count+len(s.gone) < st.bodies.used(); id++ {
		if e := st.seen[id].entity; !e.IsZero() {
			if at, b := s.bodyMap.Get(e); at == nil || b == nil || int(b.slot) != id {
				s.removePieces(int32(id))
				s.wake(int32(id))
				s.gone = append(s.gone, int32(id))
			}
		}
	}
	if len(s.removed)+len(s.gone) > 0 {
		s.sweepRemoved()
	}
}

func (s *System) readTable(entities []ecs.Entity, transforms []geom.Transform, bodies []Body, compounds []Compound) {
	all := s.state.seen
	for i, e := range entities {
		at, b := &transforms[i], &bodies[i]
		var compound *Compound
		if compounds != nil {
			compound = &compounds[i]
		}
		unchanged := false
		if uint(b.slot) < uint(len(all)) {
			seen := &all[b.slot]
			unchanged = seen.entity == e && seen.position == at.Position && seen.rotation == at.Rotation &&
				(sameBytes(&seen.body, b) || seen.body == *b) &&
				(compound == nil && !seen.compound || s.compareFixtures(b, fixturesOf(b, compound)) == sameFixtures)
		}
		if !unchanged {
			s.readBody(e, at, b, compound)
			all = s.state.seen
		}
		if all[b.slot].awake {
			s.awake = append(s.awake, b.slot)
		}
	}
}

// owns reports whether the state has a slot for this component. A copy of a component on another entity has none.
func (s *System) owns(e ecs.Entity, b *Body) bool {
	return uint(b.slot) < uint(len(s.state.seen)) && s.state.seen[b.slot].entity == e
}

// fixtureChange says how a body's fixtures differ from the state's.
type fixtureChange uint8

const (
	sameFixtures fixtureChange = iota
	otherSurfaces
	otherFixtures
)

func (s *System) compareFixtures(b *Body, list fixtures) (change fixtureChange) {
	st, next := s.state, list.first()
	for id := st.bodies.items[b.slot].firstPiece; id != 0; id = st.pieces.items[id].next {
		p := &st.pieces.items[id]
		if p.index != 0 {
			continue
		}
		old := st.fixtures.items[p.fixture]
		if int(old.number) != next || next == list.len() {
			return otherFixtures
		}
		if now := list.at(next); old.Fixture != *now {
			old.Friction, old.Bounce, old.Conveyor = now.Friction, now.Bounce, now.Conveyor
			if old.Fixture != *now || now.checkMaterial() != nil {
				return otherFixtures
			}
			change = otherSurfaces
		}
		next++
	}
	if next != list.len() {
		return otherFixtures
	}
	return change
}

// readBody takes in a body that is new or changed.
func (s *System) readBody(e ecs.Entity, at *geom.Transform, b *Body, compound *Compound) {
	st, list := s.state, fixturesOf(b, compound)
	if !s.owns(e, b) {
		s.addBody(e, at, b)
	}
	id := b.slot
	seen, record := &st.seen[id], &st.bodies.items[id]
	teleported := seen.position != at.Position || seen.rotation != at.Rotation

	err := b.check(at)
	change := s.compareFixtures(b, list)
	rebuilt := change == otherFixtures || b.Kind != seen.body.Kind || b.FixedRotation != seen.body.FixedRotation
	if err == nil && rebuilt {
		record.massData, err = measure(b, list)
	}
	if err != nil {
		s.reject(id, err)
		return
	}
	if rebuilt || teleported {
		record.angle = at.Rotation
		record.axis = geom.Polar(1, at.Rotation)
		record.center = at.Position.Add(record.localCenter.RotateBy(record.axis))
	}
	if rebuilt {
		record.kind, record.flawed = b.Kind, false
		s.removePieces(id)
		s.addPieces(id, list)
	} else if change == otherSurfaces {
		for p := record.firstPiece; p != 0; p = st.pieces.items[p].next {
			f := &st.fixtures.items[st.pieces.items[p].fixture]
			f.Fixture = *list.at(int(f.number))
		}
	}
	record.velocity, record.spin = b.Velocity, b.Spin
	record.idle = 0
	s.wake(id)
	record.awake = true
	b.Asleep = false
	*seen = seenBody{e, at.Position, at.Rotation, compound != nil, true, *b}
}

func (s *System) addBody(e ecs.Entity, at *geom.Transform, b *Body) {
	st := s.state
	b.slot = st.bodies.add()
	st.seen = resize.AtLeast(st.seen, len(st.bodies.items))
	st.seen[b.slot] = seenBody{entity: e}
	st.bodies.items[b.slot].awake = true
	s.growScratch()
	if b.Kind == DynamicBody && ecs.Has[hierarchy.Local](s.world, e) {
		// The parts of a prefab start beside their parent, and then go their own way.
		*at = s.placeOf(e, maxAncestors)
		ecs.Remove[hierarchy.Local](s.world, e)
	}
}

// maxAncestors is how far up placeOf looks, so that a cycle of parents ends.
const maxAncestors = 64

// placeOf returns where package hierarchy would put an entity that has a transform.
func (s *System) placeOf(e ecs.Entity, ancestors int) geom.Transform {
	local, parent := ecs.Get[hierarchy.Local](s.world, e), ecs.NewRelation[ecs.ChildOf](s.world).Target(e)
	if local == nil || ancestors == 0 || !ecs.Has[geom.Transform](s.world, parent) {
		return *ecs.Get[geom.Transform](s.world, e)
	}
	return local.In(s.placeOf(parent, ancestors-1))
}

// reject takes a body out of play until its components are valid.
func (s *System) reject(id int32, cause error) {
	record, seen := &s.state.bodies.items[id], &s.state.seen[id]
	if record.flawed {
		return
	}
	s.warn(seen.entity, "body", cause)
	s.removePieces(id)
	s.wake(id)
	*record = body{axis: unturned, kind: StaticBody, flawed: true, island: id}
	// No valid body is of that kind, so any component differs from this.
	*seen = seenBody{entity: seen.entity, body: Body{Kind: KinematicBody + 1}}
}

func (s *System) addPieces(id int32, list fixtures) {
	st, last := s.state, int32(0)
	for number := list.first(); number < list.len(); number++ {
		f := st.fixtures.add()
		st.fixtures.items[f] = fixture{*list.at(number), uint8(number)}
		for index := range list.at(number).Shape.Pieces() {
			p := st.pieces.add()
			st.moved = append(st.moved, movedPiece{piece: p, isNew: true})
			st.pieces.items[p] = piece{body: id, fixture: f, index: int32(index), moved: int32(len(st.moved))}
			if last == 0 {
				st.bodies.items[id].firstPiece = p
			} else {
				st.pieces.items[last].next = p
			}
			last = p
		}
	}
	s.growScratch()
}

func (s *System) removePieces(id int32) {
	st := s.state
	for p := st.bodies.items[id].firstPiece; p != 0; p = st.pieces.items[p].next {
		st.pieces.items[p].removed = true
		s.removed = append(s.removed, p)
	}
	st.bodies.items[id].firstPiece = 0
	s.bodiesChanged = true
}

// sweepRemoved ends the contacts of the pieces that were removed, and frees their slots and those of the bodies that are gone.
func (s *System) sweepRemoved() {
	st := s.state
	for _, list := range [...]*[]contact{&st.contacts, &st.dormant} {
		kept := 0
		for i := range *list {
			c := &(*list)[i]
			if st.pieces.items[c.a].removed || st.pieces.items[c.b].removed {
				s.separate(c)
				continue
			}
			(*list)[kept] = *c
			kept++
		}
		*list = (*list)[:kept]
	}
	for _, id := range s.removed {
		p := &st.pieces.items[id]
		if p.moved != 0 {
			st.moved[p.moved-1].piece = terrain
		}
		if p.index == 0 {
			st.fixtures.remove(p.fixture)
		}
		st.pieces.remove(id)
		s.indexPiece(id)
	}
	for _, id := range s.gone {
		st.bodies.remove(id)
		st.seen[id] = seenBody{}
	}
	s.removed, s.gone = s.removed[:0], s.gone[:0]
}
