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
//   - Add systems: [Engine.Add], [Phase], [Order].
//   - Read the player: [Actions], [Binding], [Directions], [Engine.Input], and package touch for a phone.
//   - Have several players: [Engine.InputOf], [Engine.Joined], [Actions.LetJoin], [Devices].
//   - Pass a menu's choice to the simulation: [Engine.Send].
//   - Play by program: [Engine.Controller], [Engine.AddController], [Engine.Step], [Engine.Draw], and package enginetest.
//   - Random numbers: [Engine.Random].
//   - Pause, slow down or run flat out: the fields of [Engine].
//   - Record and play back: [Engine.Record], [Engine.Play], [Replay].
//   - Find what keeps a tick from repeating: [Engine.SyncTest].
//   - Play online: package netplay, which is built on [Session] and [Rollback].
//
// # Determinism
//
// If Tick systems keep their state in the world, and take only [Engine.InputOf]
// and [Engine.Random] from outside it, then a seed and the inputs decide
// everything. Replays, rewinding and saved games rely on that. See package geom
// for arithmetic that is the same on every processor.
package engine
