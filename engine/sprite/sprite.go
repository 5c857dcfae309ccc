// Package sprite draws every entity that has a [geom.Transform] and a [Sprite].
//
//   - Start drawing: [Install].
//   - Make an entity visible: give it geom.At(x, y) and [New](id) or [Centered](id).
//   - Draw something else between two layers: [System.Below].
//   - Find what is under the mouse: [System.Pick].
//
// Sprites are drawn from the lowest layer up. Within a layer their order follows
// their entities' indices, so two sprites never change places, whatever is
// spawned, despawned, added or removed around them. Those out of sight are
// skipped. Movement between ticks is interpolated.
package sprite

import "github.com/sortie/sortie/runtime"

// Sprite is the component that makes an entity visible.
type Sprite struct {
	runtime.Look
	// Layer puts the sprite over those with a lower one.
	Layer int16
	Blend runtime.Blend
	// SortByY puts it over those of its layer that are higher up the screen, as a top-down game needs.
	SortByY bool
	Hidden  bool
}

// New returns the component that draws a sprite as it is, on layer 0.
func New(id runtime.SpriteID) Sprite { return Sprite{Look: runtime.Look{Sprite: id}} }

// Centered is [New] with the middle of the sprite at the entity's position, where a collider's is.
func Centered(id runtime.SpriteID) Sprite {
	return Sprite{Look: runtime.Look{Sprite: id, Centered: true}}
}
