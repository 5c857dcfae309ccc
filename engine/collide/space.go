package collide

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// Layers is a set of up to 32 layers, one to a bit. A game gives them their meaning.
type Layers uint32

// AllLayers is the set of every layer.
const AllLayers Layers = math.MaxUint32

// Body is a shape that moves in a straight line during one tick.
type Body struct {
	Shape    Shape
	From, To geom.Vec
	Layer    Layers // what it is
	Hits     Layers // what it wants to be told of running into
}

// Contact says that A, whose Hits include a layer of B, ran into B. If each
// wants the other there is one contact, and A is the one that was added first.
type Contact[Owner comparable] struct {
	A, B Owner
	Hit
	// At is where A's shape was at that moment.
	At geom.Vec
}

// Space finds the contacts among many bodies. Each body has an owner, such as an
// entity or an index, by which contacts name it. Fill it anew every tick; it
// reuses its memory. The zero value is ready.
type Space[Owner comparable] struct {
	packedBodies
	owners  []Owner
	byOwner []pair
	fetched [fetchAhead]struct {
		body  packedBody
		owner Owner
	}
	met      []meeting[Owner]
	ends     []int32
	contacts []Contact[Owner]
}

// packedBodies is the part of a Space that does not depend on the type of its owners.
type packedBodies struct {
	bodies []packedBody
	// shapes holds those that are not upright.
	shapes []boundedShape
	broad  sweepAndPrune
	tree   tree
	// inTree is how many of the bodies the tree holds, and scans how many searches were made without it.
	inTree, scans atomic.Int32
	// tests counts the pairs of bounds that the last call of Contacts compared.
	tests int
}

// packedBody is a [Body] that is small, and holds no pointer.
type packedBody struct {
	upright
	from, to    geom.Vec
	layer, hits Layers
	// shape is one more than an index of packedBodies.shapes, or 0 if the body is upright.
	shape int32
}

type boundedShape struct {
	Shape
	bounds geom.Rect // about its position
}

// fetchAhead is how many of the bodies that are met, which lie all over memory,
// are copied in one tight loop, so that the processor waits for them together.
const fetchAhead = 64

type meeting[Owner comparable] struct {
	hit   Hit
	index int32
	owner Owner
}

// Clear removes every body.
func (s *Space[Owner]) Clear() {
	s.bodies = s.bodies[:0]
	s.shapes = s.shapes[:0]
	s.owners = s.owners[:0]
	s.inTree.Store(0)
	s.scans.Store(0)
}

// Add adds a body. One whose position or size is not finite meets nothing.
func (s *Space[Owner]) Add(owner Owner, body Body) {
	s.owners = append(s.owners, owner)
	s.add(&body.Shape, body.From, body.To, body.Layer, body.Hits)
}

func (s *packedBodies) add(shape *Shape, from, to geom.Vec, layer, hits Layers) {
	n := len(s.bodies)
	s.bodies = slices.Grow(s.bodies, 1)[:n+1]
	b := &s.bodies[n]
	b.upright = shape.upright()
	b.from, b.to = from, to
	b.layer, b.hits = layer, hits
	b.shape = 0
	if !shape.isUpright() {
		s.shapes = append(s.shapes, boundedShape{*shape, shape.Bounds(geom.Vec{})})
		b.shape = int32(len(s.shapes))
	}
}

// Contacts returns every contact, in the order in which their A was added and
// then by time, so a shot's first contact is what it hit first. The slice is
// valid until the next call.
func (s *Space[Owner]) Contacts() []Contact[Owner] {
	s.ends = zeroed(s.ends, len(s.bodies))
	pairs := s.pairs()
	for _, p := range pairs {
		s.ends[p.a]++
	}
	s.byOwner = resize.Scratch(s.byOwner, int(startsFromCounts(s.ends)))
	for _, p := range pairs {
		s.byOwner[s.ends[p.a]] = p
		s.ends[p.a]++
	}
	s.contacts, s.met = s.contacts[:0], s.met[:0]
	for i, p := range s.byOwner {
		if i%fetchAhead == 0 {
			for j, next := range s.byOwner[i:min(i+fetchAhead, len(s.byOwner))] {
				s.fetched[j].body, s.fetched[j].owner = s.bodies[next.b], s.owners[next.b]
			}
		}
		other := &s.fetched[i%fetchAhead]
		if hit, ok := s.sweep(&s.bodies[p.a], &other.body); ok {
			s.met = append(s.met, meeting[Owner]{hit, p.b, other.owner})
		}
		if len(s.met) > 0 && (i+1 == len(s.byOwner) || s.byOwner[i+1].a != p.a) {
			s.report(p.a)
		}
	}
	return s.contacts
}

