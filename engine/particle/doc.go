// Package particle moves and draws sparks, smoke and debris by the hundred thousand.
//
//   - Start: [Install], after the systems that move things.
//   - Describe an effect, in Go or in a prefab: [Emitter], with its [Traits], [Range], [ColorCurve] and [SizeCurve].
//   - Throw out more at a moment: [Emitter.Emit].
//   - Keep them out of snapshots and checksums: [Emitter.Decorative].
//
// For particles that a game's own code makes and reads:
//
//   - Keep one kind of particle: [Pool], with its [Style].
//   - Throw some out: [Pool.Emit] with a [Spray].
//   - Unless it is a component and the part is installed: [Pool.Tick] once a tick, and [Renderer.Draw] once a frame.
//
// Emitters and pools are plain data, which is saved, rewound and checksummed with
// its world. Times are in ticks, and speeds in pixels a tick.
package particle
