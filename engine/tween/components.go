package tween

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Move is the component that takes an entity from one position to another.
type Move struct {
	Tween
	From, To geom.Vec
	// Relative measures From and To from where the entity is when the delay ends.
	// That tick adds the position to them, and clears Relative.
	Relative bool
}

// Turn is the component that changes an entity's rotation, by as many turns as lie between.
type Turn struct {
	Tween
	From, To float32
}

// Scale is the component that changes an entity's scale.
type Scale struct {
	Tween
	From, To geom.Vec
}

// Tint is the component that changes the tint of an entity's sprite.
type Tint struct {
	Tween
	From, To runtime.Tint
}

// Lifetime is the component that despawns an entity.
type Lifetime struct {
	// Ticks is how many are left.
	Ticks int32 `obj:",min=0"`
}

const installCall = "tween.Install"

// Needs names the part that runs the component, for the engine's warning.
func (Move) Needs() string { return installCall }

// Needs names the part that runs the component, for the engine's warning.
func (Turn) Needs() string { return installCall }

// Needs names the part that runs the component, for the engine's warning.
func (Scale) Needs() string { return installCall }

// Needs names the part that runs the component, for the engine's warning.
func (Tint) Needs() string { return installCall }

// Needs names the part that runs the component, for the engine's warning.
func (Lifetime) Needs() string { return installCall }
