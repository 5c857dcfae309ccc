package physics

import (
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	// An island sleeps when no point of its bodies has been faster than sleepSpeed, in pixels a tick, for sleepTicks.
	sleepSpeed = 0.01
	sleepTicks = 30
)

// wake asks for a body's island to be woken, which wakeIslands does.
func (s *System) wake(id int32) {
	b := &s.state.bodies.items[id]
	if !b.awake && id != terrain && !s.scratch[b.island].wake {
		s.scratch[b.island].wake = true
		s.woken = append(s.woken, b.island)
	}
}

// wakeIslands wakes those that were asked for, and their contacts. It reports whether there were any.
func (s *System) wakeIslands() bool {
	if len(s.woken) == 0 {
		return false
	}
	st := s.state
	for id := 1; id < len(st.bodies.items); id++ {
		b, seen := &st.bodies.items[id], &st.seen[id]
		if b.awake || !s.scratch[b.island].wake || b.flawed || seen.entity.IsZero() {
			continue
		}
		b.awake, seen.awake = true, true
		b.idle = 0
		s.awake = append(s.awake, int32(id))
	}
	for _, island := range s.woken {
		s.scratch[island].wake = false
	}
	s.woken = s.woken[:0]
	st.dormant, st.contacts = s.transfer(st.dormant, st.contacts, true)
	return true
}

// transfer moves the contacts that have a body that is awake, or else those that have none, to the end of another list.
func (s *System) transfer(from, to []contact, awake bool) (kept, added []contact) {
	bodies := s.state.bodies.items
	kept = from[:0]
	for i := range from {
		if c := &from[i]; (bodies[c.bodyA].awake || bodies[c.bodyB].awake) == awake {
			to = append(to, *c)
		} else {
			kept = append(kept, *c)
		}
	}
	return kept, to
}

// putToSleep stops a body, which sleeps with the others of its island.
func (s *System) putToSleep(id, island int32) {
	b, seen := &s.state.bodies.items[id], &s.state.seen[id]
	b.awake, seen.awake = false, false
	b.island = island
	b.velocity, b.spin = geom.Vec{}, 0
	b.ground = s.groundDigest(id)
	_, component := s.bodyMap.Get(seen.entity)
	component.Velocity, component.Spin = geom.Vec{}, 0
	component.Asleep = b.kind == DynamicBody
	seen.body = *component
	s.islands.anyAsleep = true
}

// shelveContacts sets aside the contacts of those that fell asleep in this tick.
func (s *System) shelveContacts() {
	if s.islands.anyAsleep {
		s.state.contacts, s.state.dormant = s.transfer(s.state.contacts, s.state.dormant, false)
	}
}

// groundDigest sums up the edges of terrain that are near a body.
func (s *System) groundDigest(id int32) (digest uint32) {
	st := s.state
	for p := st.bodies.items[id].firstPiece; p != 0; p = st.pieces.items[p].next {
		if !s.meetsTerrain(&st.pieces.items[p]) {
			continue
		}
		for e := range collide.Edges(s.Terrain, st.pieces.items[p].bounds) {
			digest += edgeDigest(&e)
		}
	}
	return digest
}

// checksPerTick is how many sleeping bodies look at the ground in a tick, on terrain that does not say when it changes.
const checksPerTick = 64

// checkTerrain wakes the bodies near which the terrain has changed.
func (s *System) checkTerrain() {
	st := s.state
	count, digest := len(st.bodies.items), uint64(0)
	shaped, isShaped := s.Terrain.(collide.ShapedTerrain)
	switch {
	case isShaped:
		digest = shaped.Layout().Digest
	case s.Terrain != nil:
		digest = 1
	}
	switch {
	case digest != st.terrainDigest:
		st.terrainDigest = digest
	case s.Terrain != nil && !isShaped:
		count = min(count, checksPerTick)
	default:
		return
	}
	for range count {
		id := (st.nextToCheck + 1) % int32(len(st.bodies.items))
		st.nextToCheck = id
		if b := &st.bodies.items[id]; !b.awake && s.groundDigest(id) != b.ground {
			s.wake(id)
		}
	}
}
