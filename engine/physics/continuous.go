package physics

import (
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// flight is one piece of a fast body over a tick, and the first obstacle that it meets.
// Places are relative to where the body's centre starts.
type flight struct {
	system *System
	body   *body
	piece  *piece
	motion *motion
	// time is when it first meets something, or 1, and carry is how far that moves in the whole tick.
	time  float32
	carry geom.Vec
	// nearSensor means that a sensor lies near the way.
	nearSensor bool
}

// sweep cuts a fast body's move short where it first meets an obstacle. It keeps
// its velocity, so the next tick's contact makes the impact.
func (s *System) sweep(id int32, bullet bool) {
	st := s.state
	b, m := &st.bodies.items[id], &s.solver.motions[id]
	f := flight{system: s, body: b, motion: m, time: 1}
	for p := b.firstPiece; p != 0; p = st.pieces.items[p].next {
		if area, solid := f.begin(p); solid {
			f.meetTerrain(area)
			f.meetBodies(area, bullet)
		}
	}
	if f.time < 1 {
		m.move = m.move.Scale(f.time).Add(f.carry.Scale(1 - f.time))
		m.turn = geom.Mul(m.turn, f.time)
		if s.scratch[id].free {
			m.velocity = b.velocity.Lerp(m.velocity, f.time) // It has fallen for only part of the tick.
		}
	}
	for p := b.firstPiece; p != 0 && f.nearSensor; p = st.pieces.items[p].next {
		if area, solid := f.begin(p); solid {
			f.crossSensors(p, area)
		}
	}
}

// begin turns to a piece. It returns the area that the piece's turning covers, and whether it is solid.
func (f *flight) begin(id int32) (area geom.Rect, solid bool) {
	st := f.system.state
	f.piece = &st.pieces.items[id]
	swing := geom.Mul(min(geom.Abs(f.motion.turn), 2), f.body.reach)
	return f.system.place(id).Bounds().Move(f.body.center).Grow(swing), !st.fixtures.items[f.piece.fixture].Sensor
}

// terrainLeg is how much of a move is tested against terrain at a time, in pixels.
const terrainLeg = 64

func (f *flight) meetTerrain(area geom.Rect) {
	s := f.system
	if !s.meetsTerrain(f.piece) {
		return
	}
	var edge, start collide.Convex
	s.setConvex(&start, f.piece, f.body.axis)
	middle := start.Middle().Add(f.body.center)
	legs := int(f.motion.move.Len()/terrainLeg) + 1
	step := f.motion.move.Scale(1 / float32(legs))
	for leg := 0; leg < legs && float32(leg) <= f.time*float32(legs); leg++ {
		for e := range collide.Edges(s.Terrain, stretched(area.Move(step.Scale(float32(leg))), step)) {
			if !e.IsFlaw() && middle.Sub(e.From).Dot(e.Normal()) > 0 {
				edge.SetEdge(&e, f.body.center)
				f.meet(approach{obstacle: &edge, oneWay: e.OneWay})
			}
		}
	}
}

func (f *flight) meetBodies(area geom.Rect, bullet bool) {
	s, st := f.system, f.system.state
	own := &st.fixtures.items[f.piece.fixture]
	var obstacle collide.Convex
	index := &s.fixedIndex
	if bullet {
		index = &s.index
	}
	s.ids = index.AppendNear(s.ids[:0], area, f.motion.move, ^own.Ignores)
	for _, id := range s.ids {
		p := &st.pieces.items[id]
		other, fixture := &st.bodies.items[p.body], &st.fixtures.items[p.fixture]
		f.nearSensor = f.nearSensor || fixture.Sensor
		if fixture.Sensor || other.kind == DynamicBody && st.seen[p.body].body.Bullet ||
			!own.meets(&fixture.Fixture) || s.areJoined(p.body, f.piece.body) {
			continue
		}
		s.setConvex(&obstacle, p, other.axis)
		carry := s.solver.motions[p.body].move
		f.meet(approach{&obstacle, other.center.Sub(carry).Sub(f.body.center), carry, fixture.OneWay})
	}
}

const (
	// maxAdvances bounds the search for a time of impact. A search that runs out stops the body early, which is safe.
	maxAdvances = 32
	// impactDepth is how far into an obstacle a fast body is let go, in pixels. One that slides along a floor is in it by less.
	impactDepth = 0.5
)

// minCore is the nearest, in pixels, that the middle of a piece may come to an obstacle that the piece is already in.
const minCore = 1.0 / 64

// approach is a piece and an obstacle that starts at offset and moves by carry.
type approach struct {
	obstacle      *collide.Convex
	offset, carry geom.Vec
	oneWay        bool
}

// meet stops the piece a little way into an obstacle. A piece that is already in it may go a little
// deeper, as the solver has yet to push it out, but its middle never crosses the surface.
func (f *flight) meet(a approach) {
	var c collide.Convex
	f.system.setConvex(&c, f.piece, f.body.axis)
	inner := c.InnerRadius()
	depth := min(impactDepth, geom.Mul(max(inner, minThickness), 0.25))
	gap, normal := c.Separation(a.obstacle, a.offset)
	if inner > 0 && (gap > -oneWayDepth || !a.oneWay) {
		f.advance(&a, &c, false, gap, normal, min(gap, 0)-depth, geom.Mul(depth, 0.5))
	}
	if inner > 0 && gap >= 0 || a.oneWay {
		return
	}
	c.SetDisc(c.Middle(), 0)
	if gap, normal = c.Separation(a.obstacle, a.offset); gap > 0 {
		target := min(max(min(depth, geom.Mul(gap, 0.5)), minCore), gap)
		f.advance(&a, &c, true, gap, normal, target, geom.Mul(target, 0.5))
	}
}

// advance finds when the gap between start and an obstacle closes to a target, by conservative advancement:
// it steps on by as much as cannot close it. Core means that start is the piece's middle, and not the piece.
func (f *flight) advance(a *approach, start *collide.Convex, core bool, gap float32, normal geom.Vec, target, tolerance float32) {
	move, turn := f.motion.move.Sub(a.carry), f.motion.turn
	swing := geom.Mul(geom.Abs(turn), start.Reach(geom.Vec{}))
	var c collide.Convex
	time := float32(0)
	for range maxAdvances {
		closing := swing - move.Dot(normal)
		if geom.Mul(closing, f.time-time) <= gap-target {
			return
		}
		time += (gap - target) / closing
		axis := geom.Polar(1, f.body.angle+geom.Mul(turn, time))
		if core {
			c.SetDisc(unrotate(start.Middle(), f.body.axis).RotateBy(axis), 0)
		} else {
			f.system.setConvex(&c, f.piece, axis)
		}
		gap, normal = c.Separation(a.obstacle, a.offset.Sub(move.Scale(time)))
		if gap < target+tolerance {
			break
		}
	}
	if !a.oneWay || normal.Y < -0.3 {
		f.time, f.carry = time, a.carry
	}
}

// crossSensors reports the sensors that the piece passes right through in this tick.
func (f *flight) crossSensors(id int32, area geom.Rect) {
	s, st := f.system, f.system.state
	own, move := &st.fixtures.items[f.piece.fixture], f.motion.move
	var sensor collide.Convex
	s.ids = s.fixedIndex.AppendNear(s.ids[:0], area, move, ^own.Ignores)
	for _, other := range s.ids {
		p := &st.pieces.items[other]
		fixture := &st.fixtures.items[p.fixture]
		if !fixture.Sensor || p.body == f.piece.body || !own.meets(&fixture.Fixture) || s.areJoined(p.body, f.piece.body) {
			continue
		}
		s.setConvex(&sensor, p, st.bodies.items[p.body].axis)
		offset := st.bodies.items[p.body].center.Sub(f.body.center)
		hit, ok := s.place(id).Sweep(move, &sensor, offset, 0)
		if gap, _ := s.place(id).Separation(&sensor, offset.Sub(move)); ok && hit.Depth == 0 && gap > 0 {
			c := s.newContact(id, other)
			s.noteCrossing(&c, f.body.center.Add(move.Scale(hit.Time)))
		}
	}
}
