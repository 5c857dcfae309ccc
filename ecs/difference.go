package ecs

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/sortie/sortie/internal/deep"
)

// Difference is the first thing in which two states differ.
type Difference struct {
	// Entity is zero for a resource, and for the order of spawns.
	Entity Entity
	// Type is that of the component or resource. It is nil if the difference is in neither.
	Type reflect.Type
	// Path leads on from Type as Go does, as in ".Guns[2].Heat", or says what
	// else differs, as in " (target)". It may be empty.
	Path string
	// A is what the receiver of the call has there, and B what its argument has.
	A, B string
}

// String returns it all, as in "entity #12, main.Ship.Guns[2].Heat: 3 and 4".
func (d *Difference) String() string {
	return spell(d.Entity, d.Type, d.Path) + ": " + d.A + " and " + d.B
}

// Diff returns the first difference between w and another world, such as one
// that was loaded from a save of it. It returns nil if their checksums agree.
// Entities are matched by index. It panics inside a loop of either.
func (w *World) Diff(other *World) *Difference { return w.present("Diff").diff(other.present("Diff")) }

// DiffSnapshot is [World.Diff] with a snapshot of this world or any other.
func (w *World) DiffSnapshot(s *Snapshot) *Difference {
	return w.present("DiffSnapshot").diff(s.taken("DiffSnapshot"))
}

// Diff is [World.Diff] of two snapshots.
func (s *Snapshot) Diff(other *Snapshot) *Difference {
	return s.taken("Diff").diff(other.taken("Diff"))
}

func (s *state) diff(other *state) *Difference {
	// Each check relies on those before it having found nothing.
	for _, check := range []func(*state) *Difference{
		s.diffEntities, s.diffOrder, s.diffFreeIndices, s.diffRelations, s.diffResources, s.diffValues,
	} {
		if d := check(other); d != nil {
			return d
		}
	}
	return nil
}

func presence(e Entity, t reflect.Type, inA bool) *Difference {
	if inA {
		return &Difference{Entity: e, Type: t, A: "present", B: "absent"}
	}
	return &Difference{Entity: e, Type: t, A: "absent", B: "present"}
}

// entityAt returns the entity with an index and its components, or zero.
func (s *state) entityAt(index int) (Entity, []*component) {
	if at := itemOrZero(s.slots, index); at.entity.Index() == index {
		return at.entity, s.world.tables[at.table].components
	}
	return Entity{}, nil
}

func (s *state) diffEntities(other *state) *Difference {
	for index := 1; index < max(len(s.slots), len(other.slots)); index++ {
		a, inA := s.entityAt(index)
		b, inB := other.entityAt(index)
		if a.IsZero() != b.IsZero() {
			d := presence(cmp.Or(a, b), nil, b.IsZero())
			if components := slices.Concat(inA, inB); len(components) > 0 {
				d.Path = " (with " + namesOf(components) + ")"
			}
			return d
		}
		if t, onlyInA := firstUnmatched(inA, inB, func(c *component) *shape { return c.shape }); t != nil {
			return presence(a, t, onlyInA)
		}
	}
	return nil
}

func namesOf(components []*component) string {
	names := components[0].name
	for _, c := range components[1:] {
		names += ", " + c.name
	}
	return names
}

// firstUnmatched returns the first type that only one of two sorted lists has, or nil.
func firstUnmatched[T any](a, b []T, shapeOf func(T) *shape) (t reflect.Type, inA bool) {
	i := 0
	for i < min(len(a), len(b)) && shapeOf(a[i]).typ == shapeOf(b[i]).typ {
		i++
	}
	switch {
	case i < len(a) && (i == len(b) || compareTypes(shapeOf(a[i]), shapeOf(b[i])) <= 0):
		return shapeOf(a[i]).typ, true
	case i < len(b):
		return shapeOf(b[i]).typ, false
	}
	return nil, false
}

func (s *state) diffOrder(other *state) *Difference {
	for i, t := range s.tables {
		for row, e := range t.entities {
			if itemOrZero(other.tables[i].entities, row).Index() != e.Index() {
				otherRow := int(other.slots[e.Index()].row)
				return &Difference{Entity: e, Path: " (place in loops)", A: strconv.Itoa(row), B: strconv.Itoa(otherRow)}
			}
		}
	}
	return nil
}

func (s *state) diffFreeIndices(other *state) *Difference {
	for a, b := s.free, other.free; a != 0 || b != 0; a, b = s.slots[a].row, other.slots[b].row {
		if a != b {
			return &Difference{Path: " (an index that a spawn will reuse)", A: spellIndex(a), B: spellIndex(b)}
		}
	}
	return nil
}

func spellIndex(index uint32) string {
	if index == 0 {
		return "none"
	}
	return Entity{uint64(index)}.String()
}

func (s *state) diffRelations(other *state) *Difference {
	var order *Difference
	for i, t := range s.tables {
		for j, c := range t.components {
			if c.relation == nil {
				continue
			}
			for _, e := range t.entities {
				a, b := s.linkOf(c, e), other.linkOf(other.tables[i].components[j], e)
				if a.target != b.target {
					return &Difference{e, c.typ, " (target)", spellIndex(a.target), spellIndex(b.target)}
				}
				// Another target changes the order of siblings too, and is the better thing to report.
				if a.next != b.next && order == nil {
					order = &Difference{e, c.typ, " (next sibling)", spellIndex(a.next), spellIndex(b.next)}
				}
			}
		}
	}
	return order
}

func (s *state) diffResources(other *state) *Difference {
	// The columns come first, and are known to match.
	if t, inA := firstUnmatched(s.roots, other.roots, func(r root) *shape { return r.shape }); t != nil {
		return presence(Entity{}, t, inA)
	}
	return nil
}

func (s *state) diffValues(other *state) *Difference {
	var a, b deep.Hasher
	s.startHashing(&a, s.world.namer)
	other.startHashing(&b, other.world.namer)
	d := deep.Diff(&a, &b, s.spell)
	if d == nil {
		return nil
	}
	e, t := s.locate(d.Place)
	return &Difference{e, t, d.Path, d.A, d.B}
}
