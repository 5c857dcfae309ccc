// Package inspect is a live editor and debugger that lies over a game. F1 opens it.
//
//	inspect.Install(e, inspect.Options{})
//
// It lists, picks, drags and edits entities, with undo; spawns prefabs and saves
// the scene; pauses, steps, slows and rewinds; and shows timings, resources and
// collision shapes. Fields are edited as package objectio describes them, so a
// component needs no code to appear. While the world is shared online it only
// watches, and shows the state of the connection.
//
//   - Add it to a game: [Install], [Options].
//   - Drive it from code: [Inspector.SetOpen], [Inspector.SetPaused], [Inspector.Select].
//   - Change how far it rewinds, or its memory: [Inspector.History].
package inspect
