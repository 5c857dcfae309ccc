package netplay

import (
	"slices"
	"time"
)

const (
	// watcherPatience is how many times longer a silence may be if either end only
	// watches. Such a member holds nobody up, and may be busy loading the world.
	watcherPatience = 10
	// echoGrace is how long after an echo has come back a silent member is given to be heard.
	echoGrace = 200 * time.Millisecond
	// stallPatience is how much longer than the timeout a player who is heard may hold up every tick.
	stallPatience = 15 * time.Second
)

// suspicion is this machine's doubt that a member is still there. A machine whose own link is
// down hears nobody, so it announces an echo first, and accuses only once that has come back.
type suspicion struct {
	// echo is the nonce of the echo, or 0 while the member is being heard.
	echo     uint64
	echoed   bool
	echoedAt time.Duration
	accused  bool
}

// evictSilent proposes to go on without each member that has not been heard for too long, is too far behind, or holds the match up.
func (s *Session) evictSilent() {
	if !s.me.active() && s.match.senior() != nil {
		return
	}
	for _, who := range s.match.members {
		if who != s.me && who.departure == nil && !who.suspicion.accused && s.isLost(who) {
			who.suspicion.accused = true
			w := s.begin(kindEvict)
			w.number(uint64(who.peer))
			s.announce(w)
		}
	}
}

// isLost goes on with the suspicion of a member, and reports whether it is time to accuse it.
func (s *Session) isLost(who *member) bool {
	patience := s.options.Timeout
	if !who.playing() || !s.me.active() {
		patience *= watcherPatience
	}
	doubt := &who.suspicion
	switch silence := s.now - who.heardAt; {
	case s.me.playing() && s.me.next > max(who.acknowledged, s.me.from)+maxLag:
		return true
	case silence <= patience/2:
		*doubt = suspicion{}
		return s.stalled && s.now-s.stalledAt > patience+stallPatience && s.waitsFor(who)
	case doubt.echo == 0:
		doubt.echo = s.newNonce()
		w := s.begin(kindEcho)
		w.number(doubt.echo)
		s.announce(w)
	default:
		return silence > patience && doubt.echoed && s.now-doubt.echoedAt > echoGrace
	}
	return false
}

// waitsFor reports whether a member is the cause of a long stall: a player who does not confirm the inputs
// that this machine holds or, if all do, one whose input is the first that is missing.
func (s *Session) waitsFor(who *member) bool {
	if !s.me.active() || !who.playing() {
		return false
	}
	complete := s.match.complete()
	unconfirmed := func(m *member) bool { return m != s.me && m.playing() && m.confirmed < complete }
	if slices.ContainsFunc(s.match.members, unconfirmed) {
		return unconfirmed(who)
	}
	return who.next-1 == complete
}

func (s *Session) readEcho(r *reader) {
	nonce := r.tick()
	for _, who := range s.match.members {
		if doubt := &who.suspicion; doubt.echo == nonce {
			doubt.echoed = true
			doubt.echoedAt = s.now
		}
	}
}

func (s *Session) readEvict(sender *member, r *reader) {
	who := s.match.member(r.peer())
	switch {
	case r.bad || who == nil:
	case sender.playing() || s.match.senior() == nil:
		s.depart(who)
	case sender == s.me:
		// A player has been admitted since, and it is for the players to decide.
		who.suspicion = suspicion{}
	}
}

// depart goes on without a member that has not said goodbye.
func (s *Session) depart(who *member) {
	switch {
	case who == s.me:
		s.dropMatch()
		s.sayHello()
	case who.departure != nil:
	case !who.playing():
		s.match.remove(who, 0)
	default:
		s.match.beginDeparture(who)
		if s.me.active() {
			// No tick before this machine's first has needed its confirmation, so it cannot answer for less.
			w := s.begin(kindAnswer)
			w.number(uint64(who.peer))
			w.number(max(who.next, s.me.from) - 1)
			s.announce(w)
		}
	}
}

func (s *Session) readAnswer(sender *member, r *reader) {
	who, held := s.match.member(r.peer()), r.tick()
	if !r.bad && who != nil && who.departure != nil && who.departure.answered(sender.peer) {
		who.departure.last = min(who.departure.last, held)
	}
}

// finishDepartures removes each member whose last tick has been agreed.
func (s *Session) finishDepartures() {
	for s.match != nil {
		who := s.match.decided()
		if who == nil {
			return
		}
		s.removePlayer(who, who.departure.last)
	}
}

// removePlayer ends a member's inputs at a tick. That is forever if no player was left to name one.
func (s *Session) removePlayer(who *member, last uint64) {
	if last >= who.next || last < s.lastFinal() && who.from <= s.lastFinal() {
		// This machine lacks inputs that the others will use, and nobody may pass them on.
		s.startOver()
		return
	}
	s.match.remove(who, last)
	s.replan = true
}

// announceLeave says goodbye. It carries the inputs that anyone may still lack, so that nobody has to be polled.
func (s *Session) announceLeave() {
	if s.match == nil {
		return
	}
	w := s.begin(kindLeave)
	if s.me.playing() {
		first := max(s.me.from, s.ledger.first, s.me.next-min(s.me.next, keptTicks))
		w.number(s.me.next - 1)
		w.number(first)
		s.writeRun(w, s.self, first, s.me.next, fromIdle, MaxMessage)
	}
	s.announce(w)
}

func (s *Session) readLeave(who *member, r *reader) {
	switch {
	case who == s.me:
		// This machine announced it in an earlier match, and has founded this one since.
	case !who.playing():
		s.match.remove(who, 0)
	default:
		last, first := r.tick(), r.tick()
		if r.bad {
			return
		}
		who.next = s.readRun(r, who.peer, first, who.next, fromIdle)
		s.removePlayer(who, last)
	}
}
