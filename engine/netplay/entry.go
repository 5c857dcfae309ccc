package netplay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// helloPatience is how long a hello waits for its answers before it is said again.
	helloPatience = 2 * time.Second
	// foundPatience is how long a newcomer waits for those who were in the room before it to come back, rather than start a match of its own.
	foundPatience = 10 * time.Second
	// maxBacklog is the most bytes of announcements that are kept while a welcome is on its way.
	maxBacklog = 4 << 20
	// foundingEpochs is how many epochs apart the foundings of two machines start.
	foundingEpochs = 1 << 15
	// rankInMatch is the rank of a machine that is in a match. See [Session.rank].
	rankInMatch = maxTick
)

// entry is a machine's way into a match. It announces a hello, and everyone in the room
// answers. If one of them sends a welcome, it enters their match. If there is no
// match, the machine with the best claim founds one.
type entry struct {
	nonce  uint64
	saidAt time.Duration
	// heard means that the hello has come back from the room, and so has its place in the order.
	heard   bool
	heardAt time.Duration
	// awaiting holds the peers that have not answered.
	awaiting []PeerID
	// outranked means that someone else has a match, or a better claim to found one.
	outranked bool
	// backlog holds the ordered events since the hello, which a welcome does not cover.
	backlog      []Event
	backlogBytes int
	// echoing means that the answers are overdue and an echo has been announced, and echoed that it has come back.
	echoing, echoed bool
	// founding means that this machine has announced a match, and forestalled that another was announced first.
	founding, forestalled bool
}

// lineage is what a machine remembers of the last match whose world it holds.
type lineage struct {
	token      uint64 // 0 if there was none
	maxPlayers int
}

// rank is this machine's claim to found a match: 0 with a world of its own, more
// the later its world from an earlier match is, and the most if it is in a match.
func (s *Session) rank() uint64 {
	switch {
	case s.match != nil:
		return rankInMatch
	case s.lineage.token == 0:
		return 0
	}
	return s.engine.Ticks() + 1
}

// hello is a machine's request to enter.
type hello struct {
	version, nonce uint64
	name           string
	identity       identity
}

func (s *Session) sayHello() {
	s.entry = entry{nonce: s.newNonce(), saidAt: s.now}
	w := s.begin(kindHello)
	w.number(ProtocolVersion)
	w.number(s.entry.nonce)
	w.text(plainText(s.options.Name, MaxNameLength))
	w.identity(s.identity)
	s.announce(w)
}

func (r *reader) hello() hello {
	h := hello{version: r.tick(), nonce: r.tick()}
	if h.version == ProtocolVersion {
		h.name = r.text(MaxNameLength)
		h.identity = r.identity()
	}
	return h
}

// waitOutside handles an ordered event while this machine is in no match. R is just past the event's kind.
func (s *Session) waitOutside(event Event, k kind, r *reader) {
	e := &s.entry
	if e.heard {
		e.backlog = append(e.backlog, event)
		e.backlogBytes += 64 + len(event.Data)
	}
	if event.Kind == PeerLeft {
		e.awaiting = slices.DeleteFunc(e.awaiting, func(peer PeerID) bool { return peer == event.Peer })
	}
	if k == kindEcho && event.Peer == s.self && r.tick() == e.nonce {
		e.echoed = true
	}
	if k == kindHello {
		switch h := r.hello(); {
		case r.bad:
		case event.Peer != s.self:
			if s.mayAnswer(event.Peer, h.nonce) {
				s.sendStanding(event.Peer, h.nonce)
			}
		case h.nonce == e.nonce:
			e.heard = true
			e.heardAt = s.now
			e.awaiting = nil
			for _, n := range s.neighbours {
				e.awaiting = append(e.awaiting, n.peer)
			}
			s.serverTrip = s.now - e.saidAt
		}
	}
	if e.backlogBytes > maxBacklog {
		s.sayHello()
	}
}

