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
