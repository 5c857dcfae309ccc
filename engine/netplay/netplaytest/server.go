package netplaytest

import (
	"slices"
	"time"

	"github.com/sortie/sortie/engine/netplay"
)

// server is the room. It handles what reaches it in one order, which all members then see.
type server struct {
	network  *Network
	inbox    queue
	members  []*connection
	lastPeer netplay.PeerID
}

func (s *server) member(peer netplay.PeerID) *connection {
	for _, c := range s.members {
		if c.peer == peer {
			return c
		}
	}
	return nil
}

// work handles all that has arrived by now.
func (s *server) work() {
	for {
		p, ok := s.inbox.pop(s.network.now)
		if !ok {
			return
		}
		p.event.Peer = p.connection.peer
		switch p.event.Kind {
		case netplay.Connected:
			s.admit(p.connection, p.due)
		case netplay.Closed:
			s.members = slices.DeleteFunc(s.members, func(c *connection) bool { return c == p.connection })
			s.tellAll(netplay.Event{Kind: netplay.PeerLeft, Peer: p.connection.peer}, p.due)
		case netplay.Announcement:
			s.tellAll(p.event, p.due)
		default:
			if to := s.member(p.to); to != nil {
				s.tell(to, p.event, p.due)
			}
		}
	}
}

func (s *server) admit(newcomer *connection, at time.Duration) {
	s.lastPeer++
	newcomer.peer = s.lastPeer
	s.tell(newcomer, netplay.Event{Kind: netplay.Connected, Peer: newcomer.peer}, at)
	for _, c := range s.members {
		joined := netplay.Event{Kind: netplay.PeerJoined, Peer: c.peer}
		newcomer.link.inbox.push(parcel{due: newcomer.lastDown, event: joined, connection: newcomer})
	}
	s.tellAll(netplay.Event{Kind: netplay.PeerJoined, Peer: newcomer.peer}, at)
	s.members = append(s.members, newcomer)
}

func (s *server) tellAll(event netplay.Event, at time.Duration) {
	for _, c := range s.members {
		s.tell(c, event, at)
	}
}

func (s *server) tell(to *connection, event netplay.Event, at time.Duration) {
	to.lastDown = max(to.lastDown, max(at, to.link.cutUntil)+s.network.reliableDelay())
	to.link.inbox.push(parcel{due: to.lastDown, event: event, connection: to})
}