// tryEntering founds a match if nobody else has one or a better claim, and otherwise asks again when that is due.
func (s *Session) tryEntering() {
	e := &s.entry
	if !e.heard || e.founding {
		return
	}
	overdue := s.now-e.heardAt > helloPatience
	mayFound := !e.outranked && (s.lineage.token != 0 || s.now >= s.foundAfter)
	switch {
	case mayFound && (len(e.awaiting) == 0 || e.echoed):
		s.announceFound()
	case !overdue:
	case !mayFound && (e.outranked || len(e.awaiting) == 0):
		s.sayHello()
	case s.lineage.token != 0 && !e.echoing:
		// A newcomer waits for a silent peer, which may be the room's maker with a hidden tab. One who has the
		// match's world goes on without it, once the echo has shown that the silence is not its own link's.
		e.echoing = true
		w := s.begin(kindEcho)
		w.number(e.nonce)
		s.announce(w)
	}
}

// sendStanding answers a hello with this machine's rank.
func (s *Session) sendStanding(to PeerID, nonce uint64) {
	w := s.begin(kindStanding)
	w.number(nonce)
	w.number(s.rank())
	s.send(to, w)
}

func (s *Session) readStanding(from PeerID, r *reader) {
	e := &s.entry
	nonce, rank := r.tick(), r.tick()
	i := slices.Index(e.awaiting, from)
	if r.bad || s.match != nil || nonce != e.nonce || i < 0 {
		return
	}
	e.awaiting = slices.Delete(e.awaiting, i, i+1)
	e.outranked = e.outranked || rank > s.rank() || rank == s.rank() && from < s.self
}

func (s *Session) announceFound() {
	s.entry.founding = true
	token := s.lineage.token
	for token == 0 {
		token = rand.Uint64()
	}
	w := s.begin(kindFound)
	w.fixed(token, 64)
	w.number(s.engine.Ticks())
	s.announce(w)
}

// readFound handles the founding of a match. A machine that was in an earlier one with that token follows
// it, unless its own world is later, in which case it founds the match again from that.
func (s *Session) readFound(founder PeerID, r *reader) {
	token, tick := r.fixed(64), r.tick()
	e := &s.entry
	sameMatch := token == s.lineage.token || s.match != nil && token == s.match.token
	switch {
	case r.bad || token == 0 || s.match != nil && (!sameMatch || founder == s.self):
	case founder == s.self && e.founding && !e.forestalled:
		s.found(token)
	case founder != s.self && e.founding:
		// This machine's own announcement follows, and the other founder will heed it only if it has their token.
		e.forestalled = e.forestalled || !sameMatch
	default:
		s.dropMatch()
		if founder != s.self && token == s.lineage.token && s.engine.Ticks() > tick {
			s.announceFound()
		} else {
			s.sayHello()
		}
	}
}

// found starts a match from the world as it is.
func (s *Session) found(token uint64) {
	m := &match{token: token, identity: s.identity, maxPlayers: s.options.MaxPlayers, wait: s.options.Wait, settled: s.engine.Ticks()}
	if s.lineage.token != 0 {
		m.maxPlayers = s.lineage.maxPlayers
		m.wait = 0
		m.used = s.engine.Players()
	}
	// Each founding counts from an epoch of its own, whose low bits are far from those in the datagrams of the last.
	m.epoch = uint64(s.self)*foundingEpochs + (s.lastEpoch+epochRange/2)%foundingEpochs
	s.enterMatch(m, m.add(s.self, plainText(s.options.Name, MaxNameLength)), m.settled)
	s.startTicking()
}

