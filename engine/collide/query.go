package collide

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/geom"
)

// scansPerTree is about how many looks at every body cost as much as building a tree of them.
const scansPerTree = 4

// Found is one answer to a query.
type Found[Owner comparable] struct {
	Owner Owner
	Hit
	// order is the place of the body among those added, which settles ties.
	order int32
}

// Cast reports the first body that probe would run into, without adding it: a
// line of sight, or what is under the mouse. Of two that it meets at once, that
// is the one that was added first. Goroutines may make queries at the same time.
func (s *Space[Owner]) Cast(probe Body) (owner Owner, first Hit, found bool) {
	best := int32(-1)
	q := s.newQuery(&probe)
	for i := q.next(); i >= 0; i = q.next() {
		hit, ok := s.sweepProbe(&probe, i)
		if ok && (best < 0 || cmp.Or(cmp.Compare(hit.Time, first.Time), int(i-best)) < 0) {
			best, first = i, hit
			q.search.latest = hit.Time
		}
	}
	if best < 0 {
		return owner, first, false
	}
	return s.owners[best], first, true
}

// CastAll appends every body that probe would run into, earliest first.
// For a ray, leave the probe's Shape zero.
func (s *Space[Owner]) CastAll(found []Found[Owner], probe Body) []Found[Owner] {
	return s.collect(found, &probe, func(i int32) (Hit, bool) { return s.sweepProbe(&probe, i) })
}

// Overlapping appends every body on any of layers that, at the end of its
// movement, reaches into a shape. They come in the order in which they were added.
func (s *Space[Owner]) Overlapping(found []Found[Owner], shape Shape, at geom.Vec, layers Layers) []Found[Owner] {
	return s.collect(found, &Body{Shape: shape, From: at, To: at, Hits: layers}, func(i int32) (Hit, bool) {
		b := &s.bodies[i]
		return Overlap(shape, at, s.shapeOf(b), b.to)
	})
}

func (s *Space[Owner]) collect(found []Found[Owner], probe *Body, test func(i int32) (Hit, bool)) []Found[Owner] {
	start := len(found)
	q := s.newQuery(probe)
	for i := q.next(); i >= 0; i = q.next() {
		if hit, ok := test(i); ok {
			found = append(found, Found[Owner]{s.owners[i], hit, i})
		}
	}
	slices.SortFunc(found[start:], func(a, b Found[Owner]) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), int(a.order-b.order))
	})
	return found
}

func (s *packedBodies) sweepProbe(probe *Body, i int32) (Hit, bool) {
	b := &s.bodies[i]
	return Sweep(probe.Shape, probe.From, probe.To.Sub(probe.From).Sub(b.to.Sub(b.from)), s.shapeOf(b), b.from)
}

// query lists the bodies that a probe may meet: those in the tree, and then those that were added since it was built.
type query struct {
	space   *packedBodies
	search  treeSearch
	useTree bool
	rest    int
}

func (s *packedBodies) newQuery(probe *Body) query {
	inTree := int(s.inTree.Load())
	if inTree == 0 && s.scans.Add(1) == scansPerTree {
		s.buildTree()
		inTree = len(s.bodies)
	}
	extent := probe.Shape.Bounds(geom.Vec{})
	route := path{extent.Move(probe.From), extent.Move(probe.To)}.widened()
	return query{space: s, search: treeSearch{path: route, layers: probe.Hits, latest: 1}, useTree: inTree > 0, rest: inTree}
}

// next returns the index of the next body, or -1.
func (q *query) next() int32 {
	s := q.space
	if q.useTree {
		if i := q.search.next(&s.tree); i >= 0 {
			return i
		}
	}
	reach := q.search.from.Union(q.search.to)
	for q.rest < len(s.bodies) {
		b := &s.bodies[q.rest]
		q.rest++
		if b.layer&q.search.layers == 0 {
			continue
		}
		if bounds := s.bounds(b); bounds.Touches(reach) && finite(bounds) {
			return int32(q.rest - 1)
		}
	}
	return -1
}
