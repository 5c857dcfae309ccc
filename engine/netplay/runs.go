package netplay

import "github.com/sortie/sortie/engine"

// A run is the inputs of one machine's players for a range of ticks, each written as its difference
// from the tick before. Which players those are at each tick follows from the tenures.

// runBase says what a run's first tick is compared with.
type runBase bool

const (
	// fromLedger is the tick before, which the reader must have.
	fromLedger runBase = true
	// fromIdle is an idle input, so the run can be read by itself.
	fromIdle runBase = false
)

// runCursor holds each player's input in the tick before the one that is being written or read.
type runCursor [engine.MaxPlayers]engine.Input

// previous returns what a tenure's input at a tick is compared with, in a run that starts at first.
func (c *runCursor) previous(l *ledger, t *tenure, tick, first uint64, base runBase) *engine.Input {
	in := &c[t.player]
	switch {
	case tick == t.from || tick == first && base == fromIdle:
		*in = engine.Input{}
	case tick == first:
		*in = *l.get(tick-1, t.player)
	}
	return in
}

// writeRun writes a peer's inputs from first up to but not including end. It stops
// early rather than let the message grow past limit bytes, and returns the tick that it stopped before.
func (s *Session) writeRun(w *writer, peer PeerID, first, end uint64, base runBase, limit int) uint64 {
	tick := first
	for ; tick < end; tick++ {
		before := *w
		w.flag(true)
		for i := range s.match.tenures {
			if t := &s.match.tenures[i]; t.peer == peer && t.covers(tick) {
				previous := s.cursor.previous(&s.ledger, t, tick, first, base)
				w.input(s.ledger.get(tick, t.player), previous)
				*previous = *s.ledger.get(tick, t.player)
			}
		}
		if len(w.bytes) >= limit {
			w.rewind(before)
			break
		}
	}
	w.flag(false)
	return tick
}

// readRun reads a peer's inputs from first on, and keeps those from the tick
// next on if they leave no gap. It returns the first tick that is still missing.
func (s *Session) readRun(r *reader, peer PeerID, first, next uint64, base runBase) uint64 {
	for tick := first; tick-first < maxLedgerTicks && r.flag(); tick++ {
		keep := tick == next && s.ledger.covers(tick)
		for i := range s.match.tenures {
			if t := &s.match.tenures[i]; t.peer == peer && t.covers(tick) {
				in := s.cursor.previous(&s.ledger, t, tick, first, base)
				r.input(in)
				if keep {
					s.ledger.set(tick, t.player, in)
				}
			}
		}
		if keep && !r.bad {
			next++
			s.replan = true
		}
	}
	return next
}

// plan fills in the inputs of a tick: the true ones where they are known, and otherwise
// the prediction that the player has changed nothing.
func (s *Session) plan(tick uint64, in *engine.Inputs) {
	*in = engine.Inputs{}
	for i := range s.match.tenures {
		t := &s.match.tenures[i]
		if !t.covers(tick) {
			continue
		}
		in.Players = in.Players.With(t.player)
		switch owner := s.match.member(t.peer); {
		case owner == nil || tick < owner.next:
			in.Of[t.player] = *s.ledger.get(tick, t.player)
		case owner.next > t.from:
			in.Of[t.player] = s.ledger.get(owner.next-1, t.player).Continued()
		}
	}
}
