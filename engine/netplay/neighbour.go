package netplay

import (
	"slices"
	"time"
)

const (
	// helloBurst is how many of a machine's hellos are answered at once. After those, one is in each helloInterval.
	helloBurst    = 16
	helloInterval = 500 * time.Millisecond
)

// neighbour is another machine in the room, whether it is in the match or not. It holds the limits
// on what that machine can ask of this one, so that leaving the match and entering again does not reset them.
type neighbour struct {
	peer PeerID
	// answeredUntil is the time up to which its allowance of answers has been spent.
	answeredUntil time.Duration
	// unanswered is the nonce of its latest hello, if that was over the allowance, or 0.
	unanswered uint64
	// nextUpload is the earliest time at which a world is saved for it again.
	nextUpload time.Duration
}

// neighbour returns the machine with that peer, or nil if it is not in the room.
func (s *Session) neighbour(peer PeerID) *neighbour {
	for i := range s.neighbours {
		if s.neighbours[i].peer == peer {
			return &s.neighbours[i]
		}
	}
	return nil
}

func (s *Session) forgetNeighbour(peer PeerID) {
	s.neighbours = slices.DeleteFunc(s.neighbours, func(n neighbour) bool { return n.peer == peer })
}

// mayAnswer reports whether a hello is within its sender's allowance. If not, answerLate deals with it.
func (s *Session) mayAnswer(peer PeerID, nonce uint64) bool {
	n := s.neighbour(peer)
	if n == nil {
		return false
	}
	if n.answeredUntil-s.now >= helloBurst*helloInterval {
		n.unanswered = nonce
		return false
	}
	n.answeredUntil = max(n.answeredUntil, s.now) + helloInterval
	n.unanswered = 0
	return true
}

// answerLate answers the last hello of each machine that said too many, once it may, so that
// the machine does not wait for ever. If there is a match, it then says hello again.
func (s *Session) answerLate() {
	for _, n := range s.neighbours {
		if n.unanswered != 0 && s.mayAnswer(n.peer, n.unanswered) {
			s.sendStanding(n.peer, n.unanswered)
		}
	}
}
