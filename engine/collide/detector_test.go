package collide_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

func TestDetectorOrdersWallsAmongBodiesAndLetsThingsJump(t *testing.T) {
	const target, wall collide.Layers = 1, 2
	world := ecs.NewWorld()
	post := collide.Collider{Shape: collide.Box(4, 40), Layer: target}
	far, near := world.Spawn(geom.At(200, 0), post), world.Spawn(geom.At(50, 0), post)
	shot := world.Spawn(geom.At(0, 0), collide.Collider{Offset: geom.V(0, 4), Hits: target | wall})
	detector := collide.NewDetector(world)
	detector.Terrain, detector.TerrainLayer = cells(func(x, _ int) bool { return x == 6 }), wall
	detector.Detect()

	ecs.Get[geom.Transform](world, shot).Position.X = 300
	var met []ecs.Entity
	for _, contact := range detector.Detect() {
		met = append(met, contact.B)
	}
	if want := []ecs.Entity{near, {}, far}; !slices.Equal(met, want) {
		t.Errorf("met %v, want %v", met, want)
	}

	ecs.Get[geom.Transform](world, shot).Position.X = 0
	ecs.Get[collide.Collider](world, shot).Swept = false
	if contacts := detector.Detect(); len(contacts) != 0 {
		t.Errorf("a jump met %v", contacts)
	}
}

// BenchmarkDetect moves every entity and finds the contacts.
func BenchmarkDetect(b *testing.B) {
	for _, c := range crowds {
		for _, n := range []int{2_000, 20_000, 200_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				world := ecs.NewWorld()
				spawner := ecs.NewMap3[geom.Transform, collide.Collider, geom.Vec](world)
				for _, body := range crowd(n, c.place) {
					spawner.Spawn(geom.AtPoint(body.From), collide.Collider{Shape: body.Shape, Layer: body.Layer, Hits: body.Hits}, body.To.Sub(body.From))
				}
				movers, detector := ecs.NewQuery2[geom.Transform, geom.Vec](world), collide.NewDetector(world)
				contacts := len(detector.Detect())
				for b.Loop() {
					for _, row := range movers.All() {
						transform, velocity := row.Get()
						transform.Position, *velocity = transform.Position.Add(*velocity), velocity.Perp()
					}
					contacts = len(detector.Detect())
				}
				b.ReportMetric(float64(contacts), "contacts")
			})
		}
	}
}

// When the origin is shifted, or a train passes a town, bodies move far but not against their neighbours.
func TestCommonMotionCostsNoMoreThanItsContacts(t *testing.T) {
	for name, motion := range map[string]func(i int) geom.Vec{
		"all together":   func(int) geom.Vec { return geom.V(4096, 4096) },
		"sideways":       func(int) geom.Vec { return geom.V(-9000, 0) },
		"all but a few":  func(i int) geom.Vec { return geom.V(4096, 4096).Scale(float32(min(i%1000, 1))) },
		"two companies":  func(i int) geom.Vec { return geom.V(float32(i%2)*8192-4096, 4096) },
		"each its drift": func(i int) geom.Vec { return geom.V(4096, 4096).Add(geom.Polar(3, float32(i))) },
	} {
		var perBody []int
		for _, n := range []int{800, 8000} {
			world := ecs.NewWorld()
			for i, body := range crowd(n, crowds[0].place) {
				if name == "two companies" {
					body.From.Y += float32(i%2) * 1e4
				}
				world.Spawn(geom.AtPoint(body.From), collide.Collider{Shape: body.Shape, Layer: 1, Hits: 1})
			}
			detector := collide.NewDetector(world)
			detector.Detect()
			for e, row := range ecs.NewQuery1[geom.Transform](world).All() {
				row.Get().Position = row.Get().Position.Add(motion(e.Index() - 1))
			}
			detector.Detect()
			perBody = append(perBody, detector.Tests()/n)
		}
		if perBody[1] > 120 {
			t.Errorf("%s: %v tests a body among 800 and 8,000", name, perBody)
		}
	}
}

func TestAColliderThatTurns(t *testing.T) {
	world := ecs.NewWorld()
	sword := collide.Collider{Shape: collide.Box(40, 2), Offset: geom.V(20, 0), Hits: 1}
	swung := world.Spawn(geom.At(0, 0).Rotated(geom.Turn/4), sword)
	world.Spawn(geom.At(0, 35), collide.Collider{Shape: collide.Circle(2), Layer: 1})
	detector := collide.NewDetector(world)
	if contacts := detector.Detect(); len(contacts) != 0 {
		t.Errorf("without Turns it met %v", contacts)
	}
	ecs.Get[collide.Collider](world, swung).Turns = true
	if contacts := detector.Detect(); len(contacts) != 1 {
		t.Errorf("with Turns it met %v", contacts)
	}
}
