package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
)

func TestALinkThatAnObserverRetargetsIsKept(t *testing.T) {
	for _, inLoop := range []bool{false, true} {
		w := ecs.NewWorld()
		follows := ecs.NewRelation[Follows](w)
		leader, deputy := w.Spawn(Team(1)), w.Spawn()
		loyal, lost := w.Spawn(Follows{Distance: 3}), w.Spawn(Follows{})
		follows.Set(loyal, leader)
		follows.Set(lost, leader)
		w.OnDespawn(func(ecs.Entity) { follows.Set(loyal, deputy) }, ecs.With[Team]())
		if inLoop {
			w.Defer(func() { w.Despawn(leader) })
		} else {
			w.Despawn(leader)
		}
		equal(t, "the new target", follows.Target(loyal), deputy)
		equal(t, "the component", ecs.Get[Follows](w, loyal), &Follows{Distance: 3})
		equal(t, "the other source keeps its component", ecs.Has[Follows](w, lost), false)

		follows.Set(loyal, leader)
		equal(t, "a dead target leaves the component", ecs.Has[Follows](w, loyal), false)
	}
}

// Ticket is a value that can be told from every other.
type Ticket struct{ Number []int }

// meddler changes a world at random, from loops and observers too, and sometimes panics.
type meddler struct {
	*rand.Rand
	w         *ecs.World
	tickets   *ecs.Map1[Ticket]
	teams     *ecs.Query1[Team]
	relations [2]*ecs.Relation
	known     []ecs.Entity
	// budget is what is left of the changes that one step may cause.
	budget, issued int
}

func (m *meddler) pick() ecs.Entity { return m.known[max(len(m.known)-1-m.IntN(20), 0)] }

func (m *meddler) ticket() Ticket {
	m.issued++
	return Ticket{[]int{m.issued}}
}

func (m *meddler) act() {
	m.budget--
	if m.budget < 0 {
		return
	}
	switch m.IntN(14) {
	case 0, 1:
		m.known = append(m.known, m.w.Spawn(m.ticket(), Team(1)))
	case 2:
		m.tickets.SpawnBatch(m.IntN(4), func(_ int, e ecs.Entity, ticket *Ticket) {
			*ticket, m.known = m.ticket(), append(m.known, e)
		})
	case 3:
		m.w.Despawn(m.pick())
	case 4:
		m.tickets.Add(m.pick(), m.ticket())
	case 5:
		m.tickets.Remove(m.pick())
	case 6:
		m.tickets.AddBatch(m.teams, m.ticket())
	case 7:
		m.tickets.RemoveBatch(m.teams)
	case 8:
		if m.IntN(5) == 0 {
			m.w.DespawnBatch(m.teams)
		}
	case 9:
		for range m.teams.All() {
			m.act()
			if m.IntN(4) == 0 {
				break
			}
		}
	case 10:
		m.known = append(m.known, m.w.Clone(m.pick()))
	default:
		m.relations[m.IntN(2)].Set(m.pick(), m.pick())
	}
}

// step acts once, and perhaps panics inside a loop.
func (m *meddler) step() {
	defer func() {
		if cause := recover(); cause == m {
			m.w.Unwind()
		} else if cause != nil {
			panic(cause)
		}
	}()
	m.budget = 12
	m.act()
	for range m.teams.All() {
		if m.IntN(4) > 0 {
			break
		}
		m.act()
		panic(m)
	}
}

func TestObserversThatChangeTheWorldKeepItWhole(t *testing.T) {
	for seed := range uint64(60) {
		w := ecs.NewWorld()
		m := &meddler{
			Rand: rand.New(rand.NewPCG(seed, 1)), w: w, known: []ecs.Entity{{}},
			tickets: ecs.NewMap1[Ticket](w), teams: ecs.NewQuery1[Team](w),
			relations: [...]*ecs.Relation{ecs.NewRelation[ecs.ChildOf](w), ecs.NewRelation[Follows](w)},
		}
		seen, alive := map[ecs.Entity]int{}, 0
		ecs.OnAdd(w, func(e ecs.Entity, ticket *Ticket) {
			equal(t, "the value that OnRemove missed", seen[e], 0)
			seen[e] = ticket.Number[0]
			m.act()
		})
		ecs.OnRemove(w, func(e ecs.Entity, ticket *Ticket) {
			equal(t, "the value removed", ticket.Number[0], seen[e])
			delete(seen, e)
			m.act()
		})
		ecs.OnRemove(w, func(ecs.Entity, *Follows) { m.act() })
		w.OnSpawn(func(ecs.Entity) { alive++; m.act() })
		w.OnDespawn(func(ecs.Entity) { alive--; m.act() })
		for range 100 {
			m.step()
			held := map[ecs.Entity]int{}
			for e := range w.All() {
				if ticket := m.tickets.Get(e); ticket != nil {
					held[e] = ticket.Number[0]
				}
				for i, has := range []bool{ecs.Has[ecs.ChildOf](w, e), ecs.Has[Follows](w, e)} {
					target := m.relations[i].Target(e)
					linked := has && slices.Contains(slices.Collect(m.relations[i].Sources(target)), e)
					if w.Doomed(e) || linked == target.IsZero() {
						t.Fatalf("seed %d: %v is doomed, or its link to %v is broken", seed, e, target)
					}
				}
			}
			equal(t, "values", held, seen)
			equal(t, "entities", []int{w.Len(), ecs.NewQuery(w).Count()}, []int{alive, alive})
			if t.Failed() || w.Deferring() {
				t.Fatalf("seed %d failed, or left a loop open", seed)
			}
		}
	}
}

func TestOwnedCycleDespawnsOnce(t *testing.T) {
	w := ecs.NewWorld()
	childOf, despawns := ecs.NewRelation[ecs.ChildOf](w), 0
	w.OnDespawn(func(ecs.Entity) { despawns++ })
	ring := make([]ecs.Entity, 10_000)
	for i := range ring {
		ring[i] = w.Spawn()
	}
	for i, e := range ring {
		childOf.Set(e, ring[(i+1)%len(ring)])
	}
	w.Despawn(ring[7])
	equal(t, "left, and despawned", []int{w.Len(), despawns}, []int{0, len(ring)})
}
