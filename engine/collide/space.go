package collide

import (
	"cmp"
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
	bodies   []Body
	owners   []Owner
	broad    broadPhase
	byOwner  []pair
	met      []meeting
	ends     []int32
	contacts []Contact[Owner]
}

type meeting struct {
	hit   Hit
	other int32
}

func (m meeting) compare(n meeting) int {
	if m.hit.Time == n.hit.Time {
		return int(m.other - n.other)
	}
	return cmp.Compare(m.hit.Time, n.hit.Time)
}

// Clear removes every body.
func (s *Space[Owner]) Clear() { s.bodies, s.owners = s.bodies[:0], s.owners[:0] }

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
	s.contacts = s.contacts[:0]
	for rest := s.byOwner; len(rest) > 0; {
		index := rest[0].a
		a, met := &s.bodies[index], s.met[:0]
		for ; len(rest) > 0 && rest[0].a == index; rest = rest[1:] {
			if hit, ok := a.sweep(&s.bodies[rest[0].b]); ok {
				met = append(met, meeting{hit, rest[0].b})
			}
		}
		if len(met) > 1 {
			slices.SortFunc(met, meeting.compare)
		}
		for _, m := range met {
			s.contacts = append(s.contacts, Contact[Owner]{s.owners[index], s.owners[m.other], m.hit, a.From.Lerp(a.To, m.hit.Time)})
		}
		s.met = met
	}
	return s.contacts
}

// Cast reports the first body that probe would run into, without adding it: a
// line of sight, or what is under the mouse. It looks at every body, so add
// probes as bodies when there are many.
func (s *Space[Owner]) Cast(probe Body) (owner Owner, first Hit, found bool) {
	for i := range s.bodies {
		if probe.Hits&s.bodies[i].Layer == 0 {
			continue
		}
		if hit, ok := probe.sweep(&s.bodies[i]); ok && (!found || hit.Time < first.Time) {
			owner, first, found = s.owners[i], hit, true
		}
	}
	return owner, first, found
}

func (b *Body) sweep(other *Body) (Hit, bool) {
	return Sweep(b.Shape, b.From, b.To.Sub(b.From).Sub(other.To.Sub(other.From)), other.Shape, other.From)
}
