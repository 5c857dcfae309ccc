package engine

import "time"

// A Session shares an engine's world with other machines, and so decides when a
// tick runs and on which inputs. Package netplay has the one that games use.
type Session interface {
	// Receive comes before a frame's ticks. It takes in what the other machines have sent, and rolls back if it must.
	// It returns the speed at which time should pass, near 1, to keep in step with them.
	Receive() (speed float64)
	// BeginTick is called for each tick that is due, and reports whether it can run.
	BeginTick() bool
	// Tick runs that tick. It is given the input of each seat at this machine.
	Tick(seats *Inputs)
	// Flush comes after a frame's ticks, and sends what they have made.
	Flush()
	// PlayerAt returns the player at one of this machine's seats, or -1.
	PlayerAt(seat int) int
	// Stats describes the connection.
	Stats() NetStats
}

// NetStats describes an online session. The counts are since it began.
type NetStats struct {
	// Route is "direct" if inputs reach every other player without the server, and otherwise "relay".
	Route string
	// RoundTrip is that to the farthest player.
	RoundTrip time.Duration
	// InputDelay is the number of ticks from a press here to the tick that has it.
	InputDelay int
	// Rollbacks counts the wrong predictions, and RepeatedTicks the ticks that they made run again.
	Rollbacks, RepeatedTicks int
	// StalledTicks counts the ticks that were due and had to wait for another machine.
	StalledTicks int
	// Repairs counts the times that this machine's world differed from the others' and was replaced.
	Repairs int
	// SentBytes and ReceivedBytes count payload, without the headers of the network.
	SentBytes, ReceivedBytes int64
}

// Share hands the running of ticks to a session, or takes it back if s is nil.
func (e *Engine) Share(s Session) {
	if s != nil && e.session != nil {
		panic("engine: this engine already has a session; close that one first")
	}
	if s != nil && e.playback != nil {
		panic("engine: an engine that plays a replay cannot go online; make another")
	}
	e.session = s
}

// Shared reports whether the world is shared with other machines. Nothing but their
// common ticks may then change it. Paused only makes this machine's players idle, and Speed has no effect.
func (e *Engine) Shared() bool { return e.session != nil }

// NetStats describes the online session. It is zero unless the world is shared.
func (e *Engine) NetStats() NetStats {
	if e.session == nil {
		return NetStats{}
	}
	return e.session.Stats()
}
