// Package nav finds paths over a map, and walks agents along them.
//
//	nav.Install(e)
//	guard := e.World.Spawn(geom.At(40, 40), nav.Agent{Radius: 6, Speed: 1.5})
//	ecs.Get[nav.Agent](e.World, guard).GoTo(gate)
//
// By task:
//
//   - Walk to a place or after an entity: [Install], [Agent.GoTo], [Agent.Follow].
//   - Send a crowd after the nearest of some entities: [Beacon], [Agent.Seek].
//   - Ask for a path now: [Grid.AppendPath], or [Grid.AppendCells] for a game of turns.
//   - Ask whether there is a way: [Grid.Reachable], [Grid.IsClear].
//   - Know the way from everywhere at once: [Field].
//   - Use another map than the level's: [ForTerrain], [NewGrid].
//
// Every answer follows from the grid's cells alone, and time is counted in cells
// looked at, so paths are the same on every machine and after a rollback or a load.
// Once its buffers have grown, it allocates nothing.
package nav
