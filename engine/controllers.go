package engine

import (
	"fmt"
	"slices"
)

type controller struct {
	name    string
	control func(seat int, in Input) Input
}

// AddController puts a program between the people at this machine and the game, such as an
// autopilot or an aiming aid. For each seat that is taken, in each tick, control receives
// the input so far and returns the one to use. Controllers run in the order in which they were
// added, after [Engine.Controller], and never for a tick that is repeated. The name must be new.
func (e *Engine) AddController(name string, control func(seat int, in Input) Input) {
	if e.findController(name) >= 0 {
		panic(fmt.Sprintf("engine: there is already a controller %q; choose another name", name))
	}
	e.controllers = append(slices.Clip(e.controllers), controller{name, control})
}

// RemoveController takes a controller out, and reports whether it was there.
func (e *Engine) RemoveController(name string) bool {
	i := e.findController(name)
	if i >= 0 {
		e.controllers = slices.Delete(slices.Clone(e.controllers), i, i+1)
	}
	return i >= 0
}

func (e *Engine) findController(name string) int {
	return slices.IndexFunc(e.controllers, func(c controller) bool { return c.name == name })
}

// Send queues a command from a seat, as a menu does for the player's choice. It becomes the
// Command of that seat's input in the next tick that has no other, so replays hold it
// and other machines receive it. Call it from outside the simulation.
func (e *Engine) Send(seat int, command Command) {
	if command.Kind == 0 {
		panic("engine: Send of a command of kind 0, which means none; number the game's commands from 1")
	}
	checkPlayer(seat)
	e.commands[seat] = append(e.commands[seat], command)
}

// readSeats fills in the input of each seat for the next tick. With idle, the devices do nothing.
func (e *Engine) readSeats(seats *Inputs, idle bool) {
	*seats = Inputs{Players: e.Actions.Seats()}
	for seat := range seats.Players.All() {
		var in Input
		if !idle {
			in = e.Actions.readDevices(e.Runtime, e.Actions.DevicesOf(seat))
		}
		if seat == 0 && e.Controller != nil {
			in = e.Controller(in)
		}
		for _, c := range e.controllers {
			in = c.control(seat, in)
		}
		if queue := e.commands[seat]; len(queue) > 0 && in.Command.Kind == 0 {
			in.Command = queue[0]
			e.commands[seat] = slices.Delete(queue, 0, 1)
		}
		seats.Of[seat] = in
	}
	if screen := e.Actions.screen; screen != nil {
		screen.EndTick()
	}
}
