// Package sprite draws every entity that has a [geom.Transform] and a [Sprite].
//
//   - Start drawing: [Install].
//   - Make an entity visible: give it geom.At(x, y) and [New](id) or [Centered](id).
//   - Draw something else between two layers: [System.Below]. Among sprites, by y: [System.Include].
//   - Keep a sprite bright in the dark: give its entity a [runtime.Glow].
//   - Draw something that goes with a sprite, such as a health bar: [System.Shown].
//   - Have a short teleport drawn as one: [Jump].
//   - Find what is under the mouse: [System.Pick].
//
// Sprites are drawn from the lowest layer up. Within a layer their order follows
// their entities' indices, so two sprites never change places, whatever is
// spawned, despawned, added or removed around them. Those out of sight are
// skipped. Movement between ticks is interpolated, and a jump is not.
package sprite
