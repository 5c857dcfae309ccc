package collide_test

import (
	"fmt"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

func ExampleDetector() {
	const enemies collide.Layers = 1
	world := ecs.NewWorld()
	shot := world.Spawn(geom.At(0, 0), collide.Collider{Shape: collide.Circle(2), Hits: enemies})
	enemy := world.Spawn(geom.At(100, 0), collide.Collider{Shape: collide.Box(4, 16), Layer: enemies})
	detector := collide.NewDetector(world)
	for range 2 {
		for _, contact := range detector.Detect() {
			fmt.Println(contact.A == shot, contact.B == enemy, contact.At)
		}
		ecs.Get[geom.Transform](world, shot).Position.X += 384
	}
	// Output: true true {96 0}
}

func ExampleSweep() {
	hit, ok := collide.Sweep(collide.Circle(5), geom.V(0, 0), geom.V(100, 0), collide.Box(10, 40), geom.V(60, 0))
	fmt.Println(ok, hit.Time, hit.Normal)
	// Output: true 0.5 {-1 0}
}
