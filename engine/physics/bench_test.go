package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// A layout fills a world, and returns the body whose sinking is reported.
type layout func(r rig) (watched ecs.Entity)

func pyramid(rows int) layout {
	return func(r rig) (top ecs.Entity) {
		r.floor(max(3200, 32*float32(rows)))
		for row := range rows {
			for i := range rows - row {
				top = r.box(float32(16*i+8*row-8*rows+8), float32(-8-16*row), 16)
			}
		}
		return top
	}
}

// heap's watched body starts 8 pixels above the floor.
func heap(columns int) layout {
	return func(r rig) (lowest ecs.Entity) {
		half := 10 * float32(columns)
		r.floor(4 * half)
		r.add(-half-16, -1000, physics.Static(collide.Box(32, 2000)))
		r.add(half+16, -1000, physics.Static(collide.Box(32, 2000)))
		for row := range 50 {
			for i := range columns {
				shape := []collide.Shape{collide.Box(16, 16), collide.Circle(8)}[(row+i)%2]
				e := r.add(19.2*(float32(i)-float32(columns-1)/2)+4.8*float32(row%2), -16-19.2*float32(row), physics.Dynamic(shape))
				if row == 0 && i == columns/2 {
					lowest = e
				}
			}
		}
		return lowest
	}
}

func net(columns int) layout {
	return func(r rig) ecs.Entity {
		var knots []ecs.Entity
		for i := range 50 * columns {
			knot := physics.Dynamic(collide.Circle(6.4))
			knot.Ignores = 1
			if i < columns {
				knot.Kind = physics.StaticBody
			}
			knots = append(knots, r.add(float32(i%columns*16), float32(i/columns*16), knot))
			if i >= columns {
				r.Spawn(physics.Pin(knots[i-columns], knots[i], geom.V(0, -8)))
			}
			if i >= columns && i%columns > 0 {
				r.Spawn(physics.Pin(knots[i-1], knots[i], geom.V(-8, 0)))
			}
		}
		return knots[len(knots)-columns/2]
	}
}

// tumbler churns small boxes in a turning drum, so that contacts keep changing.
func tumbler(r rig) (last ecs.Entity) {
	drum := physics.Kinematic(collide.Shape{})
	drum.Spin = 0.007
	var walls physics.Compound
	for side := range 4 {
		wall := physics.NewFixture(collide.Box(16, 656).Rotated(float32(side) * geom.Turn / 4))
		wall.Offset = geom.Polar(320, wall.Shape.Angle)
		walls.Fixtures = append(walls.Fixtures, wall)
	}
	r.Spawn(geom.At(0, 0), drum, walls)
	for i := range 2025 {
		last = r.box(float32(i%45*12-264), float32(i/45*12-264), 8)
	}
	return last
}

// smallPyramids is many islands, of the kind that a game has.
func smallPyramids(r rig) (top ecs.Entity) {
	r.floor(12000)
	for n := range 50 {
		for row := range 10 {
			for i := range 10 - row {
				top = r.box(float32(200*n-5000+16*i+8*row), float32(-8-16*row), 16)
			}
		}
	}
	return top
}

// chains swings chains of capsules into each other.
func chains(r rig) (last ecs.Entity) {
	for n := range 100 {
		last = world
		for i := range 20 {
			link := r.add(float32(n*100+i*16+8), float32(n%4*10), physics.Dynamic(collide.Capsule(geom.V(-6, 0), geom.V(6, 0), 2)))
			r.Spawn(physics.Pin(last, link, geom.V(-8, 0)))
			last = link
		}
	}
	return last
}

// rubble drops mixed shapes on rough terrain.
func rubble(r rig) (last ecs.Entity) {
	r.Terrain = cells(func(x, y int) bool { return y >= x*x%3 || x < 0 || x > 250 })
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		last = r.add(float32(20+i%200*19), float32(-20-i/200*19), physics.Dynamic(mixedShapes[random.IntN(len(mixedShapes))]))
	}
	return last
}

var mixedShapes = []collide.Shape{
	collide.Box(12, 8), collide.Circle(6), collide.Capsule(geom.V(-5, 0), geom.V(5, 0), 3), {Size: geom.V(8, 8), Radius: 2},
	collide.Polygon(geom.V(-7, 5), geom.V(0, -7), geom.V(7, 5)),
	collide.Polygon(geom.V(-7, -7), geom.V(-1, -7), geom.V(-1, 1), geom.V(7, 1), geom.V(7, 7), geom.V(-7, 7)),
}

