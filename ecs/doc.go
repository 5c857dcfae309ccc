// Package ecs stores game objects as entities with components, and loops over
// them at the speed of plain slices.
//
//	movers := ecs.NewQuery2[Position, Velocity](world)
//	for e, row := range movers.All() {
//		pos, vel := row.Get()
//		pos.X += vel.X
//		if pos.X < 0 {
//			world.Despawn(e) // takes effect when the loop ends
//		}
//	}
//
// # By task
//
//   - Start: [NewWorld].
//   - Spawn, read, add and remove: [NewMap1] to [NewMap12], and
//     [World.Despawn]. For occasional use: [Get], [Has], [Add] and [Remove].
//   - Loop: [NewQuery1] to [NewQuery8], narrowed by [With], [Without],
//     [Optional] and [Exactly]. See [Query2.All], [Query2.Tables] and
//     [Query2.Parallel].
//   - Change many at once: [Map2.SpawnBatch], [Map2.AddBatch],
//     [Map2.RemoveBatch] and [World.DespawnBatch].
//   - Keep one value for the whole world: [SetResource], [SetTransient] and
//     [Resource].
//   - Link entities: [NewRelation], [ChildOf] and [Query2.Related].
//   - React to changes: [World.OnSpawn], [World.OnDespawn], [OnAdd] and
//     [OnRemove].
//   - Rewind: [World.Snapshot] and [World.Restore].
//   - Compare: [World.Checksum], [World.Diff] and [World.DiffSnapshot].
//   - Use types known only at run time: [World.Register], [World.Spawn],
//     [World.Components], [World.Value] and [NewQuery].
//   - Save and load the exact state: [World.ResetWithIndices].
//   - Watch memory: [World.Stats] and [World.Shrink].
//
// # Rules
//
// Changes made inside a loop or an observer wait, and apply in order when the
// outermost one ends. A new entity is alive at once, and the components that
// it was spawned with can be read and written, but no loop sees it yet.
//
// A pointer to a component is valid until the next spawn, despawn, add or
// remove takes effect, and so for the whole of a loop.
//
// A handle that is dead, zero or from another world is harmless: reads give
// nil and changes do nothing.
//
// A world belongs to one goroutine at a time, except inside [Query2.Parallel].
// After recovering from a panic that crossed a loop or an observer, call
// [World.Unwind].
package ecs

//go:generate go run ./internal/generate
