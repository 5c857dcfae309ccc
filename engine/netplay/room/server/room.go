package server

import (
	"slices"
	"sync"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// room is a group of members who can send to each other. Every frame is queued
// for all of its recipients under mu, which gives them all the same order.
type room struct {
	server *Server
	code   wire.Code
	size   int

	mu      sync.Mutex
	members []*member // in ascending order
	seats   []*seat   // in the order in which they first entered
	owner   *member   // nil while the room is empty
	lastID  netplay.PeerID
	locked  bool
	expiry  *time.Timer // runs while the room is empty
}

// member is a connection that has entered a room.
type member struct {
	wire.Member
	room       *room
	connection *connection
	seat       *seat
}

// present reports whether the member is still in its room, whose mu must be held.
func (m *member) present() bool {
	return m.seat.member == m
}

// enter gives a connection the next number, and tells it and the others of each other.
func (r *room) enter(c *connection, s *seat, hello wire.Hello) *member {
	r.stopExpiry()
	r.lastID++
	m := &member{Member: wire.Member{ID: r.lastID, RelayOnly: hello.RelayOnly}, room: r, connection: c, seat: s}
	s.member = m
	s.lastID = m.ID
	r.chooseOwner()

	welcome := wire.Welcome{Self: m.ID, Ticket: s.ticket, STUNPort: r.server.options.STUNPort, Locked: r.locked, Owner: r.owner == m}
	for _, other := range r.members {
		welcome.Others = append(welcome.Others, other.Member)
	}
	c.send(welcome.Frame())
	r.broadcast(wire.Frame{Kind: wire.KindJoined, Peer: m.ID, Data: wire.Flag(m.RelayOnly)})
	r.members = append(r.members, m)
	r.server.counters.members.Add(1)
	r.server.counters.entries.Add(1)
	return m
}

// exit takes a present member out and tells the others. Its seat stays.
func (r *room) exit(m *member) {
	m.seat.member = nil
	m.seat.awaySince = time.Now()
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.server.counters.members.Add(-1)
	r.chooseOwner()
	r.broadcast(wire.Frame{Kind: wire.KindLeft, Peer: m.ID})
	if len(r.members) == 0 {
		lastID := r.lastID
		r.expiry = time.AfterFunc(r.server.options.Limits.EmptyRoomLife, func() { r.expire(lastID) })
	}
}

// chooseOwner makes the member with the oldest seat the owner, and tells those in members whom that concerns.
// It goes by seats, so that nobody can take a room over by making its owner lose the connection.
func (r *room) chooseOwner() {
	previous := r.owner
	r.owner = nil
	if index := slices.IndexFunc(r.seats, func(s *seat) bool { return s.member != nil }); index >= 0 {
		r.owner = r.seats[index].member
	}
	for _, m := range r.members {
		if (m == previous) != (m == r.owner) {
			m.connection.send(wire.Frame{Kind: wire.KindOwner, Data: wire.Flag(m == r.owner)})
		}
	}
}

// drop takes out a member whose connection has ended, if it is still there.
func (r *room) drop(m *member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.present() {
		r.exit(m)
	}
}

// expire deletes the room, unless somebody has entered since the member of the given number.
func (r *room) expire(lastID netplay.PeerID) {
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lastID == lastID {
		delete(r.server.rooms, r.code)
	}
}

func (r *room) stopExpiry() {
	if r.expiry != nil {
		r.expiry.Stop()
	}
}

// close empties the room without a word, as the server is about to end every connection.
func (r *room) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopExpiry()
	for _, m := range r.members {
		m.seat.member = nil
	}
	r.server.counters.members.Add(-int64(len(r.members)))
	r.members = nil
}

// handle acts on a member's frame, and returns how many members it went to.
func (r *room) handle(from *member, frame wire.Frame) (recipients int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !from.present() {
		return 0, nil
	}
	isOwner := from == r.owner
	switch frame.Kind {
	case wire.KindHeartbeat:
	case wire.KindDatagram, wire.KindMessage, wire.KindSignal:
		recipients = r.forward(from, frame)
	case wire.KindAnnouncement:
		frame.Peer = from.ID
		recipients = r.broadcast(frame)
	case wire.KindLock:
		if isOwner {
			r.locked = frame.Flag()
			recipients = r.broadcast(wire.Frame{Kind: wire.KindLock, Data: wire.Flag(r.locked)})
		}
	case wire.KindRemove:
		if isOwner {
			r.remove(frame.Peer)
		}
	case wire.KindLeft:
		r.exit(from)
		r.forget(from.seat)
		from.connection.end(wire.ReasonLeft)
	default:
		return 0, wire.ErrMalformed
	}
	r.server.counters.relayedFrames.Add(int64(recipients))
	r.server.counters.relayedBytes.Add(int64(recipients * len(frame.Data)))
	return recipients, nil
}

// forward passes a frame to the member that it names, under the number of its true sender.
func (r *room) forward(from *member, frame wire.Frame) (recipients int) {
	index := slices.IndexFunc(r.members, func(m *member) bool { return m.ID == frame.Peer })
	if index < 0 {
		return 0
	}
	to := r.members[index]
	if frame.Kind == wire.KindSignal && (from.RelayOnly || to.RelayOnly) {
		return 0
	}
	frame.Peer = from.ID
	to.connection.send(frame)
	return 1
}

func (r *room) broadcast(frame wire.Frame) (recipients int) {
	for _, m := range r.members {
		m.connection.send(frame)
	}
	return len(r.members)
}

// remove puts a member out and voids its ticket, also if it is away just now.
// Only those who first entered after the owner can be removed.
func (r *room) remove(id netplay.PeerID) {
	index := slices.IndexFunc(r.seats, func(s *seat) bool { return s.lastID == id })
	if index <= slices.Index(r.seats, r.owner.seat) {
		return
	}
	r.seats[index].removed = true
	if m := r.seats[index].member; m != nil {
		r.exit(m)
		m.connection.end(wire.ReasonRemoved)
	}
}
