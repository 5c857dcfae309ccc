package engine

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// Directions is the four actions with which a player steers.
type Directions struct{ Left, Right, Up, Down Action }

// DefineDirections adds the actions "left", "right", "up" and "down", bound to the arrow keys,
// WASD, a gamepad's direction pad and left stick, and the left stick on the screen. When two
// share the keyboard, WASD belongs to [LeftKeys] and the arrows to [RightKeys].
func (a *Actions) DefineDirections() Directions {
	define := func(name string, arrow, letter input.Key, button input.PadButton, axis input.PadAxis, direction int) Action {
		return a.Define(name, Key(arrow).OnRightKeys(), Key(letter), Button(button), Axis(axis, direction), TouchAxis(axis, direction))
	}
	return Directions{
		Left:  define("left", input.KeyArrowLeft, input.KeyA, input.PadLeft, input.AxisLeftX, -1),
		Right: define("right", input.KeyArrowRight, input.KeyD, input.PadRight, input.AxisLeftX, 1),
		Up:    define("up", input.KeyArrowUp, input.KeyW, input.PadUp, input.AxisLeftY, -1),
		Down:  define("down", input.KeyArrowDown, input.KeyS, input.PadDown, input.AxisLeftY, 1),
	}
}

// Steering returns the way that the player is steering. Its length is at most 1, so a diagonal is no faster.
func (in *Input) Steering(d Directions) geom.Vec {
	v := geom.V(in.Axis(d.Left, d.Right), in.Axis(d.Up, d.Down))
	if v.Dot(v) > 1 {
		return v.Unit()
	}
	return v
}
