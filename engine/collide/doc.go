// Package collide finds what runs into what. Every test follows the whole
// movement, so nothing is too fast to hit a thin wall.
//
//   - Give entities bodies: [Collider], with [Box] or [Circle], and [Layers].
//   - Get a tick's contacts: [NewDetector] and [Detector.Detect].
//   - The same without entities: [Space].
//   - Test two shapes: [Overlap] and [Sweep].
//   - Tile maps: [Terrain], [SweepTerrain], and [Slide] to walk on them.
//   - A line of sight, or what is under the mouse: [Detector.Cast].
//
// It reports contacts and leaves the response to the game. Results, and their
// order, are the same on every processor. Once its buffers have grown, it allocates nothing.
package collide
