// Package camera scrolls, follows, keeps within bounds and shakes.
//
//   - Start: [Install], after the systems that move things.
//   - Follow an entity: [Camera.Target], [Camera.DeadZone], [Camera.Lag]. Scroll: [Camera.Velocity].
//   - Scroll pixel art: [System.Snap]. Change the shot: [Camera.LookAt], [System.Cut].
//   - Stay inside a level: [Camera.Bounds].
//   - Shake: [Camera.AddShake]. From a prefab: [Jolt]. Let the player turn it down: [System.ShakeScale].
//   - Ask what is in sight, in the simulation: [Camera.Area].
//   - Give each player a camera, on a split screen or online: [View], [For]. Add a minimap: [Minimap].
//   - Share one picture while players are near each other: [System.Merge].
//   - Find what the mouse is on, in any view: [System.ToWorld], and for ticks [System.UseWorldPointer].
//   - Draw for one view: [System.Current], [System.Shots].
//
// A Camera is plain data in the world. Shaking moves only the picture, and takes
// no random numbers, so a replay is the same however much of it is shown.
package camera