// admitHello makes the sender of a hello a member, unless it cannot play in this match.
func (s *Session) admitHello(peer PeerID, r *reader) {
	h := r.hello()
	if r.bad || peer == s.self {
		return
	}
	objection := s.match.identity.objection(h.identity)
	if h.version != ProtocolVersion {
		objection = fmt.Sprintf("their engine speaks version %d, and this one version %d", ProtocolVersion, h.version)
	}
	// A machine that is still a player has to wait until the match has gone on without it.
	old := s.match.member(peer)
	mustWait := old != nil && old.playing() || old == nil && len(s.match.members) == maxMembers
	if objection == "" && !mustWait {
		// Every member does this alike, whether it answers or not.
		s.meet(s.match.add(peer, h.name))
	}
	switch {
	case !s.mayAnswer(peer, h.nonce):
	case objection != "":
		s.refuse(peer, h.nonce, objection)
	case !mustWait && s.rollback != nil && (s.me.active() || s.match.senior() == nil):
		s.sendWelcome(peer, h.nonce)
	default:
		s.sendStanding(peer, h.nonce)
	}
}

// sendWelcome sends the match as it is at a newcomer's hello, and the inputs since the last final tick.
func (s *Session) sendWelcome(to PeerID, nonce uint64) {
	w := s.begin(kindWelcome)
	w.number(nonce)
	w.match(s.match)
	first := s.rollback.Final()
	w.number(first)
	// The inputs of those who have left come first, under peer 0, as only the welcome has them.
	s.writeRun(w, 0, first, max(first, s.match.settled+1), fromIdle, MaxMessage-maxMembers)
	for _, who := range s.match.members {
		if who.playing() {
			s.writeRun(w, who.peer, max(first, who.from), who.next, fromIdle, MaxMessage-maxMembers)
		}
	}
	if len(w.bytes) > MaxMessage {
		// The match holds too many ended tenures for now. The newcomer asks again.
		s.sendStanding(to, nonce)
		return
	}
	s.send(to, w)
}

func (s *Session) readWelcome(from PeerID, r *reader) {
	if s.match != nil || !s.entry.heard || s.entry.founding || r.tick() != s.entry.nonce {
		return
	}
	m := r.match()
	first := r.tick()
	me := m.member(s.self)
	if r.bad || me == nil || me.playing() || from == s.self || m.member(from) == nil {
		return
	}
	backlog := s.entry.backlog
	s.enterMatch(m, me, first)
	s.readRun(r, 0, first, first, fromIdle)
	for _, who := range m.members {
		if who.playing() {
			start := max(first, who.from)
			who.next = s.readRun(r, who.peer, start, start, fromIdle)
			who.confirmed = start - 1
		}
	}
	s.fetchWorld(from, s.resumeTick(first))
	for _, event := range backlog {
		if s.match == m {
			s.applyToMatch(event)
		}
	}
}

// resumeTick returns the earliest tick of a world that this machine should ask for. It is
// later than the match's final tick if this machine, before it dropped out, had already made that one final.
func (s *Session) resumeTick(final uint64) uint64 {
	if own := s.engine.Ticks(); s.lineage.token == s.match.token && own > final && own <= s.match.complete() {
		return own
	}
	return final
}

// enterMatch takes m as this machine's match, with inputs from the tick first on.
func (s *Session) enterMatch(m *match, me *member, first uint64) {
	s.match = m
	s.me = me
	s.entry = entry{}
	s.ledger.reset(first)
	for _, who := range m.members {
		s.meet(who)
	}
}

// dropMatch forgets the match, and leaves the world at its last final tick.
func (s *Session) dropMatch() {
	if s.rollback != nil {
		s.settle()
		s.rollback.Close()
		s.rollback = nil
	}
	if s.match != nil {
		s.lastEpoch = s.match.epoch
		s.foundAfter = s.now + foundPatience
	}
	s.match = nil
	s.me = nil
	s.entry = entry{}
	s.seating = seating{}
	s.download = download{}
	s.stalled = false
}

// startOver leaves the match and asks to enter it again, for a machine that can no longer follow it.
func (s *Session) startOver() {
	s.announceLeave()
	s.dropMatch()
	s.sayHello()
}
