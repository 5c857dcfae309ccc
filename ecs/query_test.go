package ecs_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func panics(t *testing.T, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("panic %q, want one with %q", got, want)
		}
	}()
	f()
}

func TestFilters(t *testing.T) {
	w := ecs.NewWorld()
	still, moving, frozen := w.Spawn(Position{}), w.Spawn(Position{}, Velocity{}), w.Spawn(Position{}, Velocity{}, Frozen{})
	w.Spawn(Velocity{})
	for name, c := range map[string]struct {
		query *ecs.Query
		want  []ecs.Entity
	}{
		"plain":    {&ecs.NewQuery1[Position](w).Query, []ecs.Entity{frozen, still, moving}},
		"with":     {&ecs.NewQuery1[Position](w, ecs.With[Velocity]()).Query, []ecs.Entity{frozen, moving}},
		"without":  {&ecs.NewQuery1[Position](w, ecs.Without[Frozen]()).Query, []ecs.Entity{still, moving}},
		"exactly":  {&ecs.NewQuery1[Position](w, ecs.Exactly()).Query, []ecs.Entity{still}},
		"optional": {&ecs.NewQuery2[Position, Velocity](w, ecs.Optional[Velocity](), ecs.Exactly()).Query, []ecs.Entity{still, moving}},
		"by ID":    {ecs.NewQuery(w, ecs.WithID(ecs.IDOf[Position](w)), ecs.WithoutID(ecs.IDOf[Velocity](w))), []ecs.Entity{still}},
	} {
		equal(t, name, slices.Collect(c.query.Entities()), c.want)
		equal(t, name+" count", c.query.Count(), len(c.want))
		equal(t, name+" last", c.query.At(len(c.want)-1), c.want[len(c.want)-1])
		for e := range w.All() {
			equal(t, name+" matches", c.query.Matches(e), slices.Contains(c.want, e))
		}
	}
}

func TestAbsentOptionalComponentsAreNil(t *testing.T) {
	w := ecs.NewWorld()
	parent, childOf := w.Spawn(), ecs.NewRelation[ecs.ChildOf](w)
	for i := range 3 {
		x := float64(i)
		childOf.Set(w.Spawn(C1{x, 1}, C2{x, 2}, C3{x, 3}, C4{x, 4}, C5{x, 5}, C6{x, 6}, C7{x, 7}), parent)
		childOf.Set(w.Spawn(C1{x, 1}, C2{x, 2}, C3{x, 3}, C4{x, 4}, C5{x, 5}, C6{x, 6}, C7{x, 7}, C8{x, 8}), parent)
	}
	visits := 0
	check := func(e ecs.Entity, first *C1, last *C8, absent bool) {
		visits++
		if first != ecs.Get[C1](w, e) || last != ecs.Get[C8](w, e) || absent == ecs.Has[C8](w, e) {
			t.Errorf("%v: got %v and %v; absent: %v", e, first, last, absent)
		}
	}
	// Each comparison with nil is in the loop's own body, where the compiler
	// could optimise it away.
	two := ecs.NewQuery2[C1, C8](w, ecs.Optional[C8]())
	for e, row := range two.All() {
		a, h := row.Get()
		check(e, a, h, h == nil)
	}
	for e, row := range two.Related(childOf, parent) {
		a, h := row.Get()
		check(e, a, h, h == nil)
	}
	eight := ecs.NewQuery8[C1, C2, C3, C4, C5, C6, C7, C8](w, ecs.Optional[C8]())
	for e, row := range eight.All() {
		a, b, c, d, f, g, k, h := row.Get()
		check(e, a, h, h == nil)
		equal(t, "columns", []float64{b.Y, c.Y, d.Y, f.Y, g.Y, k.Y, k.X}, []float64{2, 3, 4, 5, 6, 7, a.X})
	}
	for e, row := range eight.Related(childOf, parent) {
		a, _, _, _, _, _, _, h := row.Get()
		check(e, a, h, h == nil)
	}
	for entities, columns := range two.Tables() {
		a, h := columns.Get()
		equal(t, "length", len(a), len(entities))
		equal(t, "nil column", h == nil, !ecs.Has[C8](w, entities[0]))
	}
	for e := range two.Entities() {
		a, h := ecs.NewMap2[C1, C8](w).Get(e)
		check(e, a, h, h == nil)
	}
	equal(t, "visits", visits, 30)
}

