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

// Needs names the part that draws sprites, for the engine's warning.
func (Sprite) Needs() string { return installCall }

const installCall = "sprite.Install"

// New returns the component that draws a sprite as it is, on layer 0.
func New(id runtime.SpriteID) Sprite { return Sprite{Look: runtime.Look{Sprite: id}} }

// Centered is [New] with the middle of the sprite at the entity's position, where a collider's is.
func Centered(id runtime.SpriteID) Sprite {
	return Sprite{Look: runtime.Look{Sprite: id, Centered: true}}
}
