package rules

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// PlayerControls are the things that one player can do in flight.
type PlayerControls struct{ Left, Right, Up, Down, Fire, Pod engine.Action }

// Controls are the game's actions. In a game for one, both players' fly the ship.
type Controls struct {
	Players            [MaxPlayers]PlayerControls
	Start, Pause, Quit engine.Action

	// orders are bound to nothing. Their strengths are the numbers of [Orders].
	orders struct {
		order, players, difficulty, stage, lessFlash engine.Action
		autofire                                     [MaxPlayers]engine.Action
	}
}

func defineControls(actions *engine.Actions) (c Controls) {
	key, button, axis := engine.Key, engine.Button, engine.Axis
	for i, keys := range [MaxPlayers][8]input.Key{
		{input.KeyA, input.KeyD, input.KeyW, input.KeyS, input.KeySpace, input.KeyZ, input.KeyX, input.KeyShiftLeft},
		{input.KeyArrowLeft, input.KeyArrowRight, input.KeyArrowUp, input.KeyArrowDown, input.KeyPeriod, input.KeyControlRight, input.KeySlash, input.KeyShiftRight},
	} {
		suffix := [...]string{"", " 2"}[i]
		define := func(name string, keys []input.Key, pad, other engine.Binding) engine.Action {
			var bindings []engine.Binding
			for _, k := range keys {
				bindings = append(bindings, key(k))
			}
			return actions.Define(name+suffix, append(bindings, pad.OnPad(i), other.OnPad(i))...)
		}
		c.Players[i] = PlayerControls{
			Left:  define("left", keys[0:1], button(input.PadLeft), axis(input.AxisLeftX, -1)),
			Right: define("right", keys[1:2], button(input.PadRight), axis(input.AxisLeftX, 1)),
			Up:    define("up", keys[2:3], button(input.PadUp), axis(input.AxisLeftY, -1)),
			Down:  define("down", keys[3:4], button(input.PadDown), axis(input.AxisLeftY, 1)),
			Fire:  define("fire", keys[4:6], button(input.PadSouth), button(input.PadRightTrigger)),
			Pod:   define("pod", keys[6:8], button(input.PadEast), button(input.PadLeftTrigger)),
		}
	}
	c.Start = actions.Define("start", key(input.KeyEnter), key(input.KeySpace), key(input.KeyZ), button(input.PadSouth), button(input.PadStart))
	c.Pause = actions.Define("pause", key(input.KeyEscape), key(input.KeyP), button(input.PadStart))
	c.Quit = actions.Define("quit", key(input.KeyQ), button(input.PadBack))
	o := &c.orders
	o.order = actions.Define("order")
	o.players = actions.Define("order players")
	o.stage = actions.Define("order stage")
	o.difficulty = actions.Define("order difficulty")
	o.lessFlash = actions.Define("less flash")
	o.autofire = [...]engine.Action{actions.Define("autofire"), actions.Define("autofire 2")}
	return c
}

// intent is what one player asks of their ship in a tick.
type intent struct {
	stick                     geom.Vec
	tap, hold, pod, automatic bool
}

func (g *Game) intent(player int) (it intent) {
	in := g.engine.Input()
	for i, c := range g.Controls.Players {
		if i == player || g.Session.Players == 1 {
			it.stick = it.stick.Add(geom.V(in.Axis(c.Left, c.Right), in.Axis(c.Up, c.Down)))
			it.tap = it.tap || in.Pressed(c.Fire)
			it.hold = it.hold || in.Held(c.Fire)
			it.pod = it.pod || in.Pressed(c.Pod)
		}
		if i == player {
			it.automatic = in.Held(g.Controls.orders.autofire[i])
		}
	}
	if it.stick.Len() > 1 {
		it.stick = it.stick.Unit()
	}
	return it
}
