package physics

import (
	"math"
	"slices"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// contactMargin is how near two still pieces must be for the solver to keep them apart, in pixels.
// Moving ones look further ahead, so that they are stopped at the surface and not inside it.
const contactMargin = 0.25

// placedPiece is a piece as it is turned in this tick, about its body's centre.
type placedPiece struct {
	round uint64
	// rootFriction is the square root of the fixture's.
	rootFriction, bounce, conveyor float32
	collide.Convex
}

// setConvex makes c a piece of a body whose rotation has that axis.
func (s *System) setConvex(c *collide.Convex, p *piece, axis geom.Vec) {
	f := &s.state.fixtures.items[p.fixture]
	c.Set(&f.Shape, int(p.index), f.Offset.Sub(s.state.bodies.items[p.body].localCenter), axis)
}

// place returns a piece as it is at the start of this tick.
func (s *System) place(id int32) *placedPiece {
	if s.placed[id].round != s.round {
		s.placeAfresh(id)
	}
	return &s.placed[id]
}

func (s *System) placeAfresh(id int32) {
	placed, p := &s.placed[id], &s.state.pieces.items[id]
	f := &s.state.fixtures.items[p.fixture]
	placed.round = s.round
	placed.rootFriction = geom.Sqrt(f.Friction)
	placed.bounce, placed.conveyor = f.Bounce, f.Conveyor
	s.setConvex(&placed.Convex, p, s.state.bodies.items[p.body].axis)
}

// refreshIndex makes the index that of the state, which a rewind or a saved game
// may have replaced. It reports false, and empties the index, if the state is damaged.
func (s *System) refreshIndex() bool {
	st := s.state
	if s.indexed == st.boundsDigest && s.indexed != 0 {
		return true
	}
	if !st.intact() {
		s.index.Truncate(0)
		s.fixedIndex.Truncate(0)
		s.indexed = 0
		return false
	}
	for id := range st.pieces.items {
		s.setIndex(int32(id))
	}
	s.index.Truncate(len(st.pieces.items))
	s.fixedIndex.Truncate(len(st.pieces.items))
	s.indexed = st.boundsDigest
	return true
}

func (s *System) setIndex(id int32) {
	p := &s.state.pieces.items[id]
	f := &s.state.fixtures.items[p.fixture]
	layer := f.layer()
	if p.body == terrain {
		layer = 0 // It is the terrain's slot, or a free one.
	}
	s.index.Set(id, p.bounds, layer, ^f.Ignores)
	if !s.isFixed(p) {
		layer = 0
	}
	s.fixedIndex.Set(id, p.bounds, layer, 0)
}

func (s *System) isFixed(p *piece) bool {
	return s.state.bodies.items[p.body].kind != DynamicBody || s.state.fixtures.items[p.fixture].Sensor
}

// indexPiece tells the index of a change to a piece.
func (s *System) indexPiece(id int32) {
	st := s.state
	p := &st.pieces.items[id]
	f := &st.fixtures.items[p.fixture]
	digest := mix(st.boundsDigest, uint64(id)<<32|uint64(p.body))
	if s.isFixed(p) {
		digest++
	}
	digest = mix(digest, uint64(f.Layer)<<32|uint64(f.Ignores))
	st.boundsDigest = mix(mix(digest, bitsOf(p.bounds.Min)), bitsOf(p.bounds.Max))
	s.indexed = st.boundsDigest
	s.setIndex(id)
}

func bitsOf(v geom.Vec) uint64 {
	return uint64(math.Float32bits(v.X))<<32 | uint64(math.Float32bits(v.Y))
}

// fitBounds makes a piece's bounds hold an area, unless they do already and are not far too large.
func (s *System) fitBounds(id int32, area geom.Rect) {
	st := s.state
	p := &st.pieces.items[id]
	spare := geom.Mul(st.bodies.items[p.body].thickness, 0.25)
	if spare < 0.5 {
		spare = 0.5
	} else if spare > 4 {
		spare = 4
	}
	excess := p.bounds.Size().Sub(area.Size())
	if p.moved == 0 {
		if holds(p.bounds, area) && excess.X+excess.Y < 8*spare {
			return
		}
		st.moved = append(st.moved, movedPiece{piece: id, was: p.bounds})
		p.moved = int32(len(st.moved))
	}
	p.bounds = area.Grow(spare)
	s.indexPiece(id)
}

func holds(outer, inner geom.Rect) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y
}

// stretched returns the area that r covers as it moves.
func stretched(r geom.Rect, motion geom.Vec) geom.Rect {
	if motion.X < 0 {
		r.Min.X += motion.X
	} else {
		r.Max.X += motion.X
	}
	if motion.Y < 0 {
		r.Min.Y += motion.Y
	} else {
		r.Max.Y += motion.Y
	}
	return r
}

