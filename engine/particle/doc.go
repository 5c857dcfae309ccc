// Package particle moves and draws sparks, smoke and debris by the hundred thousand.
//
//   - Keep one kind of particle: [Pool], with its [Style].
//   - Throw some out: [Pool.Emit] with a [Spray].
//   - Once a tick: [Pool.Tick].
//   - Once a frame: [Renderer.Draw].
//
// A pool is plain data. As a component, or inside a resource, it is saved,
// rewound and checksummed with its world. Times are in ticks, and speeds in pixels a tick.
package particle
