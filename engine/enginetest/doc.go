// Package enginetest tests a game with no display, GPU or sound device. The
// test plays the player, and time passes only when it says so.
//
//	g := enginetest.New(t, config)
//	g.Run(run) // the function that main gives to auto.Run
//	g.Hold(30, input.KeyArrowRight)
//	g.CheckPicture("testdata/moved.png")
//
// By task:
//
//   - Start: [New], then [Game.Run], or [Game.RunEngine] to look into the world.
//   - Let time pass: [Game.Step], [Game.Until].
//   - Press things: [Game.Tap], [Game.Hold], [Game.Click], and the methods of the embedded Device.
//   - Compare with a reference picture, or write one: [Game.CheckPicture].
//   - Hear: [Game.Played], [Game.Listen].
//   - Check that ticks can be rewound and repeated: [Game.SyncTest].
//   - Expect the game to quit: [Game.Ended].
//
// The test fails if the game returns an error or panics, or if a warning is logged,
// as for a misspelt field in a prefab. Games share nothing, so tests may run in parallel.
package enginetest
