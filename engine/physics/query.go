package physics

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Probe is a shape that looks for bodies and terrain, as they were at the end of
// the last tick. It passes through sensors. With no Shape it is a ray, or a point.
type Probe struct {
	Shape    collide.Shape
	From, To geom.Vec
	// Ignores is the layers that it passes through, and Except is a body that it does, such as the one that looks.
	Ignores collide.Layers
	Except  ecs.Entity
}

// Found is a fixture that a probe has met. The hit's Normal leads the probe out of it.
type Found struct {
	// Entity is zero for the terrain.
	Entity ecs.Entity
	// Fixture is 0 for a body's own, and from 1 for those of its [Compound].
	Fixture uint8
	collide.Hit
	// Point is on the fixture's surface, in the world.
	Point geom.Vec
}

// Cast reports the first thing that a probe meets on its way.
//
//sortie:tick
func (s *System) Cast(p Probe) (Found, bool) {
	s.found = s.CastAll(s.found[:0], p)
	if len(s.found) == 0 {
		return Found{}, false
	}
	return s.found[0], true
}

// CastAll appends every fixture that a probe meets on its way, and the first
// place at which it meets the terrain, earliest first.
//
//sortie:tick
func (s *System) CastAll(found []Found, p Probe) []Found { return s.probe(found, p, true) }

// Overlapping appends every fixture that a probe reaches into at From, and the terrain if it does that.
//
//sortie:tick
func (s *System) Overlapping(found []Found, p Probe) []Found { return s.overlapping(found, p, true) }

func (s *System) overlapping(found []Found, p Probe, withTerrain bool) []Found {
	p.To = p.From
	return s.probe(found, p, withTerrain)
}

func (s *System) probe(found []Found, p Probe, withTerrain bool) []Found {
	if !s.refreshIndex() || p.Shape.Check() != nil {
		return found
	}
	st, start, motion := s.state, len(found), p.To.Sub(p.From)
	var own, obstacle, touching collide.Convex
	s.ids = s.index.AppendNear(s.ids[:0], p.Shape.Bounds(p.From), motion, collide.AllLayers)
	for _, id := range s.ids {
		piece := &st.pieces.items[id]
		f, b, e := &st.fixtures.items[piece.fixture], &st.bodies.items[piece.body], st.seen[piece.body].entity
		if f.Sensor || f.layer()&p.Ignores != 0 || e == p.Except || !s.world.Alive(e) {
			continue
		}
		s.setConvex(&obstacle, piece, b.axis)
		for i := range p.Shape.Pieces() {
			own.Set(&p.Shape, i, geom.Vec{}, unturned)
			offset := b.center.Sub(p.From)
			if hit, ok := own.Sweep(motion, &obstacle, offset, 0); ok && (!f.OneWay || motion == geom.Vec{} || hit.StopsOneWay(motion)) {
				at := p.From.Add(motion.Scale(hit.Time))
				found = append(found, Found{e, f.number, hit, at.Add(touchPoint(&own, &obstacle, b.center.Sub(at), hit))})
			}
		}
	}
	// Of the pieces of one fixture, only the first counts.
	slices.SortStableFunc(found[start:], func(a, b Found) int {
		return cmp.Or(a.Entity.Index()-b.Entity.Index(), int(a.Fixture)-int(b.Fixture), cmp.Compare(a.Time, b.Time), cmp.Compare(b.Depth, a.Depth))
	})
	found = found[:start+len(slices.CompactFunc(found[start:], func(a, b Found) bool { return a.Entity == b.Entity && a.Fixture == b.Fixture }))]

	if withTerrain && s.Terrain != nil && st.fixtures.items[terrain].layer()&p.Ignores == 0 {
		if hit, ok := collide.SweepTerrain(s.Terrain, p.Shape, p.From, motion); ok {
			touching.Set(&p.Shape, 0, geom.Vec{}, unturned)
			lowest := touching.Support(hit.Normal.Scale(-1)).Add(hit.Normal.Scale(hit.Depth))
			found = append(found, Found{Hit: hit, Point: p.From.Add(motion.Scale(hit.Time)).Add(lowest)})
		}
	}
	slices.SortStableFunc(found[start:], func(a, b Found) int { return cmp.Compare(a.Time, b.Time) })
	return found
}

// touchPoint returns where a piece that has hit an obstacle meets its surface, from the piece's origin.
func touchPoint(own, obstacle *collide.Convex, offset geom.Vec, hit collide.Hit) geom.Vec {
	var m collide.Manifold
	if !m.Find(obstacle, own, offset.Scale(-1), contactMargin) {
		return own.Support(hit.Normal.Scale(-1))
	}
	deepest := m.Deepest()
	return deepest.At.Sub(m.Normal.Scale(geom.Mul(deepest.Separation, 0.5))).Add(offset)
}
