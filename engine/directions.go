package engine

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// Directions is the four actions with which a player steers.
type Directions struct{ Left, Right, Up, Down Action }

// DefineDirections adds the actions "left", "right", "up" and "down", bound to
// the arrow keys, WASD, and a gamepad's direction pad and left stick. When two
// share the keyboard, WASD belongs to [LeftKeys] and the arrows to [RightKeys].
func (a *Actions) DefineDirections() Directions {
	return Directions{
		Left:  a.Define("left", Key(input.KeyArrowLeft).OnRightKeys(), Key(input.KeyA), Button(input.PadLeft), Axis(input.AxisLeftX, -1)),
		Right: a.Define("right", Key(input.KeyArrowRight).OnRightKeys(), Key(input.KeyD), Button(input.PadRight), Axis(input.AxisLeftX, 1)),
		Up:    a.Define("up", Key(input.KeyArrowUp).OnRightKeys(), Key(input.KeyW), Button(input.PadUp), Axis(input.AxisLeftY, -1)),
		Down:  a.Define("down", Key(input.KeyArrowDown).OnRightKeys(), Key(input.KeyS), Button(input.PadDown), Axis(input.AxisLeftY, 1)),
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
