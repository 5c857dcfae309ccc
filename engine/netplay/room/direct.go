package room

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

const (
	// probeInterval is how often each end checks that a channel works in both directions.
	probeInterval = 200 * time.Millisecond
	// With no answer for doubtAfter, datagrams go both ways. With none for failAfter, only by the relay.
	doubtAfter = 450 * time.Millisecond
	failAfter  = 2 * time.Second

	// A channel that has not worked for firstRetry is replaced. The time doubles up to longestRetry while none works.
	firstRetry   = 10 * time.Second
	longestRetry = 160 * time.Second
)

// directPath keeps trying for a working channel to one peer. The later of the two to enter
// the room makes the offers. A nil *directPath is one that never works.
type directPath struct {
	connection *connection
	peer       netplay.PeerID
	cancel     context.CancelFunc
	signals    chan wire.Signal
	offers     *rate.Limiter // of the peer's, as each costs a certificate and some sockets

	channel atomic.Pointer[channel] // nil before the first offer
	buffer  []byte                  // for send, which only the game's goroutine calls
}

func startDirectPath(c *connection, peer netplay.PeerID) *directPath {
	ctx, cancel := context.WithCancel(c.life)
	p := &directPath{
		connection: c,
		peer:       peer,
		cancel:     cancel,
		signals:    make(chan wire.Signal, 2*maxCandidates),
		offers:     rate.NewLimiter(rate.Every(firstRetry/2), 3),
	}
	go p.run(ctx)
	return p
}

func (p *directPath) close() {
	if p != nil {
		p.cancel()
	}
}

// works reports whether a probe has lately been answered.
func (p *directPath) works() bool {
	return p != nil && p.channel.Load().answeredWithin(failAfter)
}

// send sends a datagram if the path works, and reports whether the relay can be spared.
func (p *directPath) send(message []byte) bool {
	if p == nil {
		return false
	}
	ch := p.channel.Load()
	if !ch.answeredWithin(failAfter) {
		return false
	}
	p.buffer = append(p.buffer[:0], directDatagram)
	p.buffer = append(p.buffer, message...)
	return ch.send(p.buffer) && ch.answeredWithin(doubtAfter)
}

// receiveSignal takes a signal from the peer. One that is malformed, or one too many, is dropped.
func (p *directPath) receiveSignal(data []byte) {
	signal, err := wire.ParseSignal(data)
	if p == nil || err != nil {
		return
	}
	select {
	case p.signals <- signal:
	default:
	}
}

func (p *directPath) sendSignal(signal wire.Signal) {
	p.connection.send(wire.Frame{Kind: wire.KindSignal, Peer: p.peer, Data: signal.Encode()})
}

func (p *directPath) makesOffers() bool {
	return p.connection.self > p.peer
}

func (p *directPath) run(ctx context.Context) {
	defer p.replaceChannel(nil)
	probes := time.NewTicker(probeInterval)
	defer probes.Stop()

	var attempt uint16
	var retryAt time.Time
	retryAfter := firstRetry
	for {
		if p.works() {
			retryAfter = firstRetry
			retryAt = time.Now().Add(retryAfter)
		} else if p.makesOffers() && time.Now().After(retryAt) {
			attempt++
			p.open(attempt, (*channel).offer)
			retryAt = time.Now().Add(retryAfter)
			retryAfter = min(2*retryAfter, longestRetry)
		}
		select {
		case <-ctx.Done():
			return
		case signal := <-p.signals:
			p.handleSignal(signal)
		case <-probes.C:
			p.channel.Load().probe()
		}
	}
}

func (p *directPath) handleSignal(signal wire.Signal) {
	if signal.Kind == wire.Offer {
		if !p.makesOffers() && p.offers.Allow() {
			p.open(signal.Attempt, func(ch *channel) error { return ch.answer(signal.Description) })
		}
		return
	}
	ch := p.channel.Load()
	if ch == nil || ch.attempt != signal.Attempt {
		return
	}
	if signal.Kind == wire.Answer {
		ch.acceptAnswer(signal.Description)
	} else {
		ch.addCandidate(signal.Address)
	}
}

// open replaces the channel with a new one. If that fails, as where a browser has WebRTC turned off, the relay goes on.
func (p *directPath) open(attempt uint16, negotiate func(*channel) error) {
	ch, err := newChannel(p, attempt)
	if err != nil {
		p.replaceChannel(nil)
		return
	}
	p.replaceChannel(ch)
	if negotiate(ch) != nil {
		p.replaceChannel(nil)
	}
}

func (p *directPath) replaceChannel(next *channel) {
	if previous := p.channel.Swap(next); previous != nil {
		previous.close()
	}
}
