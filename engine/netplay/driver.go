package netplay

import (
	"time"

	"github.com/sortie/sortie/engine"
)

const (
	// maxPrediction is the most ticks that run ahead of the inputs, and so the most that a rollback repeats.
	maxPrediction = 24
	// maxUnsettled is the most ticks that run ahead of the last final one, which also waits for confirmations.
	maxUnsettled = 48
	// catchUpTicks is the most extra ticks in a frame of a machine that is behind the inputs.
	catchUpTicks = 12
	// longestFrame is the most that one frame counts for in measuring another machine's silence.
	longestFrame = 100 * time.Millisecond
)

// driver is a session as the engine sees it.
type driver struct{ *Session }

func (d driver) PlayerAt(seat int) int { return d.playerAt(seat) }

func (d driver) Receive() (speed float64) {
	s := d.Session
	s.busy = true
	defer func() { s.busy = false }()
	s.advanceClock()
	if s.err != nil {
		s.end(s.err)
	}
	s.receiveAll()
	if s.ended {
		return 1
	}
	s.answerLate()
	if s.away && s.self != 0 && s.match == nil && s.entry.nonce == 0 {
		s.sayHello()
	}
	s.away = false
	if s.match == nil {
		s.tryEntering()
	}
	if s.rollback != nil {
		s.settle()
	}
	if s.match != nil {
		s.finishDownload()
	}
	if s.rollback == nil {
		return 1
	}
	s.catchUp()
	s.adaptDelay()
	return s.speed()
}

func (d driver) BeginTick() bool {
	s := d.Session
	if s.rollback == nil || s.match.wait > 0 || !s.match.hasPlayers() || s.closing {
		return false
	}
	tick := s.engine.Ticks() + 1
	if stopAt := s.engine.StopAt; stopAt != 0 && tick > stopAt {
		return false
	}
	held := s.me.playing() && s.seating.hold != 0 && tick >= s.seating.hold
	if held || tick > s.match.complete()+maxPrediction || !s.rollback.CanStep() {
		s.stats.StalledTicks++
		if !s.stalled {
			s.stalled = true
			s.stalledAt = s.now
		}
		return false
	}
	s.stalled = false
	return true
}

func (d driver) Tick(seats *engine.Inputs) {
	s := d.Session
	if s.rollback == nil {
		return // a controller has made this machine leave the match
	}
	s.busy = true
	defer func() { s.busy = false }()
	s.giveInputs(s.engine.Ticks()+1+uint64(s.stats.InputDelay), seats)
	s.step()
	if s.finalTick() > s.rollback.Final() {
		s.settle()
	}
}

func (d driver) Flush() {
	s := d.Session
	if s.closing {
		s.Close()
	}
	if s.match == nil {
		return
	}
	if s.rollback != nil {
		s.arrangeSeats()
		s.compareChecksums()
		s.serveWorlds()
		s.forgetOldInputs()
	}
	s.evictSilent()
	s.sendDatagrams()
	s.describeLink()
}

func (s *Session) advanceClock() {
	elapsed := s.clock().Sub(s.started)
	s.frame = min(elapsed-s.elapsed, longestFrame)
	s.elapsed = elapsed
	s.now += s.frame
}

// startTicking takes the world as it is for the match's, at a final tick.
func (s *Session) startTicking() {
	s.lineage = lineage{token: s.match.token, maxPlayers: s.match.maxPlayers}
	s.checksums = checksums{agreed: s.engine.Ticks()}
	s.rollback = s.engine.StartRollback(maxUnsettled)
	s.rollback.OnFinal = s.noteChecksum
}

// step runs the next tick on what is known or predicted.
func (s *Session) step() {
	s.plan(s.engine.Ticks()+1, &s.inputs)
	s.rollback.Step(&s.inputs)
}

// settle rolls back if a prediction was wrong, and makes final the ticks that can be.
func (s *Session) settle() {
	if s.replan {
		s.replan = false
		for tick := s.rollback.Final() + 1; tick <= s.engine.Ticks(); tick++ {
			s.plan(tick, &s.inputs)
			s.rollback.Revise(tick, &s.inputs)
		}
	}
	if repeated := s.rollback.Settle(s.finalTick()); repeated > 0 {
		s.stats.Rollbacks++
		s.stats.RepeatedTicks += repeated
	}
}

// finalTick returns the latest tick whose inputs this machine and every player hold.
func (s *Session) finalTick() uint64 {
	final := s.match.complete()
	for _, who := range s.match.members {
		if who.playing() && who != s.me {
			final = min(final, who.confirmed)
		}
		if who.departure != nil {
			// A player who has answered the poll may have gone since, and its answer still counts.
			final = min(final, who.departure.last)
		}
	}
	switch d := &s.download; {
	case d.donor == 0:
		return final
	case d.done:
		// A repair compares the two worlds at the tick of the one that has come.
		return min(final, d.tick)
	}
	return s.rollback.Final()
}

// catchUp runs extra ticks for a machine that is well behind the inputs, as one that has just joined is.
func (s *Session) catchUp() {
	behind := uint64(0)
	if s.options.Spectator && s.match.hasPlayers() {
		behind = 3 * watcherMargin
	}
	// A player's own inputs are ahead of its ticks by the delay, which is no reason to hurry.
	if s.me.playing() && s.engine.Ticks()+1 >= s.me.from || s.match.wait > 0 {
		return
	}
	for range catchUpTicks {
		if s.engine.Ticks()+behind >= s.match.complete() || !s.rollback.CanStep() || s.engine.Stopped() {
			return
		}
		s.step()
		s.settle()
	}
}

// forgetOldInputs drops the inputs and tenures that neither this machine nor any other still needs.
func (s *Session) forgetOldInputs() {
	needed := s.rollback.Final()
	for _, who := range s.match.members {
		if who != s.me && s.me.playing() {
			needed = min(needed, max(who.acknowledged, s.me.from))
		}
	}
	s.ledger.trim(needed)
	s.match.forgetBefore(s.ledger.first)
}

// describeLink notes the route and the round trip. They stay as they were when the last other player leaves.
func (s *Session) describeLink() {
	route, others := Direct, false
	for _, who := range s.match.members {
		if who != s.me && who.active() {
			route = min(route, s.link.Route(who.peer))
			others = true
		}
	}
	if others {
		s.stats.Route = route.String()
		s.stats.RoundTrip = s.roundTrip()
	}
}
