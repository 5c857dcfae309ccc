package rules

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// Controls are the things that a player can do.
type Controls struct {
	Left, Right, Up, Down, Fire engine.Action
	Start, Pause, Quit          engine.Action
}

func defineControls(actions *engine.Actions) Controls {
	key, button, axis := engine.Key, engine.Button, engine.Axis
	return Controls{
		Left:  actions.Define("left", key(input.KeyArrowLeft), key(input.KeyA), button(input.PadLeft), axis(input.AxisLeftX, -1)),
		Right: actions.Define("right", key(input.KeyArrowRight), key(input.KeyD), button(input.PadRight), axis(input.AxisLeftX, 1)),
		Up:    actions.Define("up", key(input.KeyArrowUp), key(input.KeyW), button(input.PadUp), axis(input.AxisLeftY, -1)),
		Down:  actions.Define("down", key(input.KeyArrowDown), key(input.KeyS), button(input.PadDown), axis(input.AxisLeftY, 1)),
		Fire:  actions.Define("fire", key(input.KeySpace), key(input.KeyZ), button(input.PadSouth), button(input.PadRightTrigger)),
		Start: actions.Define("start", key(input.KeyEnter), key(input.KeySpace), key(input.KeyZ), button(input.PadSouth), button(input.PadStart)),
		Pause: actions.Define("pause", key(input.KeyEscape), key(input.KeyP), button(input.PadStart)),
		Quit:  actions.Define("quit", key(input.KeyQ), button(input.PadBack)),
	}
}
