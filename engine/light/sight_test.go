package light_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// cells is a terrain of squares of 16 pixels.
type cells map[[2]int]bool

func (cells) CellSize() geom.Vec    { return geom.V(16, 16) }
func (c cells) Solid(x, y int) bool { return c[[2]int{x, y}] }

var shapes = []collide.Shape{
	collide.Box(14, 6),
	collide.Circle(6),
	collide.Capsule(geom.V(-6, 0), geom.V(6, 0), 2),
	collide.Segment(geom.V(-15, 0), geom.V(15, 0)),
	collide.Chain(geom.V(-10, 0), geom.V(0, 8), geom.V(10, 0)),
	collide.Polygon(geom.V(-9, -9), geom.V(9, -9), geom.V(0, -2), geom.V(9, 9), geom.V(-9, 9)),
}

func anywhere(random *rand.Rand) geom.Vec {
	return geom.V(side*random.Float32(), side*random.Float32())
}

// clutter fills a world with shapes of every kind, and returns a terrain for it.
func clutter(w *ecs.World, random *rand.Rand) cells {
	terrain := cells{}
	for range 7 {
		terrain[[2]int{random.IntN(8), random.IntN(8)}] = true
	}
	for _, shape := range shapes {
		w.Spawn(geom.AtPoint(anywhere(random)).Rotated(7*random.Float32()), light.Occluder{Shape: shape})
	}
	return terrain
}

func TestSightAgreesWithTheShadows(t *testing.T) {
	var points []geom.Vec
	for i := range side * side {
		points = append(points, geom.V(float32(i%side)+0.5, float32(i/side)+0.5))
	}
	hidden := 0
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRoom(t, nil)
		r.lights.Terrain = clutter(r.World, random)
		// Some lights are out of view.
		eye := anywhere(random).Scale(1.3).Sub(geom.V(20, 20))
		lamp := ecs.Get[light.Light](r.World, r.World.Spawn(geom.AtPoint(eye), flood().WithShadows(0)))
		hard := r.picture()
		lamp.Softness = 3
		soft := r.picture()
		wrong := 0
		for i, seen := range r.lights.CanSeeAll(nil, eye, points) {
			// Light fades inside the terrain, and so may round to nothing just before sight ends.
			isMissing := seen && hard.Pix[4*i] == 0 && !collide.Contains(r.lights.Terrain, points[i])
			if isMissing || !seen && (hard.Pix[4*i] > 0 || soft.Pix[4*i] > 0) {
				wrong++
			}
			if !seen {
				hidden++
			}
		}
		// A rasterizer moves corners by up to 1/512 of a pixel, which may take an edge across a pixel's centre.
		if wrong > 3 {
			t.Errorf("seed %d: sight and shadow differ at %d pixels", seed, wrong)
		}
	}
	if share := float64(hidden) / (30 * side * side); share < 0.2 || share > 0.8 {
		t.Errorf("%v of the pixels were hidden, which tests little", share)
	}
}

func TestSightAgreesWithCollision(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		w := ecs.NewWorld()
		terrain := clutter(ecs.NewWorld(), random)
		box, at := collide.Box(30, 10).Rotated(random.Float32()), anywhere(random)
		w.Spawn(geom.AtPoint(at), collide.Collider{Shape: box}, light.Occluder{})
		sight := light.NewSight(w, terrain)
		isInside := func(p geom.Vec) bool {
			_, inBox := collide.Overlap(collide.Shape{}, p, box, at)
			return inBox || collide.Contains(terrain, p)
		}
		for range 100 {
			// Some lines are longer than a stretch of the search.
			from, to := anywhere(random), anywhere(random).Scale(5).Sub(geom.V(256, 256))
			if isInside(from) || isInside(to) {
				continue
			}
			_, hitsWall := collide.SweepTerrain(terrain, collide.Shape{}, from, to.Sub(from))
			_, hitsBox := collide.Sweep(collide.Shape{}, from, to.Sub(from), box, at)
			if want := !hitsWall && !hitsBox; sight.CanSee(from, to) != want || sight.CanSee(to, from) != want {
				t.Fatalf("between %v and %v CanSee is not %v both ways", from, to, want)
			}
		}
	}
}

func TestEveryFixtureOfABodyBlocksSightButASensor(t *testing.T) {
	w := ecs.NewWorld()
	arm, feeler := physics.NewFixture(collide.Box(4, 4)), physics.NewFixture(collide.Box(4, 4))
	arm.Offset.X = 20
	feeler.Offset.X = 40
	feeler.Sensor = true
	compound := physics.Compound{Fixtures: []physics.Fixture{arm, feeler}}
	w.Spawn(geom.At(0, 0).Rotated(geom.Turn/4), physics.Dynamic(collide.Circle(4)), compound, light.Occluder{})
	w.Spawn(geom.At(0, 60), physics.Static(collide.Circle(4)))
	sight := light.NewSight(w, nil)
	for y, want := range map[float32]bool{0: false, 10: true, 20: false, 40: true, 60: true} {
		if sight.CanSee(geom.V(-50, y), geom.V(50, y)) != want {
			t.Errorf("along y = %v CanSee is not %v", y, want)
		}
	}
}

