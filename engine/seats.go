package engine

import (
	"fmt"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Devices is a set of the things that one person can hold. Combine them with |.
type Devices uint16

const (
	// LeftKeys is the mouse, the on-screen controls, and every bound key but those of RightKeys.
	LeftKeys Devices = 1 << iota
	// RightKeys is the keys that were bound with [Binding.OnRightKeys].
	RightKeys
	firstPad

	// AllPads is every gamepad.
	AllPads = (1<<input.MaxPads - 1) * firstPad
	// AllDevices is the whole keyboard, the mouse and every gamepad.
	AllDevices = LeftKeys | RightKeys | AllPads
)

// Pad returns one gamepad, counting from 0.
func Pad(pad int) Devices {
	if pad < 0 || pad >= input.MaxPads {
		panic(fmt.Sprintf("engine: Pad(%d): give a pad from 0 to %d", pad, input.MaxPads-1))
	}
	return firstPad << pad
}

// seating says who sits at this machine, and with which devices. In the zero value seat 0 alone is taken.
type seating struct {
	others  PlayerSet // the seats from 1 up that are taken
	devices [MaxPlayers]Devices
	// join is the action that takes a seat, of which there are most.
	join Action
	most int
}

// Seats returns the seats that are taken. A seat is a place for one person at this
// machine; offline, seat n is player n. Seat 0 is always taken.
func (a *Actions) Seats() PlayerSet { return a.seating.others.With(0) }

// DevicesOf returns the devices that a seat listens to. Seat 0 has all of them while it is
// alone, and all that are free until it is given its own.
func (a *Actions) DevicesOf(seat int) Devices {
	s := &a.seating
	if checkPlayer(seat) == 0 && (s.others == 0 || s.devices[0] == 0) {
		return s.free() | s.devices[0]
	}
	return s.devices[seat]
}

// Seat takes a seat and gives it devices, which any other seat loses. With no
// devices the seat is for a controller to play: see [Engine.AddController].
func (a *Actions) Seat(seat int, devices Devices) {
	s := &a.seating
	for i := range s.devices {
		s.devices[i] &^= devices
	}
	s.others = s.others.With(seat).Without(0)
	s.devices[seat] = devices & AllDevices
}

// Unseat frees a seat and its devices. Seat 0 stays taken, and only gives up its claim.
func (a *Actions) Unseat(seat int) {
	a.seating.others = a.seating.others.Without(seat)
	a.seating.devices[seat] = 0
}

// UnseatAll frees every seat, as for a new game. Seat 0 then has all the devices.
func (a *Actions) UnseatAll() {
	for seat := range MaxPlayers {
		a.Unseat(seat)
	}
}

// LetJoin makes a press of action, on a half of the keyboard or a gamepad that is
// nobody's yet, take a seat with it: first seat 0, and then the next that is free, until
// most are taken. With most at 0 nobody more can join.
func (a *Actions) LetJoin(action Action, most int) {
	if most < 0 || most > MaxPlayers {
		panic(fmt.Sprintf("engine: LetJoin for %d players: give a number from 0 to %d", most, MaxPlayers))
	}
	a.seating.join = action
	a.seating.most = most
}

func (s *seating) free() Devices {
	free := AllDevices
	for _, taken := range s.devices {
		free &^= taken
	}
	return free
}

// seatNewcomers gives a seat to each free device that has just pressed the joining action.
func (a *Actions) seatNewcomers(in runtime.Input) {
	s := &a.seating
	if s.most == 0 {
		return
	}
	free := s.free()
	for device := LeftKeys; device&AllDevices != 0; device <<= 1 {
		if free&device == 0 {
			continue
		}
		if _, pressed := a.readAction(s.join, in, device); !pressed {
			continue
		}
		if seat := s.vacancy(); seat < s.most {
			a.Seat(seat, device)
		}
	}
}

// vacancy returns the seat that the next newcomer gets, or MaxPlayers.
func (s *seating) vacancy() int {
	if s.devices[0] == 0 {
		return 0
	}
	seat := 1
	for s.others.Has(seat) {
		seat++
	}
	return seat
}
