package ecs_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/sortie/sortie/ecs"
)

func TestStaleHandlesReachNothing(t *testing.T) {
	// Each case leaves w empty, and returns a handle with the index that is next.
	for name, stale := range map[string]func(w *ecs.World) ecs.Entity{
		"despawned": func(w *ecs.World) ecs.Entity { e := w.Spawn(Team(1)); w.Despawn(e); return e },
		"batch":     func(w *ecs.World) ecs.Entity { e := w.Spawn(Team(1)); w.DespawnBatch(ecs.NewQuery(w)); return e },
		"reset":     func(w *ecs.World) ecs.Entity { e := w.Spawn(Team(1)); w.Reset(); return e },
		"foreign":   func(*ecs.World) ecs.Entity { return ecs.NewWorld().Spawn(Team(1)) },
		"zero":      func(*ecs.World) ecs.Entity { return ecs.Entity{} },
		"tombstone": (*ecs.World).Tombstone,
		"undone": func(w *ecs.World) ecs.Entity {
			var s ecs.Snapshot
			w.Snapshot(&s)
			e := w.Spawn(Team(1))
			w.Restore(&s)
			return e
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld()
			teams, childOf := ecs.NewMap1[Team](w), ecs.NewRelation[ecs.ChildOf](w)
			e := stale(w)
			equal(t, "before its index is used again", teams.Get(e), nil)
			live := teams.Spawn(2)
			before := w.Checksum()

			teams.Add(e, 3)
			teams.Remove(e)
			w.Add(e, Name{})
			childOf.Set(e, live)
			equal(t, "reads", []bool{
				w.Alive(e), w.Despawn(e), teams.Has(e), teams.Get(e) != nil, ecs.Has[Team](w, e), !w.Clone(e).IsZero(),
				w.Has(e, ecs.IDOf[Team](w)), w.Value(e, ecs.IDOf[Team](w)).IsValid(), ecs.NewQuery(w).Matches(e),
			}, make([]bool, 9))
			equal(t, "checksum", w.Checksum(), before)
		})
	}
}

type Holder struct{ Data *[64]int }