func TestLoopsNestAndEndEarly(t *testing.T) {
	w, entities := movingWorld(4)
	q := ecs.NewQuery1[Position](w)
	pairs := 0
outer:
	for a := range q.All() {
		for b := range q.All() {
			// New tables that sort before the one being walked.
			w.SpawnIDs(ecs.IDOf[Position](w), w.Register(reflect.ArrayOf(pairs+1, reflect.TypeFor[byte]())))
			w.Despawn(b)
			pairs++
			if a == entities[2] {
				break outer
			}
		}
		equal(t, "count after the inner loop", q.Count(), 4)
	}
	equal(t, "pairs", pairs, 9)
	equal(t, "count", q.Count(), 9)
	equal(t, "deferring", w.Deferring(), false)
}

func TestEntitiesSpawnedInALoopAreUsableAtOnce(t *testing.T) {
	w, _ := movingWorld(1)
	names := ecs.NewMap1[Name](w)
	var spawned []ecs.Entity
	for e := range w.All() {
		var held []*Name
		for range 1000 {
			spawned = append(spawned, names.Spawn(Name{"new"}))
			held = append(held, names.Get(spawned[len(spawned)-1]))
		}
		for i, name := range held {
			name.Text += fmt.Sprint(i)
		}
		ecs.Add(w, spawned[1], Team(3))
		equal(t, "despawns", []bool{w.Despawn(e), w.Despawn(e), w.Despawn(spawned[2])}, []bool{true, false, true})
		equal(t, "alive and doomed", []bool{w.Alive(e), w.Doomed(e), w.Doomed(spawned[0])}, []bool{true, true, false})
	}
	equal(t, "entities", w.Len(), 999)
	equal(t, "first", names.Get(spawned[0]), &Name{"new0"})
	equal(t, "last", names.Get(spawned[999]), &Name{"new999"})
	equal(t, "added", ecs.Get[Team](w, spawned[1]), new(Team(3)))
}

func TestPanicInsideALoop(t *testing.T) {
	w, entities := movingWorld(3)
	crash := func() {
		for e := range w.All() {
			for range w.All() {
				w.Despawn(e)
				panic("boom")
			}
		}
	}
	panics(t, "boom", crash)
	panics(t, "call Unwind", func() { w.Checksum() })
	w.Unwind()
	equal(t, "despawned after Unwind", w.Alive(entities[0]), false)

	panics(t, "boom", func() { w.Defer(crash) })
	equal(t, "deferring after Defer", w.Deferring(), false)
	equal(t, "entities", w.Len(), 1)
}

// loopFrames counts the real stack frames of iterators and loop bodies.
//
//go:noinline
func loopFrames() (n int) {
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Func != nil && (strings.Contains(frame.Function, ".All.") || strings.Contains(frame.Function, "-range")) {
			n++
		}
	}
	return n
}

func TestLoopsInline(t *testing.T) {
	w := ecs.NewWorld()
	tens(w).SpawnBatch(1, nil)
	two, eight := ecs.NewQuery2[C1, C2](w), ecs.NewQuery8[C1, C2, C3, C4, C5, C6, C7, C8](w)
	var frames []int
	for range two.All() {
		frames = append(frames, loopFrames())
	}
	closure := func() {
		for range eight.All() {
			frames = append(frames, loopFrames())
		}
	}
	w.Defer(closure)
	equal(t, "stack frames of the iterator and the body", frames, []int{0, 0})

	hidden := []func(func(ecs.Entity, ecs.Row2[C1, C2]) bool){two.All()}
	for range hidden[len(frames)-2] {
		equal(t, "frames when the iterator cannot inline", loopFrames(), 2)
	}
}

