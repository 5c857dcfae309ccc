package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
)

// Layers is a set of up to 32 layers, one to a bit. A game gives them their meaning.
type Layers uint32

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
	// At is where the middle of A's shape was at that moment.
	At geom.Vec
}

// Space finds the contacts among many bodies. Each body has an owner, such as an
// entity or an index, by which contacts name it. Fill it anew every tick; it
// reuses its memory. The zero value is ready.
type Space[Owner comparable] struct {
	bodies  []Body
	owners  []Owner
	broad   broadPhase
	tree    tree
	byOwner []pair
	fetched [fetchAhead]struct {
		body  Body
		owner Owner
	}
	met      []meeting[Owner]
	ends     []int32
	contacts []Contact[Owner]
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
	s.bodies, s.owners = s.bodies[:0], s.owners[:0]
	s.tree.forget()
}

// Add adds a body. One whose position or size is not finite meets nothing.
func (s *Space[Owner]) Add(owner Owner, body Body) {
	s.bodies, s.owners = append(s.bodies, body), append(s.owners, owner)
}

// Contacts returns every contact, in the order in which their A was added and
// then by time, so a shot's first contact is what it hit first. The slice is
// valid until the next call.
func (s *Space[Owner]) Contacts() []Contact[Owner] {
	s.ends = zeroed(s.ends, len(s.bodies))
	pairs := s.broad.pairs(s.bodies)
	for _, p := range pairs {
		s.ends[p.a]++
	}
	s.byOwner = resized(s.byOwner, int(startsFromCounts(s.ends)))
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
		if hit, ok := s.bodies[p.a].sweep(&other.body); ok {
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
		s.contacts = append(s.contacts, Contact[Owner]{s.owners[index], m.owner, m.hit, a.From.Lerp(a.To, m.hit.Time)})
	}
	s.met = s.met[:0]
}

// bounds returns the smallest rectangle that holds the body all along its path.
func (b *Body) bounds() geom.Rect {
	reach := b.Shape.Size.Scale(0.5).Add(geom.V(b.Shape.Radius, b.Shape.Radius))
	path := geom.Rect{Min: b.From, Max: b.From}.Union(geom.Rect{Min: b.To, Max: b.To})
	return geom.Rect{Min: path.Min.Sub(reach), Max: path.Max.Add(reach)}
}

func finite(r geom.Rect) bool {
	size := r.Size()
	return size.X >= 0 && size.Y >= 0 && size.X+size.Y <= math.MaxFloat32
}

func (b *Body) sweep(other *Body) (Hit, bool) {
	return Sweep(b.Shape, b.From, b.To.Sub(b.From).Sub(other.To.Sub(other.From)), other.Shape, other.From)
}
