package physics

import (
	"slices"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// narrowPhase is the scratch space of findContacts.
type narrowPhase struct {
	// touches lists the contacts that the solver must keep apart.
	touches []touch
	// onTerrain holds the last tick's contacts with the terrain. Those of a piece are linked, from
	// firstOnTerrain; a link is one more than an index.
	onTerrain      []linkedContact
	firstOnTerrain []int32
	edge           collide.Convex
}

type linkedContact struct {
	contact
	next  int32
	found bool
}

// touch is a contact and where it is, about the centre of the first body or, on terrain, of the only one.
type touch struct {
	contact, bodyA, bodyB int32
	collide.Manifold
}

// findContacts works out where the pieces of each contact touch, and wakes what is touched.
func (s *System) findContacts() {
	st, n := s.state, &s.narrow
	n.touches, n.onTerrain = n.touches[:0], n.onTerrain[:0]
	n.firstOnTerrain = resize.AtLeast(n.firstOnTerrain, len(st.pieces.items))
	if s.jointsChanged {
		s.listJoined()
	}
	// Waking an island appends its contacts, and those may wake more.
	for done := 0; ; {
		done = s.updateContacts(done)
		s.wakeJoined()
		ready := len(s.awake)
		if !s.wakeIslands() {
			break
		}
		for _, id := range s.awake[ready:] {
			s.scratch[id].lead, s.scratch[id].deep = 0, false
		}
	}
	s.findTerrainContacts()
}

// updateContacts updates the contacts from an index on, drops those whose bounds have parted, and returns how many there are.
func (s *System) updateContacts(from int) int {
	st, n := s.state, &s.narrow
	kept := from
	for i := from; i < len(st.contacts); i++ {
		c := &st.contacts[i]
		if c.a == terrain {
			n.onTerrain = append(n.onTerrain, linkedContact{contact: *c, next: n.firstOnTerrain[c.b]})
			n.firstOnTerrain[c.b] = int32(len(n.onTerrain))
			continue
		}
		if !st.pieces.items[c.a].bounds.Touches(st.pieces.items[c.b].bounds) {
			s.separate(c)
			continue
		}
		if kept != i {
			st.contacts[kept] = *c
		}
		s.updateContact(int32(kept))
		kept++
	}
	st.contacts = st.contacts[:kept]
	return kept
}

func (s *System) updateContact(index int32) {
	st := s.state
	c := &st.contacts[index]
	a, b := &st.bodies.items[c.bodyA], &st.bodies.items[c.bodyB]
	margin := float32(0)
	if !c.sensor {
		margin = contactMargin + s.closingRoom(c, a, b)
	}
	t := s.narrow.newTouch(index, c)
	found := !c.joined && t.Find(&s.place(c.a).Convex, &s.place(c.b).Convex, b.center.Sub(a.center), margin)
	if found && c.oneWay && !c.sensor {
		found = (!st.fixtures.items[st.pieces.items[c.a].fixture].OneWay || c.isOnTop(t, -t.Normal.Y)) &&
			(!st.fixtures.items[st.pieces.items[c.b].fixture].OneWay || c.isOnTop(t, t.Normal.Y))
	}
	s.settle(c, t, found)
}

// suddenStop is the gap, in pixels, across which two bodies that move together
// are kept apart, in case the first is stopped: as when a loose stack lands.
const suddenStop = 2

// closingRoom returns how much of a gap the bodies of a contact may close in this tick.
func (s *System) closingRoom(c *contact, a, b *body) float32 {
	var lead float32
	if a.awake {
		lead = s.scratch[c.bodyA].lead
	}
	if b.awake {
		lead += s.scratch[c.bodyB].lead
	}
	relative := b.velocity.Sub(a.velocity)
	return min(lead, suddenStop+geom.Abs(relative.X)+geom.Abs(relative.Y)+geom.Mul(geom.Abs(a.spin), a.reach)+geom.Mul(geom.Abs(b.spin), b.reach))
}

// newTouch returns a touch that is not yet in the list. System.settle adds it.
func (n *narrowPhase) newTouch(index int32, c *contact) *touch {
	count := len(n.touches)
	n.touches = slices.Grow(n.touches, 1)
	t := &n.touches[:count+1][count]
	t.contact = index
	t.bodyA, t.bodyB = c.bodyA, c.bodyB
	return t
}

// oneWayDepth is how far, in pixels, a body may be inside a one-way platform and still land on it.
const oneWayDepth = 1

// isOnTop reports whether a one-way platform holds what touches it. Up is how much the normal out of the platform points up.
func (c *contact) isOnTop(t *touch, up float32) bool {
	return up > 0.3 && (c.points > 0 || t.Deepest().Separation > -oneWayDepth)
}

// settle acts on whether a contact's pieces were found to touch.
func (s *System) settle(c *contact, t *touch, found bool) {
	a, b := &s.state.bodies.items[c.bodyA], &s.state.bodies.items[c.bodyB]
	switch {
	case !found:
		if c.points > 0 || c.touching {
			s.separate(c)
		}
		return
	case c.sensor:
		s.note(c, t, true, impact{})
		return
	case a.kind == DynamicBody && b.kind == DynamicBody:
		if !a.awake || !b.awake {
			s.wake(c.bodyA)
			s.wake(c.bodyB)
		}
	case a.kind == DynamicBody:
		s.restOn(c.bodyA, b, t)
	default:
		s.restOn(c.bodyB, a, t)
	}
	if t.Count != int(c.points) {
		// The force that there was goes to the deeper point.
		total, deeper := c.push[0]+c.push[1], t.Deepest() == &t.Points[1]
		c.push = [2]float32{total, 0}
		if deeper {
			c.push = [2]float32{0, total}
		}
		c.points = uint8(t.Count)
	}
	s.narrow.touches = s.narrow.touches[:len(s.narrow.touches)+1]
}

// restOn notes that a dynamic body touches one that it cannot move.
func (s *System) restOn(id int32, support *body, t *touch) {
	b := &s.state.bodies.items[id]
	if support.awake && support.idle == 0 {
		s.wake(id)
		b.idle = 0
	}
	if t.Deepest().Separation < -geom.Mul(b.thickness, 0.5) {
		s.scratch[id].deep = true
	}
}

// separate notes that a contact's pieces no longer touch, and wakes what may have leant on them.
func (s *System) separate(c *contact) {
	for _, id := range [...]int32{c.bodyA, c.bodyB} {
		if c.points > 0 && s.state.bodies.items[id].kind == DynamicBody {
			s.wake(id)
		}
	}
	s.note(c, nil, false, impact{})
	c.push, c.grip = [2]float32{}, 0
	c.points = 0
}

// meetsTerrain reports whether a piece has contacts with the terrain.
func (s *System) meetsTerrain(p *piece) bool {
	st := s.state
	f, kind := &st.fixtures.items[p.fixture], st.bodies.items[p.body].kind
	return s.Terrain != nil && (kind == DynamicBody || kind == KinematicBody && f.Sensor) && f.meets(&st.fixtures.items[terrain].Fixture)
}

func edgeDigest(e *collide.Edge) uint32 {
	return uint32(mix(mix(1, bitsOf(e.From)), bitsOf(e.To)) >> 32)
}

// findTerrainContacts makes the contacts with the terrain afresh, with the forces of those that there were.
func (s *System) findTerrainContacts() {
	st, n := s.state, &s.narrow
	for i := 0; s.Terrain != nil && i < len(s.awake); i++ {
		for p := st.bodies.items[s.awake[i]].firstPiece; p != 0; p = st.pieces.items[p].next {
			if s.meetsTerrain(&st.pieces.items[p]) {
				s.findEdges(p)
			}
		}
	}
	for i := range n.onTerrain {
		old := &n.onTerrain[i]
		n.firstOnTerrain[old.b] = 0
		if !old.found {
			s.separate(&old.contact)
		}
	}
}

func (s *System) findEdges(id int32) {
	st, n := s.state, &s.narrow
	p := &st.pieces.items[id]
	b, convex := &st.bodies.items[p.body], &s.place(id).Convex
	margin := contactMargin + s.scratch[p.body].lead
	if st.fixtures.items[p.fixture].Sensor {
		margin = 0
	}
	way, buried := convex.Unbury(s.Terrain, b.center)
	for e := range collide.Edges(s.Terrain, convex.Bounds().Move(b.center).Grow(margin)) {
		if e.IsFlaw() {
			continue
		}
		c := s.terrainContact(id, &e)
		t := n.newTouch(int32(len(st.contacts)), &c)
		n.edge.SetEdge(&e, b.center)
		var found bool
		if buried && e.Normal() == way.Normal {
			found = t.FindInFront(&n.edge, convex, geom.Vec{}, margin)
		} else {
			found = t.Find(&n.edge, convex, geom.Vec{}, margin)
		}
		found = found && (!e.OneWay || c.sensor || c.isOnTop(t, -t.Normal.Y))
		s.settle(&c, t, found)
		if found {
			st.contacts = append(st.contacts, c)
		}
	}
}

// terrainContact returns the last tick's contact of a piece with an edge, or a new one.
func (s *System) terrainContact(id int32, e *collide.Edge) contact {
	n, digest := &s.narrow, edgeDigest(e)
	for link := n.firstOnTerrain[id]; link != 0; link = n.onTerrain[link-1].next {
		if old := &n.onTerrain[link-1]; old.edge == digest && !old.found {
			old.found = true
			return old.contact
		}
	}
	c := s.newContact(terrain, id)
	c.edge, c.joined = digest, false
	return c
}