// report turns what a body has met into contacts, earliest first.
func (s *Space[Owner]) report(index int32) {
	if len(s.met) > 1 {
		slices.SortFunc(s.met, func(m, n meeting[Owner]) int {
			if m.hit.Time == n.hit.Time {
				return int(m.index - n.index)
			}
			return cmp.Compare(m.hit.Time, n.hit.Time)
		})
	}
	a := &s.bodies[index]
	for i := range s.met {
		m := &s.met[i]
		s.contacts = append(s.contacts, Contact[Owner]{s.owners[index], m.owner, m.hit, a.from.Lerp(a.to, m.hit.Time)})
	}
	s.met = s.met[:0]
}

// testsPerBody is about how many bounds sweep and prune compares in the time that the tree takes for one body.
const testsPerBody = 48

// pairs returns, once each, the bodies whose layers match and which may meet.
//
// Sweep and prune is fastest, but it sees only the bounds of each whole path. Long
// paths overlap although the bodies never meet, as when all of them move together.
// So if that takes long and there are long paths, the tree does the work instead.
func (s *packedBodies) pairs() []pair {
	s.broad.reset()
	budget := math.MaxInt
	for i := range s.bodies {
		b := &s.bodies[i]
		extent := s.extent(b)
		s.broad.add(int32(i), b.swept(extent), b.layer, b.hits)
		if motion := b.to.Sub(b.from); geom.Abs(motion.X)+geom.Abs(motion.Y) > extent.Size().X+extent.Size().Y {
			budget = testsPerBody * len(s.bodies)
		}
	}
	pairs, done := s.broad.pairs(budget)
	s.tests = s.broad.tests
	if done {
		return pairs
	}
	s.buildTree()
	pairs = pairs[:0]
	for i := range s.tree.keys {
		leaf := &s.tree.leaves[s.tree.keys[i].leaf]
		a := &s.bodies[leaf.item]
		bounds := s.bounds(a)
		search := treeSearch{path: leaf.path, layers: a.hits, latest: 1}
		for other := search.next(&s.tree); other >= 0; other = search.next(&s.tree) {
			b := &s.bodies[other]
			if mutual := b.hits&a.layer != 0; (other > leaf.item || !mutual) && other != leaf.item && bounds.Touches(s.bounds(b)) {
				pairs = append(pairs, pair{leaf.item, other})
			}
		}
		s.tests += search.tests
	}
	s.broad.found = pairs
	return pairs
}

func (s *packedBodies) buildTree() {
	s.tree.clear()
	for i := range s.bodies {
		b := &s.bodies[i]
		if extent := s.extent(b); finite(b.swept(extent)) {
			s.tree.add(int32(i), path{extent.Move(b.from), extent.Move(b.to)}.widened(), b.layer)
		}
	}
	s.tree.build()
	s.inTree.Store(int32(len(s.bodies)))
}

// extent returns the bounds of a body about its position.
func (s *packedBodies) extent(b *packedBody) geom.Rect {
	if b.shape != 0 {
		return s.shapes[b.shape-1].bounds
	}
	reach := b.size.Scale(0.5).Add(geom.V(b.radius, b.radius))
	return geom.Rect{Min: geom.V(-reach.X, -reach.Y), Max: reach}
}

// swept returns the smallest rectangle that holds the body's extent all along its path.
func (b *packedBody) swept(extent geom.Rect) geom.Rect {
	ends := geom.Rect{Min: b.from, Max: b.from}.Union(geom.Rect{Min: b.to, Max: b.to})
	return geom.Rect{Min: ends.Min.Add(extent.Min), Max: ends.Max.Add(extent.Max)}
}

func (s *packedBodies) bounds(b *packedBody) geom.Rect { return b.swept(s.extent(b)) }

func (s *packedBodies) shapeOf(b *packedBody) Shape {
	if b.shape != 0 {
		return s.shapes[b.shape-1].Shape
	}
	return Shape{Size: b.size, Radius: b.radius}
}

func (s *packedBodies) sweep(a, b *packedBody) (Hit, bool) {
	motion := a.to.Sub(a.from).Sub(b.to.Sub(b.from))
	if a.shape|b.shape == 0 {
		return sum(a.upright, b.upright).cast(a.from.Sub(b.from), motion)
	}
	return Sweep(s.shapeOf(a), a.from, motion, s.shapeOf(b), b.from)
}
