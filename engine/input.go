package engine

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// MaxActions is the most actions that a game can define.
const MaxActions = 64

// Action stands for something that the player can do. See [Actions.Define].
type Action uint8

// Input is all that the player does in one tick, as a plain value. The zero value does nothing.
type Input struct {
	// Strengths holds how hard each action is held, from 0 to 255.
	Strengths [MaxActions]uint8
	// Presses and Releases have a bit for each action. The engine sets those that
	// follow from the previous tick's strengths.
	Presses, Releases uint64
	// Pointer is the mouse in logical coordinates, if [Actions.UsePointer] is set.
	Pointer geom.Vec
}

// heldStrength is where an analogue control counts as held.
const heldStrength = 128

// Held reports whether the action is at least half way on.
func (in *Input) Held(a Action) bool { return in.Strengths[a] >= heldStrength }

// Pressed reports whether the action started in this tick.
func (in *Input) Pressed(a Action) bool { return in.Presses>>a&1 != 0 }

// Released reports whether the action ended in this tick.
func (in *Input) Released(a Action) bool { return in.Releases>>a&1 != 0 }

// Strength returns how hard the action is held, from 0 to 1. A key is all or nothing.
func (in *Input) Strength(a Action) float32 { return float32(in.Strengths[a]) / 255 }

// Axis returns the balance of two opposite actions, from -1 to 1.
func (in *Input) Axis(negative, positive Action) float32 {
	return in.Strength(positive) - in.Strength(negative)
}

// Set holds an action with a strength from 0 to 1.
func (in *Input) Set(a Action, strength float32) {
	in.Strengths[a] = uint8(geom.Mul(geom.Clamp(strength, 0, 1), 255) + 0.5)
}

// plain turns into 0 the numbers that a replay cannot hold: -0, NaN and the infinities.
func plain(x float32) float32 {
	if size := geom.Abs(x); size > 0 && size <= math.MaxFloat32 {
		return x
	}
	return 0
}

// after returns in with the edges that lead to it from previous.
func (in Input) after(previous *Input) Input {
	var was, is uint64
	for a := range MaxActions {
		was |= uint64(previous.Strengths[a]/heldStrength) << a
		is |= uint64(in.Strengths[a]/heldStrength) << a
	}
	in.Presses |= is &^ was
	in.Releases = was &^ is
	return in
}