func TestManyComponentTypes(t *testing.T) {
	w := ecs.NewWorld()
	var ids []ecs.ID
	for i := range 600 {
		ids = append(ids, w.Register(reflect.ArrayOf(i, reflect.TypeFor[byte]())))
	}
	a, b := w.SpawnIDs(ids...), w.SpawnIDs(ids...)
	for i, id := range ids[1:] {
		w.Value(b, id).Index(i).SetUint(7)
	}
	w.Remove(a, ids[599])
	w.Remove(b, ids[0])
	for i, id := range ids[1:] {
		equal(t, "last byte", w.Value(b, id).Index(i).Uint(), 7)
	}
	equal(t, "matches", slices.Collect(ecs.NewQuery(w, ecs.WithID(ids[599])).Entities()), []ecs.Entity{b})
}

func TestParallelIsDeterministic(t *testing.T) {
	run := func(processors int) (uint64, []float64) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		w, entities := movingWorld(5000)
		scatter(w, 3000, 2, ecs.IDOf[Position](w), ecs.IDOf[Velocity](w))
		w.Spawn(Health{Now: 2})
		q, nested, velocities := ecs.NewQuery1[Position](w), ecs.NewQuery1[Health](w), ecs.NewMap1[Velocity](w)
		sums := make([]float64, q.Chunks())
		q.Parallel(func(chunk *ecs.Chunk, columns ecs.Columns1[Position]) {
			for i, e := range chunk.Entities {
				for _, row := range nested.All() {
					columns.Get()[i].X += float64(row.Get().Now) * velocities.Get(entities[0]).X
				}
				sums[chunk.Index] += columns.Get()[i].X
				if e.Index()%4 == 0 {
					chunk.Despawn(e)
					chunk.Later(func() { w.Spawn(Team(e.Index())) })
				}
			}
		})
		equal(t, "left", q.Count(), 6000)
		return w.Checksum(), sums
	}
	checksum, sums := run(1)
	equal(t, "sums", sums, []float64{1500, 1500, 1500, 2048, 2048, 2048, 2048, 2048, 1260})
	for range 5 {
		otherChecksum, otherSums := run(8)
		equal(t, "checksum", otherChecksum, checksum)
		equal(t, "sums", otherSums, sums)
	}
}

func TestParallelRefusesDirectChanges(t *testing.T) {
	w, entities := movingWorld(5000)
	q, teams, before := ecs.NewQuery1[Position](w), ecs.NewMap1[Team](w), w.Checksum()
	for _, change := range []func(){
		func() { w.Despawn(entities[0]) },
		func() { teams.Spawn(1) },
		func() { teams.SpawnBatch(1, nil) },
		func() { teams.Add(entities[0], 1) },
		func() { teams.AddBatch(q, 1) },
		func() { w.Spawn(Name{}) },
		func() { w.Clone(entities[0]) },
		func() { ecs.SetResource(w, 1) },
		func() { q.Parallel(nil) },
	} {
		panics(t, "use Chunk.Despawn or Chunk.Later", func() {
			q.Parallel(func(*ecs.Chunk, ecs.Columns1[Position]) { change() })
		})
	}
	equal(t, "checksum", w.Checksum(), before)
}

//go:noinline
func touch(*C1) int { return 0 }

func TestBodyTooLargeToInlineAllocatesNothing(t *testing.T) {
	w := ecs.NewWorld()
	tens(w).SpawnBatch(10, nil)
	q := ecs.NewQuery8[C1, C2, C3, C4, C5, C6, C7, C8](w)
	visits := 0
	allocations := testing.AllocsPerRun(1, func() {
		for _, row := range q.All() {
			a, _, _, _, _, _, _, _ := row.Get()
			_ = [...]int{
				touch(a), touch(a), touch(a), touch(a), touch(a), touch(a), touch(a), touch(a),
				touch(a), touch(a), touch(a), touch(a), touch(a), touch(a), touch(a), touch(a),
			}
			visits++
		}
	})
	equal(t, "allocations and visits", []int{int(allocations), visits}, []int{0, 20})
}