func TestRemovedComponentsAreReleased(t *testing.T) {
	for name, remove := range map[string]func(*ecs.World, ecs.Entity){
		"despawn":       func(w *ecs.World, e ecs.Entity) { w.Despawn(e) },
		"remove":        func(w *ecs.World, e ecs.Entity) { w.Remove(e, w.Register(reflect.TypeFor[Holder]())) },
		"replace":       func(w *ecs.World, e ecs.Entity) { w.Add(e, Holder{}) },
		"batch despawn": func(w *ecs.World, _ ecs.Entity) { w.DespawnBatch(ecs.NewQuery(w)) },
		"batch remove":  func(w *ecs.World, _ ecs.Entity) { ecs.NewMap1[Holder](w).RemoveBatch(ecs.NewQuery(w)) },
		"reset":         func(w *ecs.World, _ ecs.Entity) { w.Reset() },
	} {
		for _, typed := range []bool{false, true} {
			w := ecs.NewWorld()
			if typed {
				ecs.IDOf[Holder](w)
			}
			var e ecs.Entity
			var watched weak.Pointer[[64]int]
			w.Defer(func() {
				data := &[64]int{63: 7}
				e, watched = w.Spawn(Holder{data}), weak.Make(data)
			})
			// Growth and moves each leave an old copy behind.
			for range 100 {
				w.Spawn(Holder{})
			}
			w.Add(e, Position{})
			ecs.NewMap1[Team](w).AddBatch(ecs.NewQuery(w), 1)
			runtime.GC()
			if watched.Value() == nil || ecs.Get[Holder](w, e).Data[63] != 7 {
				t.Fatalf("%s: the data was collected while in use", name)
			}
			remove(w, e)
			runtime.GC()
			if watched.Value() != nil {
				t.Errorf("%s (typed: %v): the data is still held", name, typed)
			}
			runtime.KeepAlive(w)
		}
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	type Mistagged struct {
		A int `ecs:"skip"`
	}
	w, other := ecs.NewWorld(), ecs.NewWorld()
	var foreign ecs.Snapshot
	other.Snapshot(&foreign)
	for remedy, misuse := range map[string]func(){
		"use the value itself":         func() { w.Spawn(&Position{}) },
		"call SpawnIDs":                func() { w.Spawn(ecs.IDOf[Position](w)) },
		"declare a second type":        func() { ecs.NewMap2[Position, Position](w) },
		"get IDs from IDOf":            func() { w.SpawnIDs(999) },
		"add it to the type arguments": func() { ecs.NewQuery1[Position](w, ecs.Optional[Velocity]()) },
		"drop one of the two":          func() { ecs.NewQuery1[Position](w, ecs.Without[Position]()) },
		"embed ecs.Link or ecs.Owned":  func() { ecs.NewRelation[Position](w) },
		"query belongs to another":     func() { w.DespawnBatch(ecs.NewQuery(other)) },
		"map to remove belongs":        func() { ecs.NewMap1[Team](w).Exchange(w.Spawn(), ecs.NewMap1[Name](other), 1) },
		"not taken from this world":    func() { w.Restore(&foreign) },
		"Reset inside a loop":          func() { w.Defer(w.Reset) },
		"Unwind was called inside": func() {
			w.Spawn()
			for range w.All() {
				w.Unwind()
			}
		},
		"must not be negative":      func() { ecs.NewMap1[Team](w).SpawnBatch(-1, nil) },
		"at most 16777215 entities": func() { ecs.NewMap1[Team](w).SpawnBatch(ecs.MaxEntities+1, nil) },
		"check Count first":         func() { ecs.NewQuery(w).At(-1) },
		`the only one is ecs:"-"`:   func() { ecs.IDOf[Mistagged](w) },
	} {
		panics(t, remedy, misuse)
		equal(t, remedy+": deferring", w.Deferring(), false)
	}
}

func TestResetWithIndicesRefusesBadData(t *testing.T) {
	w, entities := movingWorld(1)
	for want, indices := range map[string][]int{
		"ecs: entity index 0 is outside 1 to 1": {0},
		"ecs: entity index 3 is outside 1 to 2": {1, 3},
		"ecs: entity index 2 appears twice":     {2, 2},
	} {
		if err := w.ResetWithIndices(indices); err == nil || err.Error() != want {
			t.Errorf("%v: error %v, want %s", indices, err, want)
		}
	}
	equal(t, "alive", w.Alive(entities[0]), true)
}

func TestResources(t *testing.T) {
	w := ecs.NewWorld()
	equal(t, "absent", ecs.Resource[Team](w), nil)
	team := ecs.SetResource(w, Team(1))
	var s ecs.Snapshot
	w.Snapshot(&s)
	before := w.Checksum()

	cache := ecs.SetTransient(w, Name{"cache"})
	equal(t, "checksum with a transient", w.Checksum(), before)
	w.SetResourceValue(reflect.ValueOf(Health{Now: 5}))
	var listed []any
	for v := range w.Resources() {
		listed = append(listed, v.Interface())
	}
	equal(t, "listed", listed, []any{Health{Now: 5}, Team(1)})
	ecs.RemoveResource[Team](w)
	equal(t, "removed", ecs.Resource[Team](w), nil)

	w.Restore(&s)
	equal(t, "same addresses", []bool{ecs.Resource[Team](w) == team, ecs.Resource[Name](w) == cache}, []bool{true, true})
	equal(t, "values", []any{*team, *cache}, []any{Team(1), Name{"cache"}})
	equal(t, "added since", ecs.Resource[Health](w), nil)
	equal(t, "checksum", w.Checksum(), before)
}

func TestClone(t *testing.T) {
	w := ecs.NewWorld()
	childOf, parent := ecs.NewRelation[ecs.ChildOf](w), w.Spawn()
	e := w.Spawn(Path{[]Position{{X: 1}}}, Team(2))
	childOf.Set(e, parent)
	clone := w.Clone(e)
	ecs.Get[Path](w, e).Points[0].X = 9
	equal(t, "path", ecs.Get[Path](w, clone), &Path{[]Position{{X: 1}}})
	equal(t, "team", *ecs.Get[Team](w, clone), 2)
	equal(t, "children", slices.Collect(childOf.Sources(parent)), []ecs.Entity{e, clone})

	childOf.Set(clone, ecs.Entity{})
	w.Despawn(parent)
	equal(t, "left", slices.Collect(w.All()), []ecs.Entity{clone})
	equal(t, "still a child", ecs.Has[ecs.ChildOf](w, clone), false)
}

func TestDeepHierarchyDespawns(t *testing.T) {
	w, entities := movingWorld(200_000)
	childOf := ecs.NewRelation[ecs.ChildOf](w)
	for i, e := range entities[1:] {
		childOf.Set(e, entities[i])
	}
	w.Despawn(entities[0])
	equal(t, "entities", w.Len(), 0)
}

func TestStatsAndShrink(t *testing.T) {
	w, entities := movingWorld(1000)
	for _, e := range entities[10:] {
		w.Despawn(e)
	}
	before := w.Stats()
	w.Shrink()
	after := w.Stats()
	equal(t, "counts", []int{after.Entities, after.FreeIndices, after.Components}, []int{10, 990, 2})
	equal(t, "bytes given back", before.Bytes-after.Bytes, 990*40)
	equal(t, "table", after.Tables[len(after.Tables)-1], ecs.TableStats{Components: []ecs.ID{0, 1}, Entities: 10, Capacity: 10, Bytes: 400})
	equal(t, "value", ecs.Get[Velocity](w, entities[9]), &Velocity{1, 1})
}
