package netplay

import (
	"slices"

	"github.com/sortie/sortie/engine"
)

const (
	// admissionMargin is the ticks, beyond the round trips, that are left for news of an admission to spread.
	admissionMargin = 4
	// maxEarlyCommands is the most commands that are kept for a seat until it is a player.
	maxEarlyCommands = 64
)

// seating is this machine's part in making seats into players.
//
// A member announces which seats it wants. A sponsor, who is already playing, then names the tick
// at which they start: one that it has not yet given its own input for. It gives none for that tick until its
// announcement has come back, so nobody can make the tick final without knowing of the new player.
type seating struct {
	// asked is what this machine last announced that it wants.
	asked engine.PlayerSet
	// hold is the tick of an admission that this machine has announced and not yet received, or 0.
	hold uint64
}

// arrangeSeats asks for this machine's seats, and sponsors the requests that fall to it.
func (s *Session) arrangeSeats() {
	caughtUp := s.engine.Ticks()+admissionMargin >= s.match.complete()
	if seats := s.engine.Actions.Seats(); !s.options.Spectator && seats != s.seating.asked && caughtUp {
		s.seating.asked = seats
		w := s.begin(kindWant)
		w.set(seats)
		w.set(s.formerPlayers)
		s.announce(w)
	}
	if s.seating.hold != 0 {
		return
	}
	for _, who := range s.match.members {
		if from := s.admissionTick(who); from != 0 && s.match.needsSeating(who, from) {
			s.seating.hold = from
			w := s.begin(kindAdmit)
			w.number(uint64(who.peer))
			w.number(from)
			s.announce(w)
			return
		}
	}
}

// admissionTick returns the tick from which this machine would seat a member, or 0 if it is not that member's sponsor.
func (s *Session) admissionTick(who *member) uint64 {
	switch {
	case !s.match.hasPlayers() && who == s.me:
		return s.match.openingTick()
	case !s.me.active(), who.playing() && who != s.me, !who.playing() && s.match.senior() != s.me:
		return 0
	case s.match.wait > 0:
		return s.me.next
	}
	return s.me.next + uint64(ticksIn(max(s.serverTrip, who.roundTrip))) + admissionMargin
}

func (s *Session) readWant(sender *member, r *reader) {
	wants, prefers := r.set(), r.set()
	if !r.bad {
		// Seat 0 is always taken, so a machine that plays has an input for every tick.
		sender.wants = wants.With(0)
		sender.prefers = prefers
	}
}

func (s *Session) readAdmit(sponsor *member, r *reader) {
	m := s.match
	who, from := m.member(r.peer()), r.tick()
	if sponsor == s.me {
		s.seating.hold = 0
	}
	switch {
	case r.bad || who == nil || from == 0:
		return
	case !m.hasPlayers() && who == sponsor:
		from = m.openingTick()
	case !sponsor.playing() || who.playing() && who != sponsor:
		return
	}
	// Only a faulty sponsor comes near these limits, past which tenures would pile up and never be forgotten.
	excessive := from > m.complete()+maxLedgerTicks || len(m.tenures)+engine.MaxPlayers > maxTenures
	if excessive || !m.needsSeating(who, from) {
		return
	}
	m.seat(who, from)
	s.replan = true
	if who == s.me {
		_, s.formerPlayers = m.seatsOf(s.self)
	}
	if from <= s.lastFinal() {
		s.startOver()
	}
}

// lastFinal returns the tick up to which this machine has taken the inputs as settled.
func (s *Session) lastFinal() uint64 {
	if s.rollback == nil {
		return s.ledger.first
	}
	return s.rollback.Final()
}

// giveInputs adds this machine's inputs up to a tick. The first new one is what its seats
// do now. If there is no new one, as when the delay has just shrunk, presses and commands wait for the next.
func (s *Session) giveInputs(through uint64, seats *engine.Inputs) {
	for seat := range seats.Players.All() {
		switch u := &s.unsent[seat]; {
		case s.playerAt(seat) >= 0:
			u.presses |= seats.Of[seat].Presses
			u.addCommand(seats.Of[seat].Command)
		case s.expectsPlace() && len(u.commands) < maxEarlyCommands:
			u.addCommand(seats.Of[seat].Command)
		}
	}
	if s.seating.hold != 0 {
		through = min(through, s.seating.hold-1)
	}
	for ; s.me.playing() && s.me.next <= through; s.me.next++ {
		tick := s.me.next
		for i := range s.match.tenures {
			t := &s.match.tenures[i]
			if t.peer != s.self || !t.covers(tick) {
				continue
			}
			in := s.unsent[t.seat].take(&seats.Of[t.seat])
			previous := &s.ledger.idle
			if tick > t.from {
				previous = s.ledger.get(tick-1, t.player)
			}
			in = sendable(&in, previous)
			s.ledger.set(tick, t.player, &in)
		}
		// A player who was admitted at a tick that has already run has been predicted like any other.
		s.replan = s.replan || tick <= s.engine.Ticks()
	}
}

// expectsPlace reports whether a seat of this machine that is no player yet is about to be one.
func (s *Session) expectsPlace() bool {
	return !s.options.Spectator && s.match.playerCount() < s.match.maxPlayers
}

// unsent holds what a seat has pressed and commanded that no tick has yet.
type unsent struct {
	presses  uint64
	commands []engine.Command
}

func (u *unsent) addCommand(command engine.Command) {
	if command.Kind != 0 {
		u.commands = append(u.commands, command)
	}
}

// take returns what the seat holds now, with the presses and the first command that are waiting.
func (u *unsent) take(now *engine.Input) engine.Input {
	in := now.Continued()
	in.Presses = u.presses
	u.presses = 0
	if len(u.commands) > 0 {
		in.Command = u.commands[0]
		u.commands = slices.Delete(u.commands, 0, 1)
	}
	return in
}

// playerAt returns the player that a seat of this machine is or is about to be, or -1.
func (s *Session) playerAt(seat int) int {
	if s.match == nil {
		return -1
	}
	for _, t := range s.match.tenures {
		if t.peer == s.self && t.seat == seat && t.until == forever {
			return t.player
		}
	}
	return -1
}
