package physics

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	// Began means that two fixtures have come to touch, or that one has entered a sensor.
	Began EventKind = iota
	// Ended means that they have parted, or that one of them is gone.
	Ended
	// Hit means that two fixtures have met faster than [Settings.HitSpeed].
	Hit
	// Broke means that a joint has passed its breaking force or torque.
	Broke
)

// EnumNames gives the kinds their names in files.
func (EventKind) EnumNames() []string { return []string{"began", "ended", "hit", "broke"} }

// Event is something that happened between two bodies in a tick.
type Event struct {
	Kind EventKind
	// Sensor means that A's fixture is one.
	Sensor bool
	// FixtureA and FixtureB are 0 for a body's own, and from 1 for those of its [Compound].
	FixtureA, FixtureB uint8
	// A and B are the bodies. B is zero for the terrain, and A is for the world in a joint. Either may have been despawned.
	A, B ecs.Entity
	// Joint is the entity that had the joint that broke.
	Joint ecs.Entity
	// Point is in the world, and Normal leads from A to B. Ended has neither.
	Point, Normal geom.Vec
	// Speed is how fast they met. Impulse is what it took to stop them, or the force that broke the joint.
	Speed, Impulse float32
}

// Other returns the body that is not e, and whether e is one of the two.
func (event *Event) Other(e ecs.Entity) (ecs.Entity, bool) {
	if event.A == e {
		return event.B, true
	}
	return event.A, event.B == e
}

// Events returns what happened in the last tick. They are in the world, so a
// system that runs before physics may read them too. The slice is valid until the next tick.
func (s *System) Events() []Event { return s.state.events }

// Touching appends the bodies that e touches, or that are in its sensors, once
// each. The terrain is the zero entity. It looks at every contact in the world.
func (s *System) Touching(entities []ecs.Entity, e ecs.Entity) []ecs.Entity {
	_, b := s.bodyMap.Get(e)
	if b == nil || !s.refreshIndex() || !s.owns(e, b) {
		return entities
	}
	start := len(entities)
	for _, list := range [...][]contact{s.state.contacts, s.state.dormant} {
		for i := range list {
			if c := &list[i]; c.touching && (c.bodyA == b.slot || c.bodyB == b.slot) {
				entities = append(entities, s.state.seen[c.bodyA+c.bodyB-b.slot].entity)
			}
		}
	}
	slices.SortFunc(entities[start:], func(x, y ecs.Entity) int { return x.Index() - y.Index() })
	return entities[:start+len(slices.Compact(entities[start:]))]
}

// eventLog collects what the contacts did in a tick. Two fixtures may have many
// contacts, piece by piece or edge by edge, and events are about them all together.
type eventLog struct {
	entries []logEntry
	order   []logKey
	// eventful means that an entry may lead to an event.
	eventful bool
}

type logEntry struct {
	Event
	was, is, crossed bool
}

type logKey struct {
	fixtures uint64
	entry    int32
}

// impact is how hard a contact was pressed in a tick.
type impact struct{ speed, impulse float32 }

// note records whether a contact is touching now. The touch is nil if its pieces are apart.
func (s *System) note(c *contact, t *touch, touching bool, hit impact) {
	isHit := hit.speed > s.state.settings.HitSpeed
	if !c.touching && !touching || c.touching == touching && !c.shared && !isHit {
		return
	}
	entry := s.newEntry(c)
	entry.was, entry.is = c.touching, touching
	s.log.eventful = s.log.eventful || c.touching != touching || isHit
	c.touching = touching
	if !touching {
		return
	}
	origin := s.state.bodies.items[c.bodyA].center
	if c.bodyA == terrain {
		origin = s.state.bodies.items[c.bodyB].center
	}
	point := *t.Deepest()
	if t.Count == 2 && geom.Abs(t.Points[0].Separation-t.Points[1].Separation) < contactMargin {
		point.At = t.Points[0].At.Lerp(t.Points[1].At, 0.5)
	}
	// The pieces were still apart as the tick began. They met on the surface of the slower.
	toSurface := geom.Mul(point.Separation, -0.5)
	if a, b := s.state.bodies.items[c.bodyA].velocity, s.state.bodies.items[c.bodyB].velocity; b.Dot(b) < a.Dot(a) {
		toSurface = -toSurface
	}
	entry.Point = point.At.Add(t.Normal.Scale(toSurface)).Add(origin)
	entry.Normal = t.Normal
	if s.isSwapped(c) {
		entry.Normal = t.Normal.Perp().Perp()
	}
	entry.Speed, entry.Impulse = max(hit.speed, 0), hit.impulse
}

// noteCrossing records that a piece has passed right through a sensor.
func (s *System) noteCrossing(c *contact, at geom.Vec) {
	entry := s.newEntry(c)
	entry.Point = at
	entry.crossed = true
	s.log.eventful = true
}

// isSwapped reports whether an event names a contact's bodies the other way round: a sensor first, and the terrain last.
func (s *System) isSwapped(c *contact) bool {
	return c.a == terrain || s.state.fixtures.items[s.state.pieces.items[c.b].fixture].Sensor
}

func (s *System) newEntry(c *contact) *logEntry {
	st, log := s.state, &s.log
	numberA, numberB := st.fixtures.items[st.pieces.items[c.a].fixture].number, st.fixtures.items[st.pieces.items[c.b].fixture].number
	event := Event{Sensor: c.sensor, A: st.seen[c.bodyA].entity, B: st.seen[c.bodyB].entity, FixtureA: numberA, FixtureB: numberB}
	if s.isSwapped(c) {
		event.A, event.B = event.B, event.A
		event.FixtureA, event.FixtureB = numberB, numberA
	}
	key := uint64(c.bodyA)<<40 | uint64(c.bodyB)<<16 | uint64(numberA)<<8 | uint64(numberB)
	log.order = append(log.order, logKey{key, int32(len(log.entries))})
	log.entries = append(log.entries, logEntry{Event: event})
	return &log.entries[len(log.entries)-1]
}

// reportContacts turns the log into events.
func (s *System) reportContacts() {
	log := &s.log
	if log.eventful {
		slices.SortFunc(log.order, func(x, y logKey) int {
			if x.fixtures == y.fixtures {
				return int(x.entry - y.entry)
			}
			return cmp.Compare(x.fixtures, y.fixtures)
		})
	}
	for i := 0; log.eventful && i < len(log.order); {
		key, all := log.order[i].fixtures, log.entries[log.order[i].entry]
		for i++; i < len(log.order) && log.order[i].fixtures == key; i++ {
			all.absorb(&log.entries[log.order[i].entry])
		}
		s.report(&all)
	}
	log.entries, log.order = log.entries[:0], log.order[:0]
	log.eventful = false
}

// absorb adds another contact of the same fixtures. The place is that of the hardest.
func (e *logEntry) absorb(other *logEntry) {
	impulse := e.Impulse + other.Impulse
	if other.is && (!e.is || other.Speed > e.Speed) {
		e.Event = other.Event
	}
	e.Impulse = impulse
	e.was = e.was || other.was
	e.is = e.is || other.is
	e.crossed = e.crossed || other.crossed
}

func (s *System) report(e *logEntry) {
	add := func(kind EventKind) {
		e.Kind = kind
		s.state.events = append(s.state.events, e.Event)
	}
	through := e.crossed && !e.was && !e.is
	if e.is && !e.was || through {
		add(Began)
	}
	if e.Speed > s.state.settings.HitSpeed {
		add(Hit)
	}
	if e.was && !e.is || through {
		add(Ended)
	}
}
