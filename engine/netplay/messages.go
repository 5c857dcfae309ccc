package netplay

import (
	"bytes"
	"fmt"
	"slices"
)

// ProtocolVersion is the version of the messages between sessions. A machine with another is refused.
const ProtocolVersion = 1

// kind is the first byte of every message but a datagram. The first two kinds,
// and the version and nonce that start a hello, are the same in every version.
type kind uint8

const (
	// Announcements.
	kindHello kind = iota + 1 // a machine asks to enter the match
	// kindRefusal is a message, and not an announcement: it says why a machine cannot play.
	kindRefusal
	kindEcho   // a machine checks that it has received all that the room has sent it
	kindFound  // a machine starts a match from its own world
	kindWant   // a member says which of its seats would like to play
	kindAdmit  // a member's seats become players from a tick on
	kindEvict  // the match goes on without a silent member
	kindAnswer // a player says up to which tick it holds a departing member's inputs
	kindLeave  // a member leaves, with its last inputs

	// Messages to one peer.
	kindWelcome  // the match and its recent inputs, in answer to a hello
	kindStanding // any other answer to a hello
	kindDatagram // a datagram, sent reliably because others are not getting through
	kindFetch    // a request for the world
	kindChunk    // a part of the world
	kindReceipt  // how much of the world has arrived
)

// maxReasonLength is the most characters in a refusal.
const maxReasonLength = 1000

// begin starts a message in the session's one writer.
func (s *Session) begin(k kind) *writer {
	s.writer.reset()
	s.writer.fixed(uint64(k), 8)
	return &s.writer
}

func (s *Session) announce(w *writer) {
	s.stats.SentBytes += int64(len(w.bytes))
	s.link.Announce(w.bytes)
}

func (s *Session) send(to PeerID, w *writer) {
	s.stats.SentBytes += int64(len(w.bytes))
	s.link.Send(to, w.bytes)
}

// maxEventsPerFrame keeps frames coming when events arrive as fast as they are handled.
const maxEventsPerFrame = 1 << 14

// receiveAll handles the events that the link has waiting.
func (s *Session) receiveAll() {
	for handled := 0; handled < maxEventsPerFrame && !s.ended; handled++ {
		event, ok := s.link.Receive()
		if !ok {
			return
		}
		s.stats.ReceivedBytes += int64(len(event.Data))
		s.handle(event)
	}
}

func (s *Session) handle(event Event) {
	switch event.Kind {
	case Connected:
		s.dropMatch()
		if s.nonces == 0 && event.Peer > 1 {
			// The room has had someone else, who may only be reconnecting.
			s.foundAfter = s.now + foundPatience
		}
		s.self = event.Peer
		s.neighbours = s.neighbours[:0]
		s.sayHello()
	case Disconnected:
		s.dropMatch()
		s.self = 0
	case Closed:
		s.loseRoom(event.Err)
	case PeerJoined:
		s.neighbours = append(s.neighbours, neighbour{peer: event.Peer})
	case PeerLeft:
		s.forgetNeighbour(event.Peer)
		s.handleOrdered(event)
	case Announcement:
		s.handleOrdered(event)
	case Message:
		s.handleMessage(event.Peer, &reader{bytes: event.Data})
	case Datagram:
		s.readDatagram(event.Peer, &reader{bytes: event.Data})
	}
}

// handleOrdered handles an event that every member of the room receives in the same order.
func (s *Session) handleOrdered(event Event) {
	r := &reader{bytes: event.Data}
	k := kind(r.fixed(8))
	switch {
	case k == kindFound:
		s.readFound(event.Peer, r)
	case s.match != nil:
		s.applyToMatch(event)
	default:
		event.Data = bytes.Clone(event.Data)
		s.waitOutside(event, k, r)
	}
}

// applyToMatch brings the match up to date with an ordered event.
func (s *Session) applyToMatch(event Event) {
	r := &reader{bytes: event.Data}
	k := kind(r.fixed(8))
	sender := s.match.member(event.Peer)
	switch {
	case k == kindHello:
		s.admitHello(event.Peer, r)
	case sender == nil:
	case event.Kind == PeerLeft:
		s.depart(sender)
	case sender.departure != nil:
		// The match has gone on without it.
	case k == kindEcho && sender == s.me:
		s.readEcho(r)
	case k == kindWant:
		s.readWant(sender, r)
	case k == kindAdmit:
		s.readAdmit(sender, r)
	case k == kindEvict:
		s.readEvict(sender, r)
	case k == kindAnswer:
		s.readAnswer(sender, r)
	case k == kindLeave:
		s.readLeave(sender, r)
	}
	s.finishDepartures()
}

func (s *Session) handleMessage(from PeerID, r *reader) {
	switch kind(r.fixed(8)) {
	case kindRefusal:
		s.readRefusal(from, r)
	case kindWelcome:
		s.readWelcome(from, r)
	case kindStanding:
		s.readStanding(from, r)
	case kindDatagram:
		s.readDatagram(from, r)
	case kindFetch:
		s.readFetch(from, r)
	case kindChunk:
		s.readChunk(from, r)
	case kindReceipt:
		s.readReceipt(from, r)
	}
}

// refuse tells a peer why its request with that nonce, a hello or a fetch, cannot be met.
func (s *Session) refuse(peer PeerID, nonce uint64, reason string) {
	w := s.begin(kindRefusal)
	w.number(nonce)
	w.text(plainText(reason, maxReasonLength))
	s.send(peer, w)
}

func (s *Session) readRefusal(from PeerID, r *reader) {
	nonce, reason := r.tick(), r.text(maxReasonLength)
	switch {
	case r.bad:
	case s.download.donor == from && s.download.nonce == nonce:
		s.end(fmt.Errorf("%w: %s", ErrWorld, reason))
	case s.match == nil && s.entry.nonce == nonce && slices.Contains(s.entry.awaiting, from):
		s.end(fmt.Errorf("%w: %s", ErrRefused, reason))
	}
}

// newNonce returns a number by which the answer to a request can be told from those to earlier ones.
func (s *Session) newNonce() uint64 {
	s.nonces++
	return s.nonces
}
