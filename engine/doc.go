// Package engine runs a game: an ECS world, stepped 60 times a second by an
// ordered list of systems, and drawn as often as the display allows.
//
//	e := engine.New(rt, seed)
//	sprite.Install(e)
//	e.Add(engine.Tick, "move", move)
//	return e.Run()
//
// By task:
//
//   - Start and stop: [New], [Engine.Run], [Engine.Stop].
//   - Add systems: [Engine.Add], [Phase].
//   - Read the player: [Actions], [Binding], [Directions], [Engine.Input].
//   - Play by program: [Engine.Controller], [Engine.Step], [Engine.Draw], and package enginetest.
//   - Random numbers: [Engine.Random].
//   - Pause, slow down or run flat out: the fields of [Engine].
//   - Record and play back: [Engine.Record], [Engine.Play], [Replay].
//
// # Determinism
//
// If Tick systems keep their state in the world, and take only [Engine.Input]
// and [Engine.Random] from outside it, then a seed and the inputs decide
// everything. Replays, rewinding and saved games rely on that. See package geom
// for arithmetic that is the same on every processor.
package engine
