package room

import (
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// The first byte of a message on a channel says what it is.
const (
	directDatagram = 1 // the game's message follows
	directProbe    = 2
	directEcho     = 3 // the answer to a probe
)

const (
	maxDirectMessage = 1 + netplay.MaxDatagram
	// maxDirectRate is the most messages a second that are taken from a peer, so that one cannot crowd out the others.
	maxDirectRate = 1000
	// maxUnsent is the most bytes that may wait in a channel. A datagram that waited longer would be useless.
	maxUnsent = 32 << 10
	// maxCandidates is the most addresses that are tried for a peer in one attempt.
	maxCandidates = 12
)

// Both ends make the data channel under the same number, which saves a round trip.
const (
	dataChannelLabel = "game"
	dataChannelID    = 0
)

// peerConnection is the part of WebRTC that a channel uses, with its data channel. It is pion's on the
// desktop, and the browser's own on the web. Descriptions and candidates are in the text of SDP.
type peerConnection interface {
	CreateOffer() (sdp string, err error)
	CreateAnswer() (sdp string, err error)
	SetLocalDescription(sdpType, sdp string) error
	SetRemoteDescription(sdpType, sdp string) error
	AddCandidate(candidate string) error
	// BufferedAmount returns how many bytes wait to be sent.
	BufferedAmount() uint64
	Send(message []byte) error
	Close()
}

// channel is one attempt at a WebRTC connection, with one data channel that neither orders nor resends.
type channel struct {
	path       *directPath
	attempt    uint16
	connection peerConnection
	incoming   *rate.Limiter
	created    time.Time

	open     atomic.Bool
	lastEcho atomic.Int64 // as the time since created, or 0

	// The rest belongs to the path's goroutine.
	hasRemote  bool // whether the peer's description is set
	candidates int  // of the peer
}

func newChannel(p *directPath, attempt uint16) (*channel, error) {
	ch := &channel{
		path:     p,
		attempt:  attempt,
		incoming: rate.NewLimiter(maxDirectRate, maxDirectRate),
		created:  time.Now(),
	}
	var err error
	ch.connection, err = newPeerConnection(ch, p.connection.stunURL, p.connection.scope)
	if err != nil {
		return nil, err
	}
	return ch, nil
}

func (ch *channel) opened() {
	ch.open.Store(true)
	ch.probe()
}

func (ch *channel) close() {
	ch.open.Store(false)
	ch.connection.Close()
}

func (ch *channel) offer() error {
	offer, err := ch.connection.CreateOffer()
	if err != nil {
		return err
	}
	return ch.sendDescription(wire.Offer, sdpOffer, offer)
}

func (ch *channel) answer(offer wire.Description) error {
	if err := ch.setRemote(sdpOffer, offer); err != nil {
		return err
	}
	answer, err := ch.connection.CreateAnswer()
	if err != nil {
		return err
	}
	return ch.sendDescription(wire.Answer, sdpAnswer, answer)
}

func (ch *channel) acceptAnswer(answer wire.Description) {
	if !ch.hasRemote {
		_ = ch.setRemote(sdpAnswer, answer) // If it fails, the channel never works, and is replaced.
	}
}

func (ch *channel) setRemote(sdpType string, description wire.Description) error {
	ch.hasRemote = true
	return ch.connection.SetRemoteDescription(sdpType, buildSDP(sdpType, description))
}

// sendDescription tells the peer of this end, and then starts to gather candidates, which so follow it.
func (ch *channel) sendDescription(kind wire.SignalKind, sdpType, local string) error {
	description, err := describe(local)
	if err != nil {
		return err
	}
	ch.path.sendSignal(wire.Signal{Kind: kind, Attempt: ch.attempt, Description: description})
	return ch.connection.SetLocalDescription(sdpType, local)
}

// sendCandidate tells the peer of an address. The .local names behind which
// browsers hide theirs are left out, as the peer could resolve them only by multicast.
func (ch *channel) sendCandidate(candidate string) {
	address, ok := candidateAddress(candidate)
	if ok && ch.path.connection.scope.mayContact(address) {
		ch.path.sendSignal(wire.Signal{Kind: wire.Candidate, Attempt: ch.attempt, Address: address})
	}
}

func (ch *channel) addCandidate(address netip.AddrPort) {
	if !ch.hasRemote || ch.candidates >= maxCandidates || !ch.path.connection.scope.mayContact(address) {
		return
	}
	ch.candidates++
	_ = ch.connection.AddCandidate(buildCandidate(ch.candidates, address)) // Another may still work.
}

// send reports whether the message was handed to the network.
func (ch *channel) send(message []byte) bool {
	return ch.open.Load() && ch.connection.BufferedAmount() <= maxUnsent && ch.connection.Send(message) == nil
}

func (ch *channel) probe() {
	if ch != nil {
		ch.send([]byte{directProbe})
	}
}

func (ch *channel) receive(message []byte) {
	if len(message) == 0 || len(message) > maxDirectMessage || !ch.incoming.Allow() {
		return
	}
	switch message[0] {
	case directDatagram:
		ch.path.connection.receiveDirect(ch.path.peer, message[1:])
	case directProbe:
		ch.send([]byte{directEcho})
	case directEcho:
		ch.lastEcho.Store(int64(time.Since(ch.created)))
	}
}

// answeredWithin reports whether a probe was answered so lately. It is false for nil.
func (ch *channel) answeredWithin(limit time.Duration) bool {
	if ch == nil {
		return false
	}
	lastEcho := time.Duration(ch.lastEcho.Load())
	return lastEcho != 0 && time.Since(ch.created)-lastEcho < limit
}
