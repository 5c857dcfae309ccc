package rules

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// Controls are the game's actions. Each player works those of flight with their own [Devices].
type Controls struct {
	Left, Right, Up, Down, Fire, Pod engine.Action
	// Start, Pause and Quit are for the menus.
	Start, Pause, Quit engine.Action
}

// Flight returns the actions that fly a ship, in the order of their numbers.
func (c *Controls) Flight() [6]engine.Action {
	return [...]engine.Action{c.Left, c.Right, c.Up, c.Down, c.Fire, c.Pod}
}

// Devices returns the half of the keyboard and the gamepad of one of two players at one machine.
func Devices(player int) engine.Devices {
	return [MaxPlayers]engine.Devices{engine.LeftKeys, engine.RightKeys}[player] | engine.Pad(player)
}

// defineControls defines the actions. No default is Shift, Ctrl, Alt or Meta: held
// together with the other player's keys, those make shortcuts of the browser or the system.
func defineControls(actions *engine.Actions) Controls {
	key, button := engine.Key, engine.Button
	key2 := func(k input.Key) engine.Binding { return key(k).OnRightKeys() }
	direction := func(name string, letter, arrow input.Key, pad input.PadButton, axis input.PadAxis, sign int) engine.Action {
		return actions.Define(name, key(letter), key2(arrow), button(pad), engine.Axis(axis, sign), engine.TouchAxis(axis, sign))
	}
	return Controls{
		Left:  direction("left", input.KeyA, input.KeyArrowLeft, input.PadLeft, input.AxisLeftX, -1),
		Right: direction("right", input.KeyD, input.KeyArrowRight, input.PadRight, input.AxisLeftX, 1),
		Up:    direction("up", input.KeyW, input.KeyArrowUp, input.PadUp, input.AxisLeftY, -1),
		Down:  direction("down", input.KeyS, input.KeyArrowDown, input.PadDown, input.AxisLeftY, 1),
		Fire: actions.Define("fire",
			key(input.KeySpace), key(input.KeyZ), key2(input.KeyPeriod), key2(input.KeyNumpad0), button(input.PadSouth), button(input.PadRightTrigger),
			engine.TouchButton(input.PadSouth)),
		Pod: actions.Define("pod",
			key(input.KeyX), key(input.KeyE), key2(input.KeySlash), key2(input.KeyNumpadDecimal), button(input.PadEast), button(input.PadLeftTrigger),
			engine.TouchButton(input.PadEast)),
		Start: actions.Define("start", key(input.KeyEnter), key(input.KeySpace), key(input.KeyZ), button(input.PadSouth), button(input.PadStart)),
		Pause: actions.Define("pause", key(input.KeyEscape), key(input.KeyP), button(input.PadStart), engine.TouchButton(input.PadStart)),
		Quit:  actions.Define("quit", key(input.KeyQ), button(input.PadBack)),
	}
}

// intent is what one player asks of their ship in a tick.
type intent struct {
	stick                     geom.Vec
	tap, hold, pod, automatic bool
}

// intent reads a player's input. In a game for one, both seats' inputs fly the ship.
func (g *Game) intent(player int) intent {
	c := &g.Controls
	var it intent
	for i := range MaxPlayers {
		if i == player {
			it.automatic = g.Session.Crew.Members[i].Autofire
		}
		if i != player && g.Session.Players != 1 {
			continue
		}
		in := g.engine.InputOf(i)
		it.stick = it.stick.Add(geom.V(in.Axis(c.Left, c.Right), in.Axis(c.Up, c.Down)))
		it.tap = it.tap || in.Pressed(c.Fire)
		it.hold = it.hold || in.Held(c.Fire)
		it.pod = it.pod || in.Pressed(c.Pod)
	}
	if it.stick.Len() > 1 {
		it.stick = it.stick.Unit()
	}
	return it
}
