package engine

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/sortie/sortie/ecs"
)

// MaxPlayers is the most players in one game. They are numbered from 0.
const MaxPlayers = 8

// PlayerSet is a set of players, or of seats: bit n stands for number n.
type PlayerSet uint8

// firstPlayer is the set of a game for one.
const firstPlayer PlayerSet = 1

// Has reports whether player n is in the set.
func (s PlayerSet) Has(n int) bool { return s>>uint(n)&1 != 0 }

// With returns the set with player n in it.
func (s PlayerSet) With(n int) PlayerSet { return s | 1<<checkPlayer(n) }

// Without returns the set with player n left out.
func (s PlayerSet) Without(n int) PlayerSet { return s &^ (1 << checkPlayer(n)) }

// Len returns the number of players in the set.
func (s PlayerSet) Len() int { return bits.OnesCount8(uint8(s)) }

// All yields the players in ascending order.
func (s PlayerSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint8(s); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros8(rest)) {
				return
			}
		}
	}
}

func checkPlayer(n int) int {
	if n < 0 || n >= MaxPlayers {
		panic(fmt.Sprintf("engine: there is no player or seat %d; give one from 0 to %d", n, MaxPlayers-1))
	}
	return n
}

// Inputs is all that a tick takes from outside the world.
type Inputs struct {
	// Players says who is in the game. The input of anyone else is ignored.
	Players PlayerSet
	// Of holds each player's input.
	Of [MaxPlayers]Input
}

// OtherInputs is the world resource that holds what the resource [Input] does not:
// who is playing, and the inputs of all but the first player. A game that only ever
// has the first player does not have it. Read it with [Engine.InputOf] and [Engine.Players].
type OtherInputs struct {
	// Players are those in the current tick, and Before those in the previous one.
	Players, Before PlayerSet
	// Of holds the inputs of players 1 and up.
	Of [MaxPlayers - 1]Input
}

// Input returns the first player's input in the current tick. The pointer never changes.
func (e *Engine) Input() *Input { return e.input }

// InputOf returns player n's input in the current tick. One who is not in the game
// does nothing. The pointer never changes.
func (e *Engine) InputOf(n int) *Input {
	if checkPlayer(n) == 0 {
		return e.input
	}
	return &e.others.Of[n-1]
}

// Players returns who is in the game in the current tick.
func (e *Engine) Players() PlayerSet {
	now, _ := e.presence()
	return now
}

// Joined returns the players for whom the current tick is the first, or the first since they left.
func (e *Engine) Joined() PlayerSet {
	now, before := e.presence()
	return now &^ before
}

// Left returns the players who were in the previous tick and are not in the current one.
func (e *Engine) Left() PlayerSet {
	now, before := e.presence()
	return before &^ now
}

func (e *Engine) presence() (now, before PlayerSet) {
	switch {
	case ecs.Resource[OtherInputs](e.World) != nil:
		return e.others.Players, e.others.Before
	case e.clock.Ticks == 0:
		return 0, 0
	case e.clock.Ticks == 1:
		return firstPlayer, 0
	}
	return firstPlayer, firstPlayer
}

// PlayerAt returns the player who sits at one of this machine's seats, or -1. Offline
// that is the seat's own number. It differs between machines, so Tick systems must not use it.
func (e *Engine) PlayerAt(seat int) int {
	switch {
	case e.session != nil:
		return e.session.PlayerAt(checkPlayer(seat))
	case e.Actions.Seats().Has(checkPlayer(seat)):
		return seat
	}
	return -1
}

// LocalPlayers returns the players who sit at this machine, for a camera or a
// display to follow. It differs between machines, so Tick systems must not use it.
func (e *Engine) LocalPlayers() PlayerSet {
	var local PlayerSet
	for seat := range MaxPlayers {
		if player := e.PlayerAt(seat); player >= 0 {
			local = local.With(player)
		}
	}
	return local
}

// beginTick moves the clock on, and puts the tick's inputs into the world.
func (e *Engine) beginTick(in *Inputs) {
	before := e.Players()
	e.clock.Ticks++
	e.input.follow(in.of(0))
	if ecs.Resource[OtherInputs](e.World) == nil {
		if in.Players == firstPlayer {
			return
		}
		ecs.SetResource(e.World, OtherInputs{})
	}
	e.others.Players = in.Players
	e.others.Before = before
	for n := 1; n < MaxPlayers; n++ {
		other := &e.others.Of[n-1]
		if in.Players.Has(n) || before.Has(n) {
			other.follow(in.of(n))
		} else {
			*other = Input{}
		}
	}
}

// of returns player n's input, which is idle unless they are in the game.
func (in *Inputs) of(n int) Input {
	if !in.Players.Has(n) {
		return Input{}
	}
	return in.Of[n]
}
