package netplay

import (
	"math"
	"time"

	"github.com/sortie/sortie/engine"
)

const (
	// timeBits is the size of a time in milliseconds in a datagram. It wraps round after 16 seconds.
	timeBits = 14

	// leadTolerance is how many ticks a machine may be ahead of the others, or behind, without changing its speed.
	leadTolerance = 0.75
	// gentleGain is the change of speed for each tick beyond that, and gentleLimit the most that nobody notices.
	gentleGain, gentleLimit = 0.01, 0.03
	// A machine that is further out than farLead, as after a hitch, changes speed by farGain for each further tick.
	farLead, farGain = 6, 0.04
	// watcherMargin is how many ticks a spectator stays behind the inputs, so that it seldom has to predict.
	watcherMargin = 4

	// maxAdaptiveDelay is the longest input delay that is chosen by itself.
	maxAdaptiveDelay = 3
	// delayInterval is the least time between two changes of the input delay.
	delayInterval = 2 * time.Second
)

// clock is what is known of another machine's timing.
type clock struct {
	// stamp is the time in its latest status, by its own clock, and stampAt is when that arrived.
	stamp   uint64
	stampAt time.Duration
	stamped bool
	// roundTrip is smoothed, and 0 until it has been measured.
	roundTrip time.Duration
	// lead is how many ticks this machine is ahead of it, smoothed.
	lead float64
}

func ticksIn(d time.Duration) float64 { return d.Seconds() * engine.TickRate }

func milliseconds(d time.Duration) uint64 { return uint64(d.Milliseconds()) }

// writeClock writes the time, the other's last time moved on by how long it has been held here, and the present tick.
func (s *Session) writeClock(w *writer, to *member, complete uint64) {
	w.fixed(milliseconds(s.elapsed), timeBits)
	if w.flag(to.stamped) {
		w.fixed(to.stamp+milliseconds(s.elapsed-to.stampAt), timeBits)
	}
	if w.flag(s.rollback != nil) {
		w.signed(int64(s.engine.Ticks() - complete))
	}
}

func (s *Session) readClock(r *reader, from *member, complete uint64) {
	const wrap = 1 << timeBits
	from.stamp = r.fixed(timeBits)
	from.stampAt = s.elapsed
	from.stamped = !r.bad
	if r.flag() {
		// An echo that seems to come from the future is an error of rounding.
		if trip := (milliseconds(s.elapsed) - r.fixed(timeBits)) % wrap; trip < wrap/2 && !r.bad {
			from.measure(time.Duration(trip) * time.Millisecond)
		}
	}
	if !r.flag() {
		return
	}
	theirs := float64(complete) + float64(r.signed(maxLedgerTicks)) + ticksIn(from.roundTrip)/2
	if r.bad || s.rollback == nil || from.roundTrip == 0 {
		return
	}
	// They wrote after their frame's ticks, and this machine reads before its own.
	lead := float64(s.engine.Ticks()) + ticksIn(s.frame) - theirs
	if math.Abs(lead-from.lead) > farLead {
		from.lead += (lead - from.lead) / 2
	} else {
		from.lead += (lead - from.lead) / 8
	}
}

// measure takes in one round trip. A stall at either end makes one far too long, so that counts for little.
func (c *clock) measure(trip time.Duration) {
	const slack = 50 * time.Millisecond
	trip = max(trip, time.Millisecond)
	if c.roundTrip == 0 || trip < c.roundTrip/2-slack {
		c.roundTrip = trip
	}
	c.roundTrip += (min(trip, 2*c.roundTrip+slack) - c.roundTrip) / 8
}

// speed returns the pace that brings this machine into step with the players' average.
func (s *Session) speed() float64 {
	var total, others float64
	for _, who := range s.match.members {
		if who != s.me && who.active() {
			total += who.lead
			others++
		}
	}
	if others == 0 {
		return 1
	}
	lead := total / others
	if s.options.Spectator {
		lead += ticksIn(s.roundTrip())/2 + watcherMargin
	}
	size := math.Abs(lead)
	change := min(max(size-leadTolerance, 0)*gentleGain, gentleLimit) + max(size-farLead, 0)*farGain
	return 1 - math.Copysign(min(change, 0.5), lead)
}

// roundTrip returns that to the farthest player.
func (s *Session) roundTrip() time.Duration {
	var farthest time.Duration
	for _, who := range s.match.members {
		if who.active() {
			farthest = max(farthest, who.roundTrip)
		}
	}
	return farthest
}

// adaptDelay moves the input delay towards half of the time that an input takes to reach the farthest player.
func (s *Session) adaptDelay() {
	if fixed := s.options.InputDelay; fixed != 0 {
		s.stats.InputDelay = max(fixed, 0)
		return
	}
	ideal := min(math.Ceil(ticksIn(s.roundTrip())/4), maxAdaptiveDelay)
	// It shrinks only if it is well above the need, so that it does not flutter.
	least := min(math.Ceil(ticksIn(s.roundTrip())/3), maxAdaptiveDelay)
	switch delay := float64(s.stats.InputDelay); {
	case delay < ideal:
		s.stats.InputDelay++
	case delay > least && s.now-s.delayChangedAt > delayInterval:
		s.stats.InputDelay--
	default:
		return
	}
	s.delayChangedAt = s.now
}
