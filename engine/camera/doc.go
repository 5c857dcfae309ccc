// Package camera scrolls, follows, keeps within bounds and shakes.
//
//   - Start: [Install], after the systems that move things.
//   - Follow an entity: [Camera.Target], [Camera.DeadZone], [Camera.Lag]. Scroll: [Camera.Velocity].
//   - Scroll pixel art: [System.Snap]. Change the shot: [Camera.LookAt], [System.Cut].
//   - Stay inside a level: [Camera.Bounds].
//   - Shake: [Camera.AddShake]. Let the player turn it down: [System.ShakeScale].
//   - Ask what is in sight, in the simulation: [Camera.Area].
//   - Split the screen: keep a Camera in a component for each player, and call [Camera.Tick] and [Camera.View].
//
// A Camera is plain data in the world. Shaking moves only the picture, and takes
// no random numbers, so a replay is the same however much of it is shown.
package camera