// lookAhead limits a body's speed, and fits its pieces' bounds to where it is going.
func (s *System) lookAhead(id int32) {
	b := &s.state.bodies.items[id]
	if b.kind == StaticBody || b.walks {
		b.velocity, b.spin = geom.Vec{}, 0
	}
	b.limitSpeed(s.state.settings.MaxSpeed)
	motion, swing := b.velocity, geom.Mul(geom.Abs(b.spin), b.reach)
	lead := motion.Len() + swing
	if b.kind == DynamicBody && lead > b.thickness {
		// Further than this a contact would stop it where it only passes by. Continuous collision takes over.
		motion, swing = motion.Scale(b.thickness/lead), geom.Mul(swing, b.thickness/lead)
		lead = b.thickness
	}
	s.scratch[id].lead, s.scratch[id].deep = lead, false
	for p := b.firstPiece; p != 0; p = s.state.pieces.items[p].next {
		s.fitBounds(p, stretched(s.place(p).Bounds().Move(b.center), motion).Grow(contactMargin+swing))
	}
}

// The most radians that a body turns in a tick. A wheel may spin fast, as that does not move its outline.
const (
	maxSpin     = geom.Turn / 8
	maxDiscSpin = 8 * geom.Turn
)

func (b *body) limitSpeed(limit float32) {
	if b.velocity.Dot(b.velocity) > limit*limit {
		b.velocity = b.velocity.Unit().Scale(limit)
	}
	if geom.Abs(b.spin) <= maxSpin {
		return
	}
	if b.reach == 0 {
		b.spin = geom.Clamp(b.spin, -maxDiscSpin, maxDiscSpin)
	} else {
		b.spin = geom.Clamp(b.spin, -maxSpin, maxSpin)
	}
}

// findPairs makes a contact for each two pieces whose bounds have come to touch.
func (s *System) findPairs() {
	st := s.state
	for _, id := range s.awake {
		s.lookAhead(id)
	}
	s.ids = s.ids[:0]
	for _, m := range st.moved {
		if m.piece != terrain {
			s.ids = append(s.ids, m.piece)
		}
	}
	s.pairs = s.index.AppendPairs(s.pairs[:0], s.ids, s.isNewPair)
	for _, id := range s.ids {
		st.pieces.items[id].moved = 0
	}
	st.moved = st.moved[:0]
	for _, pair := range s.pairs {
		st.contacts = append(st.contacts, s.newContact(pair[0], pair[1]))
	}
}

// isNewPair reports whether two pieces whose bounds touch may meet, and have no contact yet.
func (s *System) isNewPair(idA, idB int32) bool {
	st := s.state
	a, b := &st.pieces.items[idA], &st.pieces.items[idB]
	before := func(p *piece) movedPiece {
		if p.moved == 0 {
			return movedPiece{was: p.bounds}
		}
		return st.moved[p.moved-1]
	}
	if oldA, oldB := before(a), before(b); a.body == b.body || !oldA.isNew && !oldB.isNew && oldA.was.Touches(oldB.was) {
		return false
	}
	fixtureA, fixtureB := &st.fixtures.items[a.fixture], &st.fixtures.items[b.fixture]
	kindA, kindB := st.bodies.items[a.body].kind, st.bodies.items[b.body].kind
	switch {
	case !fixtureA.meets(&fixtureB.Fixture) || fixtureA.Sensor && fixtureB.Sensor:
		return false
	case fixtureA.Sensor || fixtureB.Sensor:
		return kindA != StaticBody || kindB != StaticBody
	}
	return kindA == DynamicBody || kindB == DynamicBody
}

func (s *System) newContact(idA, idB int32) contact {
	st := s.state
	if st.pieces.items[idA].body > st.pieces.items[idB].body {
		idA, idB = idB, idA
	}
	a, b := &st.pieces.items[idA], &st.pieces.items[idB]
	fixtureA, fixtureB := &st.fixtures.items[a.fixture], &st.fixtures.items[b.fixture]
	return contact{
		a: idA, b: idB, bodyA: a.body, bodyB: b.body,
		sensor: fixtureA.Sensor || fixtureB.Sensor,
		oneWay: fixtureA.OneWay || fixtureB.OneWay,
		joined: s.areJoined(a.body, b.body),
		shared: idA == terrain || fixtureA.Shape.Pieces()+fixtureB.Shape.Pieces() > 2,
	}
}

func (s *System) areJoined(a, b int32) bool {
	_, found := slices.BinarySearch(s.state.joined, pairKey(a, b))
	return found
}
