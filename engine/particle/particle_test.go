package particle_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func random() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

var fountain = particle.Spray{Count: 2000, Spread: geom.Turn, MinSpeed: 1, MaxSpeed: 4, MinLife: 21, MaxLife: 79}

func TestSpraysKeepToTheirRangesAndParticlesToTheirLives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spray := particle.Spray{
			Count: rapid.IntRange(0, 80).Draw(t, "count"), Direction: 1, Spread: 0.5, MinSpeed: 2, MaxSpeed: 3, Radius: 4,
			MinLife: rapid.Uint16Range(1, 9).Draw(t, "min"), MaxLife: rapid.Uint16Range(9, 20).Draw(t, "max"),
		}
		pool := particle.Pool{Style: particle.Style{Limit: 50}}
		pool.Emit(random(), geom.Vec{}, spray)
		born := slices.Clone(pool.Particles)
		if len(born) != min(spray.Count, 50) {
			t.Fatalf("%d were born", len(born))
		}
		for _, p := range born {
			if geom.Abs(p.Velocity.Angle()-1) > 0.251 || geom.Abs(p.Velocity.Len()-2.5) > 0.501 || p.Position.Len() > 4.001 ||
				p.Life < spray.MinLife || p.Life > spray.MaxLife {
				t.Fatalf("%+v is outside the spray", p)
			}
		}
		for tick := uint16(1); tick <= 20; tick++ {
			pool.Tick()
			born = slices.DeleteFunc(born, func(p particle.Particle) bool { return p.Life <= tick })
			if !slices.EqualFunc(pool.Particles, born, func(p, q particle.Particle) bool { return p.Velocity == q.Velocity }) {
				t.Fatalf("the wrong ones are left after %d ticks", tick)
			}
		}
	})
}

func TestDragEndsAtRestWithoutSubnormalSpeeds(t *testing.T) {
	pool := particle.Pool{Style: particle.Style{Drag: 0.2}, Particles: []particle.Particle{{Velocity: geom.V(5, -5), Life: 999}}}
	for range 900 {
		pool.Tick()
	}
	if p := pool.Particles[0]; 0 < p.Velocity.X && p.Velocity.X < 1e-37 || p.Position.Sub(geom.V(20, -20)).Len() > 0.001 {
		t.Errorf("got %+v, want it still at (20, -20)", p)
	}
}

func TestAPoolRewindsWithItsWorld(t *testing.T) {
	world := ecs.NewWorld()
	e := world.Spawn(particle.Pool{})
	ecs.Get[particle.Pool](world, e).Emit(random(), geom.Vec{}, fountain)
	var past ecs.Snapshot
	world.Snapshot(&past)
	before := world.Checksum()
	ecs.Get[particle.Pool](world, e).Tick()
	stepped := world.Checksum()
	world.Restore(&past)
	if stepped == before || world.Checksum() != before {
		t.Errorf("checksums: %x, stepped %x, restored %x", before, stepped, world.Checksum())
	}
}

type recorder struct {
	count int
	look  runtime.Look
	at    geom.Transform
}

func (r *recorder) DrawSprites(looks []runtime.Look, at []geom.Transform) {
	r.count += len(looks)
	r.look = looks[len(looks)-1]
	r.at = at[len(at)-1]
}

func TestDrawFollowsTheStyleWithoutAllocating(t *testing.T) {
	pool := particle.Pool{Style: particle.Style{Frames: []runtime.SpriteID{7, 8, 9}, Death: runtime.Opacity(0), Growth: 2}}
	pool.Emit(random(), geom.Vec{}, fountain)
	pool.Particles = append(pool.Particles, particle.Particle{Position: geom.V(10, 0), Velocity: geom.V(4, 0), Age: 5, Life: 10})
	var renderer particle.Renderer
	var got recorder
	renderer.Draw(&got, &pool, 0.25)
	opacity := got.look.Tint.Color().A
	if got.count != 2001 || got.look.Sprite != 8 || opacity < 124 || opacity > 131 || got.at != geom.At(7, 0).Scaled(2) {
		t.Errorf("drew %+v", got)
	}
	source := random()
	if n := testing.AllocsPerRun(20, func() {
		pool.Particles = pool.Particles[:0]
		pool.Emit(source, geom.Vec{}, fountain)
		pool.Tick()
		renderer.Draw(&got, &pool, 1)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkPool keeps about 100,000 particles alive, with 2,000 born and 2,000 dying each tick.
func BenchmarkPool(b *testing.B) {
	pool := particle.Pool{Style: particle.Style{Frames: []runtime.SpriteID{1, 2}, Gravity: geom.V(0, 0.1), Drag: 0.02}}
	source := random()
	tick := func() {
		pool.Tick()
		pool.Emit(source, geom.Vec{}, fountain)
	}
	for range 100 {
		tick()
	}
	b.Run("tick", func(b *testing.B) {
		for b.Loop() {
			tick()
		}
		b.ReportMetric(float64(len(pool.Particles)), "particles")
	})
	b.Run("prepare-sprites", func(b *testing.B) {
		var renderer particle.Renderer
		for b.Loop() {
			renderer.Draw(&recorder{}, &pool, 0.5)
		}
	})
}
