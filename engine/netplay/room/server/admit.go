package server

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// seat is a machine's right to come back into a room. It outlasts the machine's connection.
type seat struct {
	ticket    wire.Ticket
	returns   *rate.Limiter
	lastID    netplay.PeerID // under which it last entered
	member    *member        // nil while it is away
	awaySince time.Time
	removed   bool // by the room's owner
}

// admit puts a connection into a room, which it makes if asked to. It returns nil and the reason if it refuses.
func (s *Server) admit(c *connection, code wire.Code, hello wire.Hello) (*member, wire.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, wire.ReasonClosed
	}
	r := s.rooms[code]
	if r != nil {
		if m, refusal, known := r.readmit(c, hello); known {
			return m, refusal
		}
	}
	// Right codes are limited like wrong ones: otherwise the answer would still tell them apart.
	if !c.source.tries.Allow() {
		return nil, wire.ReasonTooManyTries
	}
	if hello.NewRoomSize > 0 {
		if r != nil || !s.mayMakeRoom(code) {
			return nil, wire.ReasonBusy
		}
		r = &room{server: s, code: code, size: hello.NewRoomSize}
		s.rooms[code] = r
		s.counters.roomsMade.Add(1)
	}
	if r == nil {
		return nil, wire.ReasonNoRoom
	}
	return r.admit(c, hello)
}

func (s *Server) mayMakeRoom(code wire.Code) bool {
	if s.draining || len(s.rooms) >= s.options.Limits.Rooms {
		return false
	}
	return s.options.OnlyRoom == "" || s.options.OnlyRoom == string(code)
}

// admit lets a newcomer in, unless the room is locked or full.
func (r *room) admit(c *connection, hello wire.Hello) (*member, wire.Reason) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.locked {
		return nil, wire.ReasonLocked
	}
	if len(r.members) >= r.size {
		return nil, wire.ReasonFull
	}
	if len(r.seats) >= 2*r.size {
		r.forgetLongestAway() // As the room is not full, somebody is away.
	}
	newcomer := &seat{returns: rate.NewLimiter(returnRate, returnBurst)}
	rand.Read(newcomer.ticket[:])
	r.seats = append(r.seats, newcomer)
	return r.enter(c, newcomer, hello), 0
}

func (r *room) forgetLongestAway() {
	var longest *seat
	for _, s := range r.seats {
		if s.member == nil && (longest == nil || s.awaySince.Before(longest.awaySince)) {
			longest = s
		}
	}
	r.forget(longest)
}

// forget voids the ticket of a seat that is away.
func (r *room) forget(away *seat) {
	r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool { return s == away })
}

// readmit lets the holder of a ticket back in, even if the room is locked or full.
// If the ticket is not one of the room's, known is false.
func (r *room) readmit(c *connection, hello wire.Hello) (m *member, refusal wire.Reason, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	index := slices.IndexFunc(r.seats, func(s *seat) bool {
		return subtle.ConstantTimeCompare(s.ticket[:], hello.Ticket[:]) == 1
	})
	if index < 0 {
		return nil, 0, false
	}
	held := r.seats[index]
	if held.removed {
		return nil, wire.ReasonRemoved, true
	}
	if !held.returns.Allow() {
		return nil, wire.ReasonTooManyTries, true
	}
	if previous := held.member; previous != nil {
		// The machine noticed that its connection was dead before the server did.
		r.exit(previous)
		previous.connection.abort()
	}
	return r.enter(c, held, hello), 0, true
}
