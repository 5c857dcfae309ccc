package ecs_test

import (
	"fmt"

	"github.com/sortie/sortie/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Frozen   struct{}
)

func Example() {
	world := ecs.NewWorld()
	ships := ecs.NewMap2[Position, Velocity](world)
	ships.Spawn(Position{X: 1}, Velocity{X: -2})
	scout := ships.Spawn(Position{X: 5}, Velocity{X: 1})

	movers := ecs.NewQuery2[Position, Velocity](world, ecs.Without[Frozen]())
	for e, row := range movers.All() {
		pos, vel := row.Get()
		pos.X += vel.X
		if pos.X < 0 {
			world.Despawn(e) // takes effect when the loop ends
		}
	}

	pos, _ := ships.Get(scout)
	fmt.Println(world.Len(), *pos)
	// Output: 1 {6 0}
}

func ExampleNewRelation() {
	world := ecs.NewWorld()
	childOf := ecs.NewRelation[ecs.ChildOf](world)
	ship, turret := world.Spawn(Position{}), world.Spawn(Position{X: 8})
	childOf.Set(turret, ship)

	for e, row := range ecs.NewQuery1[Position](world).Related(childOf, ship) {
		fmt.Println(e, *row.Get(), "belongs to", childOf.Target(e))
	}
	world.Despawn(ship)
	fmt.Println(world.Alive(turret))
	// Output:
	// #2 {8 0} belongs to #1
	// false
}

func ExampleOnRemove() {
	type Explosion struct{ At Position }
	world := ecs.NewWorld()
	ecs.OnRemove(world, func(_ ecs.Entity, pos *Position) {
		world.Spawn(Explosion{At: *pos})
	})
	world.Despawn(world.Spawn(Position{X: 3, Y: 4}))

	_, explosion := ecs.NewQuery1[Explosion](world).First()
	fmt.Println(explosion.At)
	// Output: {3 4}
}

func ExampleWorld_Snapshot() {
	type Score struct{ Combos []int }
	world := ecs.NewWorld()
	score := ecs.SetResource(world, Score{Combos: []int{1}})
	ship := world.Spawn(Position{})

	var before ecs.Snapshot
	world.Snapshot(&before)
	checksum := world.Checksum()

	score.Combos[0] = 99
	world.Despawn(ship)
	world.Restore(&before)
	fmt.Println(score.Combos, world.Alive(ship), world.Checksum() == checksum)
	// Output: [1] true true
}

func ExampleQuery2_Parallel() {
	world := ecs.NewWorld()
	ecs.NewMap2[Position, Velocity](world).SpawnBatch(5000, func(i int, _ ecs.Entity, _ *Position, vel *Velocity) {
		vel.X = float64(i)
	})

	ecs.NewQuery2[Position, Velocity](world).Parallel(func(chunk *ecs.Chunk, columns ecs.Columns2[Position, Velocity]) {
		pos, vel := columns.Get()
		for i, e := range chunk.Entities {
			pos[i].X += vel[i].X
			if pos[i].X >= 100 {
				chunk.Despawn(e)
			}
		}
	})
	fmt.Println(world.Len())
	// Output: 100
}
