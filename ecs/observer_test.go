package ecs_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/ecs"
)

func record(w *ecs.World) *[]string {
	var log []string
	w.OnSpawn(func(e ecs.Entity) { log = append(log, fmt.Sprint("spawn ", e)) })
	w.OnDespawn(func(e ecs.Entity) { log = append(log, fmt.Sprint("despawn ", e)) })
	ecs.OnAdd(w, func(e ecs.Entity, team *Team) { log = append(log, fmt.Sprint("add ", e, *team)) })
	ecs.OnRemove(w, func(e ecs.Entity, team *Team) { log = append(log, fmt.Sprint("remove ", e, *team)) })
	return &log
}

func TestObserversSeeEachValueComeAndGo(t *testing.T) {
	want := []string{"spawn #1", "add #1 1", "remove #1 1", "add #1 2", "remove #1 2", "add #1 3", "despawn #1", "remove #1 3"}
	for _, inLoop := range []bool{false, true} {
		w := ecs.NewWorld()
		log := record(w)
		changes := func() {
			e := w.Spawn(Team(1))
			ecs.Add(w, e, Team(2))
			ecs.Add(w, e, Position{})
			ecs.Remove[Team](w, e)
			ecs.Remove[Team](w, e)
			ecs.Add(w, e, Team(3))
			w.Despawn(e)
		}
		if inLoop {
			w.Defer(changes)
		} else {
			changes()
		}
		equal(t, "events", *log, want)
	}
}

func TestObserversChangesApplyBeforeTheNextChange(t *testing.T) {
	w := ecs.NewWorld()
	log := record(w)
	var second ecs.Entity
	w.OnSpawn(func(e ecs.Entity) {
		ecs.Add(w, second, Team(7)) // which has not reached its table yet
		w.Despawn(e)
	}, ecs.With[Frozen]())
	w.OnDespawn(func(e ecs.Entity) { equal(t, "despawn from its own observer", w.Despawn(e), false) })
	w.Defer(func() {
		w.Spawn(Frozen{})
		w.Spawn()
		second = w.Spawn()
	})
	equal(t, "events", *log, []string{"spawn #1", "spawn #3", "add #3 7", "despawn #1", "spawn #2"})
}

func TestObserverMayGrowTheWorld(t *testing.T) {
	w, entities := movingWorld(2)
	movers := ecs.NewMap2[Position, Velocity](w)
	cancel := ecs.OnRemove(w, func(_ ecs.Entity, vel *Velocity) {
		movers.SpawnBatch(500, nil)
		equal(t, "value", *vel, Velocity{1, 1})
	})
	w.Despawn(entities[0])
	ecs.Remove[Velocity](w, entities[1])
	equal(t, "entities", w.Len(), 1001)
	equal(t, "removed", movers.Has(entities[1]), false)
	cancel()
	w.DespawnBatch(ecs.NewQuery(w))
	equal(t, "entities", w.Len(), 0)
}

func TestObserverCancelledByAnEarlierOneDoesNotRun(t *testing.T) {
	w := ecs.NewWorld()
	var cancel func()
	calls := 0
	w.OnSpawn(func(ecs.Entity) { cancel() })
	cancel = w.OnSpawn(func(ecs.Entity) { calls += 100 })
	w.OnSpawn(func(ecs.Entity) { calls++ })
	w.Spawn()
	w.Spawn()
	equal(t, "calls", calls, 2)
}

func TestUnwindFinishesAfterAPanicInAnObserver(t *testing.T) {
	w, entities := movingWorld(4)
	calls := 0
	w.OnDespawn(func(ecs.Entity) {
		calls++
		if calls%2 == 1 {
			panic("boom")
		}
	})
	panics(t, "boom", func() { w.Despawn(entities[0]) })
	w.Unwind()
	equal(t, "entities", w.Len(), 3)
	panics(t, "boom", func() { w.DespawnBatch(ecs.NewQuery(w)) })
	w.Unwind()
	equal(t, "entities and calls", []int{w.Len(), calls}, []int{0, 4})
}

func TestRelationObserversSeeTargets(t *testing.T) {
	w := ecs.NewWorld()
	follows := ecs.NewRelation[Follows](w)
	var log []string
	ecs.OnAdd(w, func(e ecs.Entity, _ *Follows) { log = append(log, fmt.Sprint("to ", follows.Target(e))) })
	ecs.OnRemove(w, func(e ecs.Entity, _ *Follows) { log = append(log, fmt.Sprint("from ", follows.Target(e))) })
	a, b, e := w.Spawn(), w.Spawn(), w.Spawn()
	follows.Set(e, a)
	follows.Set(e, a)
	follows.Set(e, b)
	w.Despawn(b)
	equal(t, "events", log, []string{"to #1", "from #1", "to #2", "from #0"})
}
