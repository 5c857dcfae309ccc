package engine

import (
	"encoding/binary"
	"math"

	"github.com/sortie/sortie/geom"
)

// MaxActions is the most actions that a game can define.
const MaxActions = 64

// Action stands for something that the player can do. See [Actions.Define].
type Action uint8

// Input is all that one player does in one tick, as a plain value. The zero value does nothing.
type Input struct {
	// Strengths holds how hard each action is held, from 0 to 255.
	Strengths [MaxActions]uint8
	// Presses and Releases have a bit for each action. The engine sets those that
	// follow from the previous tick's strengths.
	Presses, Releases uint64
	// Pointer is the mouse in logical coordinates, if [Actions.UsePointer] is set.
	Pointer geom.Vec
	// Command is what the player has asked for through a menu. See [Engine.Send].
	Command Command
}

// Command is a small request that reaches the simulation as part of one tick's input,
// such as "start on hard" or "buy item 3". Online it comes from another machine, so check its values.
type Command struct {
	// Kind is a number of the game's choosing. 0 is no command.
	Kind   uint8
	Values [3]int32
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

// Normalized returns in as a tick will see it, and as a replay or a network must carry it:
// with no Releases, which follow from the previous tick, and with nothing that has no effect.
func (in *Input) Normalized() Input {
	out := *in
	out.Releases = 0
	out.Pointer = geom.V(finite(in.Pointer.X), finite(in.Pointer.Y))
	if in.Command.Kind == 0 {
		out.Command = Command{}
	}
	return out
}

// Continued returns the input of a player who changes nothing after in: the
// same strengths and pointer, with no new press or command.
func (in *Input) Continued() Input { return Input{Strengths: in.Strengths, Pointer: in.Pointer} }

// finite turns into 0 the numbers that a replay cannot hold: -0, NaN and the infinities.
func finite(x float32) float32 {
	if size := geom.Abs(x); size > 0 && size <= math.MaxFloat32 {
		return x
	}
	return 0
}

// follow replaces in with the next input, and sets the presses and releases between the two.
func (in *Input) follow(next Input) {
	was := in.held()
	*in = next.Normalized()
	is := in.held()
	in.Presses |= is &^ was
	in.Releases = was &^ is
}

// held returns a bit for each action that is held.
func (in *Input) held() uint64 {
	// An action is held if the top bit of its strength is set. The
	// multiplication gathers eight such bits into the top byte.
	const topBits, gather = 0x8080808080808080, 0x0002040810204081
	var held uint64
	for first := 0; first < MaxActions; first += 8 {
		eight := binary.LittleEndian.Uint64(in.Strengths[first:])
		held |= (eight & topBits) * gather >> 56 << first
	}
	return held
}