func TestSightDoesNotSlipBetweenCellsThatMeetAtACorner(t *testing.T) {
	sight := light.NewSight(ecs.NewWorld(), cells{{1, 0}: true, {0, 1}: true})
	if sight.CanSee(geom.V(8, 8), geom.V(24, 24)) || sight.CanSee(geom.V(24, 24), geom.V(8, 8)) {
		t.Error("the line passes")
	}
}

func TestSightDependsOnlyOnTheWorldAsItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	w := ecs.NewWorld()
	used := light.NewSight(w, nil)
	var entities []ecs.Entity
	var points []geom.Vec
	for range 50 {
		points = append(points, anywhere(random))
	}
	for step := range 400 {
		i := random.IntN(len(entities) + 1)
		switch change := random.IntN(6); {
		case i == len(entities) || change == 0:
			entities = append(entities, w.Spawn(geom.AtPoint(anywhere(random)), light.Occluder{Shape: shapes[step%len(shapes)]}))
		case change == 1:
			ecs.Get[geom.Transform](w, entities[i]).Position = anywhere(random)
		case change == 2:
			ecs.Get[geom.Transform](w, entities[i]).Rotation++
		case change == 3:
			ecs.Get[light.Occluder](w, entities[i]).Clear = step%2 == 0
		default:
			w.Despawn(entities[i])
			entities = slices.Delete(entities, i, i+1)
		}
		eye := anywhere(random)
		if !slices.Equal(used.CanSeeAll(nil, eye, points), light.NewSight(w, nil).CanSeeAll(nil, eye, points)) {
			t.Fatalf("at step %d a Sight that has been used differs from a new one", step)
		}
	}
}

func ExampleSight_CanSee() {
	w := ecs.NewWorld()
	guard, thief := geom.V(0, 0), geom.V(100, 0)
	for _, at := range []geom.Vec{guard, thief} {
		w.Spawn(geom.AtPoint(at), light.Occluder{Shape: collide.Circle(6)})
	}
	door := w.Spawn(geom.At(50, 0), light.Occluder{Shape: collide.Box(4, 32)})
	sight := light.NewSight(w, nil)
	fmt.Println(sight.CanSee(guard, thief))
	ecs.Get[light.Occluder](w, door).Clear = true
	fmt.Println(sight.CanSee(guard, thief))
	// Output:
	// false
	// true
}

func BenchmarkSight(b *testing.B) {
	for _, count := range []int{50, 500} {
		random := rand.New(rand.NewPCG(4, 4))
		w := ecs.NewWorld()
		var points []geom.Vec
		for i := range count {
			w.Spawn(geom.AtPoint(anywhere(random).Scale(10)), light.Occluder{Shape: shapes[i%2]})
			points = append(points, anywhere(random).Scale(3))
		}
		sight := light.NewSight(w, nil)
		b.Run(fmt.Sprint("one/", count), func(b *testing.B) {
			for b.Loop() {
				sight.CanSee(points[0], points[1])
			}
		})
		b.Run(fmt.Sprint("all/", count), func(b *testing.B) {
			var seen []bool
			for b.Loop() {
				seen = sight.CanSeeAll(seen[:0], points[0], points)
			}
		})
	}
}

// The answers are for lines that graze corners, where one bit of rounding decides.
func TestSightHasTheSameBitsOnEveryProcessor(t *testing.T) {
	w := ecs.NewWorld()
	sight := light.NewSight(w, nil)
	at := ecs.Get[geom.Transform](w, w.Spawn(geom.At(100.3, 70.7), light.Occluder{Shape: collide.Box(14, 6)}))
	var answers uint64
	for i := range 64 {
		at.Rotation = float32(i) / 100
		eye := geom.V(float32(i)/7, 200)
		corner := at.Matrix().Apply(geom.V(7, 3))
		if sight.CanSee(eye, eye.Lerp(corner, 1.7)) {
			answers |= 1 << i
		}
	}
	if want := uint64(0x820012000b000c); answers != want {
		t.Errorf("the answers are %#x, want %#x", answers, want)
	}
}

func TestEachSystemSeesTheOccludersAsThoseBeforeItLeftThem(t *testing.T) {
	rt, _, err := headless.New(runtime.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	e := engine.New(rt, 1)
	lights := light.Install(e)
	door := e.World.Spawn(geom.At(50, 0), light.Occluder{Shape: collide.Box(4, 32)})
	var seen []bool
	look := func() { seen = append(seen, lights.CanSee(geom.V(0, 0), geom.V(100, 0))) }
	swing := func() {
		occluder := ecs.Get[light.Occluder](e.World, door)
		occluder.Clear = !occluder.Clear
	}
	expect := func(when string, want ...bool) {
		t.Helper()
		if !slices.Equal(seen, want) {
			t.Errorf("%s: saw %v, want %v", when, seen, want)
		}
		seen = nil
	}
	e.Add(engine.Tick, "open", func() {
		look()
		swing()
		look()
	})
	e.Add(engine.Tick, "watch", look)
	e.Step(engine.Input{})
	expect("in a tick", false, false, true)

	swing()
	look()
	swing()
	look()
	expect("outside a system", false, true)

	e.Add(engine.Frame, "load", func() {
		look()
		swing()
		e.WorldReplaced()
		look()
	})
	e.Paused = true
	e.Frame()
	expect("across a load", true, false)
}
