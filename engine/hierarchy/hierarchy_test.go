package hierarchy_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/geom"
)

func near(a, b geom.Matrix) bool {
	return a.X.Sub(b.X).Len()+a.Y.Sub(b.Y).Len()+a.Origin.Sub(b.Origin).Len() < 0.01
}

// anywhere scales alike on both axes, but for mirroring, so that matrices have no shear to disagree about.
func anywhere(r *rand.Rand) geom.Transform {
	at := geom.At(r.Float32()*20, r.Float32()*20).Scaled(0.8 + r.Float32()*0.4).Rotated(r.Float32() * 6)
	at.Scale = at.Scale.Mul(geom.V(float32(r.IntN(2)*2-1), float32(r.IntN(2)*2-1)))
	return at
}

func TestAnyForestAgreesWithMatrices(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 0))
		w := ecs.NewWorld()
		s := hierarchy.NewSystem(w)
		childOf := ecs.NewRelation[ecs.ChildOf](w)
		entities := make([]ecs.Entity, 40)
		for _, i := range r.Perm(len(entities)) {
			entities[i] = w.Spawn(anywhere(r))
		}
		want := make([]geom.Matrix, len(entities))
		for i, e := range entities {
			want[i] = ecs.Get[geom.Transform](w, e).Matrix()
			local := hierarchy.Local{Transform: anywhere(r)}
			parent := r.IntN(i + 1)
			hasLocal := r.IntN(5) > 0
			if hasLocal {
				ecs.Add(w, e, local)
			}
			if parent < i {
				childOf.Set(e, entities[parent])
				if hasLocal {
					want[i] = local.Matrix().Then(want[parent])
				}
			}
		}
		s.Tick()
		for i, e := range entities {
			if got := ecs.Get[geom.Transform](w, e).Matrix(); !near(got, want[i]) {
				t.Fatalf("seed %d: entity %d is at %v, want %v", seed, i, got, want[i])
			}
		}
	}
}

func TestAttachingAndDetachingMoveNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	w := ecs.NewWorld()
	s := hierarchy.NewSystem(w)
	for range 100 {
		at := anywhere(r)
		parent := w.Spawn(anywhere(r))
		child := w.Spawn(at)
		s.Attach(child, parent)
		s.Tick()
		s.Detach(child)
		w.Despawn(parent)
		s.Tick()
		if got := ecs.Get[geom.Transform](w, child); got == nil || !near(got.Matrix(), at.Matrix()) {
			t.Fatalf("went from %v to %v", at, got)
		}
		if s.Attach(child, parent) {
			t.Fatal("attached to the dead")
		}
	}
}

func TestCyclesAndParentsWithNoPlace(t *testing.T) {
	w := ecs.NewWorld()
	s := hierarchy.NewSystem(w)
	childOf := ecs.NewRelation[ecs.ChildOf](w)
	spawn := func() ecs.Entity { return w.Spawn(geom.At(5, 0), hierarchy.At(1, 0)) }
	a, b, grouped, below := spawn(), spawn(), spawn(), spawn()
	childOf.Set(a, b)
	childOf.Set(b, a)
	childOf.Set(grouped, w.Spawn())
	childOf.Set(below, grouped)
	s.Tick()
	for e, want := range map[ecs.Entity]float32{a: 5, b: 5, grouped: 5, below: 6} {
		if got := ecs.Get[geom.Transform](w, e).Position.X; got != want {
			t.Errorf("%v is at %v, want %v", e, got, want)
		}
	}
}

func TestUpright(t *testing.T) {
	local := hierarchy.Local{Transform: geom.At(10, 0), Upright: true}
	if got := local.In(geom.At(0, 0).Rotated(geom.Turn / 4)); !near(got.Matrix(), geom.At(0, 10).Matrix()) {
		t.Errorf("got %v", got)
	}
}

// tree gives each parent some children, which are spawned before it. The root is the first entity returned.
func tree(n, children int) (*ecs.World, *hierarchy.System, []ecs.Entity) {
	w := ecs.NewWorld()
	childOf := ecs.NewRelation[ecs.ChildOf](w)
	entities := make([]ecs.Entity, n+1)
	for i := range entities {
		entities[n-i] = w.Spawn(geom.At(0, 0), hierarchy.At(1, 0))
	}
	for i := n; i > 0; i-- {
		childOf.Set(entities[i], entities[(i-1)/children])
	}
	return w, hierarchy.NewSystem(w), entities
}

func TestALongChainSettlesInOneTickWithNoAllocation(t *testing.T) {
	w, s, entities := tree(100_000, 1)
	tail := ecs.Get[geom.Transform](w, entities[100_000])
	s.Tick()
	if tail.Position.X != 100_000 {
		t.Errorf("the tail is at %v", tail.Position)
	}
	if n := testing.AllocsPerRun(2, s.Tick); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkTrees(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for _, children := range []int{1, 4, n} {
			name := fmt.Sprintf("/%d/children=%d", n, children)
			b.Run("tick"+name, func(b *testing.B) {
				w, s, entities := tree(n, children)
				ecs.Get[geom.Transform](w, entities[0]).Rotation = 1
				for b.Loop() {
					s.Tick()
				}
			})
			b.Run("reattach"+name, func(b *testing.B) {
				_, s, entities := tree(n, children)
				for b.Loop() {
					for i := n; i > 0; i-- {
						s.Detach(entities[i])
						s.Attach(entities[i], entities[(i-1)/children])
					}
				}
			})
			b.Run("restore-and-despawn"+name, func(b *testing.B) {
				w, _, entities := tree(n, children)
				var whole ecs.Snapshot
				w.Snapshot(&whole)
				for b.Loop() {
					w.Restore(&whole)
					w.Despawn(entities[0])
				}
			})
		}
	}
}

func Example() {
	world := ecs.NewWorld()
	family := hierarchy.NewSystem(world)
	ship := world.Spawn(geom.At(100, 50))
	turret := world.Spawn(geom.At(108, 46))
	family.Attach(turret, ship)

	ecs.Get[geom.Transform](world, ship).Scale.X = -1 // face left
	family.Tick()
	fmt.Println(ecs.Get[geom.Transform](world, turret).Position)
	// Output: {92 46}
}

func TestPositionOnlyAndWholePixels(t *testing.T) {
	w := ecs.NewWorld()
	system := hierarchy.NewSystem(w)
	childOf := ecs.NewRelation[ecs.ChildOf](w)
	parent := w.Spawn(geom.At(10.25, 20).Scaled(2).Rotated(geom.Turn / 2))
	smoke := hierarchy.At(1.75, -3)
	smoke.PositionOnly = true
	plate := hierarchy.At(1.2, 0)
	plate.WholePixels = true
	rising := w.Spawn(geom.At(0, 0).Scaled(3).Rotated(1), smoke)
	fixed := w.Spawn(geom.At(0, 0), plate)
	childOf.Set(rising, parent)
	childOf.Set(fixed, parent)
	system.Tick()
	if got, want := *ecs.Get[geom.Transform](w, rising), geom.At(12, 17).Scaled(3).Rotated(1); got != want {
		t.Errorf("with PositionOnly the child is at %v, want %v", got, want)
	}
	if got, want := ecs.Get[geom.Transform](w, fixed).Position, geom.V(8.25, 20); got != want {
		t.Errorf("with WholePixels the child is at %v, want %v", got, want)
	}
}
