package netplaytest

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/sortie/sortie/engine/netplay"
)

// parcel is an event on its way.
type parcel struct {
	due   time.Duration
	event netplay.Event
	// connection is the one that it travels on, and to the peer that a message is for.
	connection *connection
	to         netplay.PeerID
}

// queue holds parcels in the order in which they are due.
type queue []parcel

func (q *queue) push(p parcel) {
	at := len(*q)
	for at > 0 && (*q)[at-1].due > p.due {
		at--
	}
	*q = slices.Insert(*q, at, p)
}

func (q *queue) pop(now time.Duration) (parcel, bool) {
	if len(*q) == 0 || (*q)[0].due > now {
		return parcel{}, false
	}
	first := (*q)[0]
	*q = (*q)[1:]
	return first, true
}

// connection is one stay of a machine in the room.
type connection struct {
	link *link
	peer netplay.PeerID
	// lastUp and lastDown are when the latest reliable message in each direction is due, which no later one may be before.
	lastUp, lastDown time.Duration
	// open means that the machine has been told that it is in the room.
	open bool
}

// link is a machine's [netplay.Link].
type link struct {
	machine *Machine
	// current is nil once the link has closed.
	current  *connection
	inbox    queue
	cutUntil time.Duration
}

func (l *link) connect(after time.Duration) {
	l.current = &connection{link: l, lastUp: l.machine.network.now + after}
	l.upload(netplay.Event{Kind: netplay.Connected}, 0)
}

func (l *link) disconnect() {
	l.hangUp()
	l.inbox = queue{{event: netplay.Event{Kind: netplay.Disconnected}}}
}

func (l *link) hangUp() {
	if l.current != nil {
		l.upload(netplay.Event{Kind: netplay.Closed}, 0)
		l.current = nil
	}
}

// upload sends the server a reliable event.
func (l *link) upload(event netplay.Event, to netplay.PeerID) {
	n, c := l.machine.network, l.current
	c.lastUp = max(c.lastUp, max(n.now, l.cutUntil)+n.reliableDelay())
	n.server.inbox.push(parcel{due: c.lastUp, event: event, connection: c, to: to})
}

// accepts reports whether the link is up, and panics for a message that no real link would carry.
func (l *link) accepts(message []byte, limit int) bool {
	if len(message) > limit {
		panic(fmt.Sprintf("netplaytest: a message of %d bytes is over the limit of %d; split it", len(message), limit))
	}
	return l.current != nil && l.current.open
}

func (l *link) SendDatagram(to netplay.PeerID, message []byte) {
	n := l.machine.network
	receiver := n.server.member(to)
	if !l.accepts(message, netplay.MaxDatagram) || receiver == nil || n.now < max(l.cutUntil, receiver.link.cutUntil) {
		return
	}
	event := netplay.Event{Kind: netplay.Datagram, Peer: l.current.peer, Data: bytes.Clone(message)}
	for again := true; again; again = n.chance(min(n.Duplicates, 0.5)) {
		due := n.now + n.delay(0.5)
		if n.chance(n.Reordering) {
			due += time.Duration(n.random.Int64N(int64(100 * time.Millisecond)))
		}
		if !n.chance(n.Loss) {
			receiver.link.inbox.push(parcel{due: due, event: event, connection: receiver})
		}
	}
}

func (l *link) Send(to netplay.PeerID, message []byte) {
	if l.accepts(message, netplay.MaxMessage) {
		l.upload(netplay.Event{Kind: netplay.Message, Data: bytes.Clone(message)}, to)
	}
}

func (l *link) Announce(message []byte) {
	if l.accepts(message, netplay.MaxMessage) {
		l.upload(netplay.Event{Kind: netplay.Announcement, Data: bytes.Clone(message)}, 0)
	}
}

func (l *link) Receive() (netplay.Event, bool) {
	for {
		p, ok := l.inbox.pop(l.machine.network.now)
		switch {
		case !ok:
			return netplay.Event{}, false
		case p.event.Kind == netplay.Disconnected:
			return p.event, true
		case p.connection != l.current:
		case p.event.Kind == netplay.Connected || l.current.open:
			l.current.open = true
			return p.event, true
		}
	}
}

func (l *link) Route(netplay.PeerID) netplay.Route { return netplay.Direct }

func (l *link) Close() error {
	l.hangUp()
	return nil
}

// Now returns the time by the machine's own clock.
func (l *link) Now() time.Time { return time.Unix(0, 0).Add(l.machine.clock) }