func benchRig(t testing.TB, build layout) (rig, ecs.Entity) {
	r := newRig(t)
	r.Settings.Gravity, r.Settings.NoSleep = geom.V(0, 160.0/3600), true
	return r, build(r)
}

func bench(b *testing.B, build layout, freeFall float32) {
	const ticks = 600
	var sunk float32
	for b.Loop() {
		b.StopTimer()
		r, watched := benchRig(b, build)
		start := r.at(watched).Position.Y
		b.StartTimer()
		r.run(ticks)
		sunk = r.at(watched).Position.Y - start - freeFall
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*ticks), "ms/tick")
	if freeFall >= 0 {
		b.ReportMetric(float64(sunk), "px-sunk")
	}
}

func BenchmarkPyramid(b *testing.B) { bench(b, pyramid(60), 0) }
func BenchmarkHeap(b *testing.B)    { bench(b, heap(80), 8) }
func BenchmarkNet(b *testing.B)     { bench(b, net(50), 0) }

func BenchmarkOtherScenes(b *testing.B) {
	b.Run("tumbler", func(b *testing.B) { bench(b, tumbler, -1) })
	b.Run("small-pyramids", func(b *testing.B) { bench(b, smallPyramids, 0) })
	b.Run("chains", func(b *testing.B) { bench(b, chains, -1) })
	b.Run("rubble", func(b *testing.B) { bench(b, rubble, -1) })
}

func BenchmarkTenTimesTheBodies(b *testing.B) {
	b.Run("pyramid", func(b *testing.B) { bench(b, pyramid(191), 0) })
	b.Run("heap", func(b *testing.B) { bench(b, heap(800), 8) })
	b.Run("net", func(b *testing.B) { bench(b, net(500), 0) })
}

// BenchmarkSleeping times a tick of 10,000 boxes that are asleep in pairs.
func BenchmarkSleeping(b *testing.B) {
	r := newRig(b)
	r.floor(100_100)
	var last ecs.Entity
	for i := range 10_000 {
		last = r.box(float32(i/2*20-50_000), float32(-8-i%2*16), 16)
	}
	r.run(90)
	if !r.body(last).Asleep {
		b.Fatal("they are awake")
	}
	for b.Loop() {
		r.Tick()
	}
}

// BenchmarkSnapshotAndRestore is of the pyramid. With "tick", each is followed by a tick, as in a rollback.
func BenchmarkSnapshotAndRestore(b *testing.B) {
	r, _ := benchRig(b, pyramid(60))
	r.run(100)
	var saved ecs.Snapshot
	for ticks, name := range []string{"alone", "tick"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.Snapshot(&saved)
				r.run(ticks)
				r.Restore(&saved)
			}
		})
	}
}

// BenchmarkMovers walks 1,000 of them over steps.
func BenchmarkMovers(b *testing.B) {
	r := newRig(b)
	r.Terrain = cells(func(x, y int) bool { return y >= x/4%2 })
	for i := range 1000 {
		m := physics.SideView()
		m.Step = 16
		r.Spawn(geom.At(float32(40*i), -20), physics.Kinematic(collide.Box(10, 16)), m)
	}
	bodies := ecs.NewQuery1[physics.Body](r.World)
	for b.Loop() {
		for _, row := range bodies.All() {
			row.Get().Velocity.X = 2
		}
		r.Tick()
	}
}

func BenchmarkCast(b *testing.B) {
	r, _ := benchRig(b, heap(80))
	r.run(1)
	for i := 0; b.Loop(); i++ {
		from := geom.V(float32(i*37%1600-800), float32(-i*13%900))
		r.Cast(physics.Probe{From: from, To: from.Add(geom.Polar(200, float32(i%100)))})
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for name, build := range map[string]layout{"pyramid": pyramid(8), "heap": heap(3), "net": net(3), "workshop": workshop(60)} {
		r, _ := benchRig(t, build)
		var start ecs.Snapshot
		tick := func() {
			r.Tick()
			r.Cast(physics.Probe{To: geom.V(9, -99)})
		}
		r.run(300)
		if n := testing.AllocsPerRun(50, tick); n > 0 {
			t.Errorf("%s: %v allocations in a tick", name, n)
		}
		if n := testing.AllocsPerRun(20, func() { r.Snapshot(&start); tick(); r.Restore(&start); tick() }); n > 0 {
			t.Errorf("%s: %v allocations in a rollback", name, n)
		}
	}
}
