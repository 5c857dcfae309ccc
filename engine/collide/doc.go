// Package collide finds what runs into what. Every test follows the whole
// movement, so nothing is too fast to hit a thin wall.
//
//   - Make a shape: [Box], [Circle], [Capsule], [Polygon], [Segment], [Chain], and [Shape.Rotated].
//   - Give entities bodies: [Collider] and [Layers].
//   - Get a tick's contacts: [NewDetector] and [Detector.Detect].
//   - The same without entities: [Space].
//   - Test two shapes: [Overlap], [Sweep] and [AppendManifolds].
//   - Tile maps: [Terrain], [SweepTerrain], [Slide] to walk on them, and [Edges] for their surface.
//   - A line of sight, or what is in an area: [Detector.Cast], [Detector.CastAll], [Detector.Overlapping].
//   - Build a solver, or other tools, on the same geometry: [Convex], [Manifold], [Index].
//
// It reports contacts and leaves the response to the game, or to package physics. Results, and
// their order, are the same on every processor. Once its buffers have grown, it allocates nothing.
package collide
