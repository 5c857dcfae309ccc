package netplay

import (
	"fmt"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// State says what a session is doing.
type State uint8

const (
	// Joining means that the session is looking for the match, or receiving its world. No tick runs.
	Joining State = iota
	// Waiting means that the first tick waits for more players.
	Waiting
	// Playing means that the match runs, and that this machine has a player in it.
	Playing
	// Watching means that the match runs without this machine, which is a spectator or waits for a place.
	Watching
	// Rejoining is Joining after a drop. The others have gone on, and this machine's players come back as they were numbered.
	Rejoining
	// Ended means that the session is over. See [Session.Err].
	Ended
)

// String returns the state's name in lower case.
func (s State) String() string {
	return [...]string{"joining", "waiting", "playing", "watching", "rejoining", "ended"}[s]
}

// Session is one machine's part in an online match. Use it from the game's goroutine.
type Session struct {
	engine   *engine.Engine
	link     Link
	options  Options
	identity identity

	// self is this machine in the room, or 0 while the link is down, and neighbours are the others.
	self       PeerID
	neighbours []neighbour

	entry   entry
	lineage lineage
	// foundAfter is the earliest time at which this machine may start a match from a world of its own.
	foundAfter time.Duration
	// match and me are nil until this machine has entered a match, and rollback until it has the world too.
	match    *match
	me       *member
	rollback *engine.Rollback
	// lastEpoch is that of the last match that this machine was in, and formerPlayers the players that it last had.
	lastEpoch     uint64
	formerPlayers engine.PlayerSet

	ledger  ledger
	unsent  [engine.MaxPlayers]unsent
	seating seating
	// replan means that inputs or tenures have changed, so predictions may be wrong.
	replan bool

	download  download
	checksums checksums
	desyncs   []Desync
	// replaced is the world that was last replaced by another machine's.
	replaced ecs.Snapshot

	timing
	stats engine.NetStats

	// These are reused, so that no message or tick allocates.
	writer writer
	cursor runCursor
	inputs engine.Inputs

	// nonces counts the requests that this machine has made.
	nonces uint64

	// busy means that the engine is inside one of the session's calls, and closing that Close was called meanwhile.
	busy, closing bool
	// away means that this machine has left the match because its page was hidden.
	away       bool
	stopHiding func()
	ended      bool
	err        error
}

// timing is a session's sense of time.
type timing struct {
	clock   func() time.Time
	started time.Time
	// elapsed is the time since the start, and frame that since the frame before.
	elapsed, frame time.Duration
	// now is elapsed without this machine's own stalls, during which it could not have heard anyone. Patience is measured in it.
	now time.Duration
	// serverTrip is how long an announcement took to come back.
	serverTrip     time.Duration
	delayChangedAt time.Duration
	// stalled means that the last tick that was due had to wait, as all have since stalledAt.
	stalled   bool
	stalledAt time.Duration
}

// Install puts e online over link, which the session then owns. Set the game up first, the same
// way on every machine. The first machine in the room shares its world as it is; the
// others replace theirs with it. Each seat that is taken here becomes a player, now or later.
//
// No tick runs until the match has been joined. Call [Session.Close] when the game ends.
// If link has a method Now() time.Time, as a simulated one does, the session takes its time from that.
func Install(e *engine.Engine, link Link, options Options) *Session {
	s := &Session{engine: e, link: link, options: options.withDefaults(e)}
	s.stats.Route = Relay.String()
	s.clock = time.Now
	if simulated, ok := link.(interface{ Now() time.Time }); ok {
		s.clock = simulated.Now
	}
	s.started = s.clock()
	e.Share(driver{s})
	s.stopHiding = e.Runtime.OnHidden(s.hide)

	s.identity, s.err = identityOf(e, s.options)
	if _, err := s.saveWorld(); err != nil {
		// A world that cannot be saved ends the session in its first frame, and not only when a guest arrives.
		s.err = fmt.Errorf("%w: %w", ErrWorld, err)
	}
	return s
}

// State says what the session is doing.
func (s *Session) State() State {
	switch {
	case s.ended:
		return Ended
	case s.rollback == nil && s.lineage.token != 0:
		return Rejoining
	case s.rollback == nil:
		return Joining
	case s.match.wait > 0:
		return Waiting
	case s.me.playing():
		return Playing
	}
	return Watching
}

// Err returns why the session has ended. It is nil until then, and after Close.
func (s *Session) Err() error {
	if !s.ended {
		return nil
	}
	return s.err
}

// Member describes a machine in the match.
type Member struct {
	Peer PeerID
	// Name is what it calls itself, with no control characters. Show it as text, never as markup.
	Name string
	// Players are those who sit at it. A spectator has none.
	Players engine.PlayerSet
	// Local means that it is this machine.
	Local bool
	// RoundTrip and Route describe the way to it from here.
	RoundTrip time.Duration
	Route     Route
}

// Members appends the machines in the match to list, the longest present first.
func (s *Session) Members(list []Member) []Member {
	if s.match == nil {
		return list
	}
	for _, who := range s.match.members {
		_, players := s.match.seatsOf(who.peer)
		list = append(list, Member{
			Peer: who.peer, Name: who.name, Players: players,
			Local: who == s.me, RoundTrip: who.roundTrip, Route: s.link.Route(who.peer),
		})
	}
	return list
}

// Stats describes the connection, as [engine.Engine.NetStats] does, but also after the session has ended.
func (s *Session) Stats() engine.NetStats { return s.stats }

// Close leaves the match, so that the others go on at once, and closes the link. The world goes back to
// the last final tick, and the engine is offline again. From a Tick or Final system it takes effect after that frame's ticks.
func (s *Session) Close() {
	if s.busy {
		s.closing = true
		return
	}
	if !s.ended {
		s.err = nil
		s.shutDown()
	}
}

// end closes the session for a reason that the game has to be told.
func (s *Session) end(err error) {
	if s.ended {
		return
	}
	s.err = err
	s.shutDown()
	if s.options.OnEnd != nil {
		s.options.OnEnd(err)
	} else {
		s.engine.Stop(err)
	}
}

// loseRoom ends the session because its link has closed. A host who serves the room closes it when the
// game is over, so the ticks that were agreed run first. If one of them stops the engine, nothing has gone wrong.
func (s *Session) loseRoom(cause error) {
	for s.rollback != nil && !s.engine.Stopped() {
		s.settle()
		if s.engine.Ticks() >= s.finalTick() || !s.rollback.CanStep() {
			break
		}
		s.step()
	}
	if s.engine.Stopped() {
		s.shutDown()
	} else {
		s.end(cause)
	}
}

func (s *Session) shutDown() {
	s.ended = true
	s.announceLeave()
	s.dropMatch()
	s.stopHiding()
	s.engine.Share(nil)
	if err := s.link.Close(); err != nil {
		s.warn(fmt.Errorf("leaving the room: %w", err))
	}
}

// hide leaves the match when a browser is about to stop this machine's frames, so that the others need not wait to find that out.
func (s *Session) hide() {
	if s.match == nil || !s.me.playing() || s.busy {
		return
	}
	// Leaving may run Final systems, and one of those may call Close.
	s.busy = true
	defer func() { s.busy = false }()
	for _, who := range s.match.members {
		if who != s.me && who.active() {
			s.announceLeave()
			s.dropMatch()
			s.away = true
			return
		}
	}
}

func (s *Session) warn(err error) { s.engine.Runtime.Assets().Warn(err) }
