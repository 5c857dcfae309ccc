package ecs_test

import (
	"flag"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
)

type (
	Odd  [23]byte
	Wide [20]int64
)

var (
	relationTypes = []reflect.Type{reflect.TypeFor[ecs.ChildOf](), reflect.TypeFor[Follows]()}
	valueTypes    = typesOf(samples(0))
)

// samples returns a value of each kind of component, with fresh heap memory.
func samples(n int) []any {
	return []any{
		Position{X: float64(n), Y: 1}, Name{"name " + strconv.Itoa(n)}, Path{[]Position{{X: float64(n)}}},
		Health{int32(n), 2, int32(-n)}, Team(n), Frozen{}, Odd{0: byte(n), 17: 1, 22: byte(n)}, Wide{19: int64(n)},
		Follows{Distance: int16(n)},
	}
}

func typesOf(values []any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

// A subject is a world under test, and its handle for each entity of the model.
type subject struct {
	*ecs.World
	handles []ecs.Entity
	values  int // OnAdd calls less OnRemove calls, for Name
}

func (s *subject) ids(types []reflect.Type) (ids []ecs.ID) {
	for _, t := range types {
		ids = append(ids, s.Register(t))
	}
	return ids
}

func (s *subject) having(t reflect.Type) *ecs.Query {
	return ecs.NewQuery(s.World, ecs.WithID(s.Register(t)))
}

// A machine applies the same steps to a model and to two worlds, the second of
// which has another order of registration, observers, and is saved and loaded.
type machine struct {
	model    model
	subjects [2]*subject
	clock    int
	waiting  []func() // the model's side of changes made in the open loop

	saved      model
	snapshots  [2]ecs.Snapshot
	savedCheck uint64
}

func observedSubject() *subject {
	s := &subject{World: ecs.NewWorld()}
	for _, t := range slices.Backward(slices.Concat(relationTypes, valueTypes)) {
		s.Despawn(s.SpawnIDs(s.Register(t)))
	}
	s.Reset()
	ecs.OnAdd(s.World, func(ecs.Entity, *Name) { s.values++ })
	ecs.OnRemove(s.World, func(ecs.Entity, *Name) { s.values-- })
	s.OnDespawn(func(ecs.Entity) {}, ecs.With[Position]())
	return s
}

// do applies a change to both worlds, and to the model when it is due.
func (m *machine) do(world func(*subject), model func()) {
	for _, s := range m.subjects {
		world(s)
	}
	if m.subjects[0].Deferring() {
		m.waiting = append(m.waiting, model)
	} else {
		model()
	}
}

func (m *machine) change(t *rapid.T) {
	m.clock++
	now, count := m.clock, len(m.subjects[0].handles)
	pick := func() int { return count - 1 - rapid.IntRange(0, count-1).Draw(t, "entity") }
	some := rapid.SliceOfNDistinct(rapid.IntRange(0, len(valueTypes)-1), 0, 4, rapid.ID)
	values := func(which []int) (picked []any) {
		for _, i := range which {
			picked = append(picked, samples(now)[i])
		}
		return picked
	}
	name := func() Name { return samples(now)[1].(Name) }

	switch kind := rapid.IntRange(0, 10).Draw(t, "change"); {
	case count == 0 || kind == 0:
		which := some.Draw(t, "components")
		m.do(func(s *subject) { s.handles = append(s.handles, s.Spawn(values(which)...)) },
			func() { m.model.spawn(count, values(which)...) })
	case kind == 1:
		m.do(func(s *subject) {
			s.handles = append(s.handles, ecs.NewMap2[Position, Name](s.World).Spawn(Position{X: 1}, name()))
		}, func() { m.model.spawn(count, Position{X: 1}, name()) })
	case kind == 2:
		n := rapid.IntRange(0, 20).Draw(t, "count")
		m.do(func(s *subject) {
			ecs.NewMap3[Team, Name, Position](s.World).SpawnBatch(n, func(i int, e ecs.Entity, team *Team, _ *Name, _ *Position) {
				s.handles, *team = append(s.handles, e), Team(i)
			})
		}, func() {
			for i := range n {
				m.model.spawn(count+i, Team(i), Name{}, Position{})
			}
		})
	case kind == 3:
		n := pick()
		m.do(func(s *subject) { s.Despawn(s.handles[n]) }, func() { m.model.despawn(n) })
	case kind == 4:
		n, remove, add := pick(), typesOf(values(some.Draw(t, "remove"))), some.Draw(t, "add")
		m.do(func(s *subject) { s.Exchange(s.handles[n], s.ids(remove), values(add)...) },
			func() { m.model.exchange(n, remove, values(add)...) })
	case kind == 5:
		n := pick()
		m.do(func(s *subject) {
			ecs.NewMap2[Name, Frozen](s.World).Exchange(s.handles[n], ecs.NewMap1[Position](s.World), name(), Frozen{})
		}, func() { m.model.exchange(n, valueTypes[:1], name(), Frozen{}) })
	case kind <= 7:
		relation, source, target := relationTypes[kind-6], pick(), pick()
		m.do(func(s *subject) { s.Relation(s.Register(relation)).Set(s.handles[source], s.handles[target]) },
			func() { m.model.relate(relation, source, target, now) })
	default:
		with := rapid.SampledFrom(valueTypes).Draw(t, "with")
		m.batch(kind-8, with, name)
	}
}

func (m *machine) batch(kind int, with reflect.Type, name func() Name) {
	selected := m.model.having(with)
	each := func(f func(n int)) func() {
		return func() {
			for _, n := range selected {
				f(n)
			}
		}
	}
	switch kind {
	case 0:
		m.do(func(s *subject) { s.DespawnBatch(s.having(with)) }, each(func(n int) { m.model.despawn(n) }))
	case 1:
		m.do(func(s *subject) {
			ecs.NewMap2[Name, Health](s.World).ExchangeBatch(s.having(with), ecs.NewMap1[Team](s.World), name(), Health{Now: 7})
		}, each(func(n int) { m.model.exchange(n, typesOf([]any{Team(0)}), name(), Health{Now: 7}) }))
	default:
		m.do(func(s *subject) { ecs.NewMap2[Name, Follows](s.World).RemoveBatch(s.having(with)) },
			each(func(n int) { m.model.exchange(n, typesOf([]any{Name{}, Follows{}})) }))
	}
}

// loop makes changes while walking the first world's positions, and writes
// through every pointer after the last of them.
func (m *machine) loop(t *rapid.T) {
	first, second := m.subjects[0], m.subjects[1]
	want := m.model.having(valueTypes[0])
	var visited []int
	var held []*Position
	second.Defer(func() {
		for e, row := range ecs.NewQuery1[Position](first.World).All() {
			n := slices.Index(first.handles, e)
			visited, held = append(visited, n), append(held, row.Get(), ecs.Get[Position](second.World, second.handles[n]))
			if len(visited) <= 8 {
				m.change(t)
			}
			if len(visited) == len(want) {
				for _, pos := range held {
					pos.Y++
				}
			}
		}
	})
	slices.Sort(visited)
	if !slices.Equal(visited, want) {
		t.Fatalf("the loop visited %v, want %v", visited, want)
	}
	for _, n := range want {
		pos := m.model[n].components[valueTypes[0]].(Position)
		pos.Y++
		m.model.exchange(n, nil, pos)
	}
	for _, apply := range m.waiting {
		apply()
	}
	m.waiting = nil
}

// reload replaces the second world with one rebuilt through the public API.
func (m *machine) reload(t *rapid.T) {
	old, s := m.subjects[1], observedSubject()
	entities := slices.Collect(old.All())
	var indices []int
	for _, e := range entities {
		indices = append(indices, e.Index())
	}
	if err := s.ResetWithIndices(append(indices, old.FreeIndices()...)); err != nil {
		t.Fatal(err)
	}
	renamed := map[ecs.Entity]ecs.Entity{}
	s.Defer(func() {
		for _, e := range entities {
			var ids []ecs.ID
			for _, id := range old.Components(e) {
				ids = append(ids, s.Register(old.Type(id)))
			}
			renamed[e] = s.SpawnIDs(ids...)
			for i, id := range old.Components(e) {
				s.Value(renamed[e], ids[i]).Set(old.Value(e, id))
			}
		}
		for _, relation := range relationTypes {
			for _, target := range entities {
				for source := range old.Relation(old.Register(relation)).Sources(target) {
					s.Relation(s.Register(relation)).Set(renamed[source], renamed[target])
				}
			}
		}
	})
	for _, e := range old.handles {
		if old.Alive(e) {
			e = renamed[e]
		} // The rest stay handles of another world.
		s.handles = append(s.handles, e)
	}
	m.subjects[1], m.saved = s, nil
}

func (m *machine) check(t *rapid.T) {
	for _, s := range m.subjects {
		if s.Len() != len(m.model) || s.Deferring() {
			t.Fatalf("%d entities, want %d; deferring: %v", s.Len(), len(m.model), s.Deferring())
		}
		names := ecs.NewMap1[Name](s.World)
		for n, e := range s.handles {
			if want := m.model[n]; want != nil {
				m.checkEntity(t, s, n, want)
			} else if s.Alive(e) || names.Get(e) != nil || s.Components(e) != nil {
				t.Fatalf("entity %d should be dead", n)
			}
		}
	}
	if a, b := m.subjects[0].Checksum(), m.subjects[1].Checksum(); a != b {
		t.Fatalf("checksums %x and %x differ", a, b)
	}
	if got, want := m.subjects[1].values, len(m.model.having(valueTypes[1])); got != want {
		t.Fatalf("observers count %d names, want %d", got, want)
	}
}

func (m *machine) checkEntity(t *rapid.T, s *subject, n int, want *modelEntity) {
	e, got := s.handles[n], map[reflect.Type]any{}
	for _, id := range s.Components(e) {
		got[s.Type(id)] = s.Value(e, id).Interface()
	}
	if !s.Alive(e) || s.Doomed(e) || !reflect.DeepEqual(got, want.components) {
		t.Fatalf("entity %d (alive: %v) has %v, want %v", n, s.Alive(e), got, want.components)
	}
	for _, relation := range relationTypes {
		r := s.Relation(s.Register(relation))
		l, linked := want.targets[relation]
		if target := r.Target(e); linked && target != s.handles[l.target] || !linked && !target.IsZero() {
			t.Fatalf("%v of entity %d is %v, want %v", relation, n, target, want.targets)
		}
		var sources []ecs.Entity
		for _, source := range m.model.sources(relation, n) {
			sources = append(sources, s.handles[source])
		}
		if got := slices.Collect(r.Sources(e)); !slices.Equal(got, sources) {
			t.Fatalf("%v sources of entity %d are %v, want %v", relation, n, got, sources)
		}
	}
}

func TestWorldAgainstModel(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{model: model{}, subjects: [2]*subject{{World: ecs.NewWorld()}, observedSubject()}}
		jumpTo := func(state model) {
			m.model = state
			m.subjects[1].values = len(state.having(valueTypes[1]))
		}
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "loop": m.loop,
			"changes": func(t *rapid.T) {
				for range rapid.IntRange(1, 8).Draw(t, "changes") {
					m.change(t)
				}
			},
			"upkeep": func(t *rapid.T) {
				switch rapid.SampledFrom([]string{"snapshot", "restore", "collect", "reload", "shrink", "reset"}).Draw(t, "upkeep") {
				case "snapshot":
					for i, s := range m.subjects {
						s.Snapshot(&m.snapshots[i])
					}
					m.saved, m.savedCheck = m.model.clone(), m.subjects[0].Checksum()
				case "restore":
					if m.saved == nil {
						return
					}
					for i, s := range m.subjects {
						s.Restore(&m.snapshots[i])
					}
					jumpTo(m.saved.clone())
					if m.subjects[0].Checksum() != m.savedCheck {
						t.Fatal("the checksum differs after Restore")
					}
				case "collect":
					runtime.GC()
				case "reload":
					m.reload(t)
				case "shrink":
					m.subjects[0].Shrink()
				case "reset":
					m.do(func(s *subject) { s.Reset() }, func() { jumpTo(model{}) })
				}
			},
		})
	})
}
