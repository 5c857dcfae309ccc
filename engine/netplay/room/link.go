package room

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

const (
	// returnPatience is how long a link tries to come back into its room.
	returnPatience = 2 * time.Minute
	// The pause between those tries doubles from the first to the longest.
	firstReturnPause   = 100 * time.Millisecond
	longestReturnPause = time.Second
)

// Link is this machine's place in a room. It is a [netplay.Link]: no method but Wait
// blocks, and one goroutine at a time calls them.
//
// When the connection is lost the link tries for two minutes to come back, and is let
// in even if the room has been locked or has filled up meanwhile.
type Link struct {
	room       invitation // where to connect
	shown      invitation // what to give to others
	options    Options
	stopServer func() // nil unless this program serves the room
	inbox      *inbox
	cancel     context.CancelFunc // makes the link leave
	done       chan struct{}      // closed when it has

	// current is the connection that is up, or nil.
	current atomic.Pointer[connection]

	// The rest belongs to the goroutine that calls the methods.
	self   netplay.PeerID // as of the last event that Receive returned
	closed bool
}

var _ netplay.Link = (*Link)(nil)

func newLink(room invitation, options Options) *Link {
	return &Link{room: room, shown: room, options: options, inbox: newInbox(), done: make(chan struct{})}
}

// start enters the room, having made it if newRoomSize is not 0.
func (l *Link) start(ctx context.Context, newRoomSize int) error {
	first, err := l.connect(ctx, wire.Hello{NewRoomSize: newRoomSize})
	if err != nil {
		return err
	}
	l.self = first.self
	life, cancel := context.WithCancel(context.Background())
	l.cancel = cancel
	go func() {
		defer close(l.done)
		err := l.stayConnected(life, first)
		l.inbox.putStatus(netplay.Event{Kind: netplay.Closed, Err: err})
		if l.stopServer != nil {
			l.stopServer()
		}
	}()
	return nil
}

// stayConnected serves one connection after another, and returns why there will be no more.
func (l *Link) stayConnected(ctx context.Context, c *connection) error {
	for {
		err := c.serve(ctx)
		l.current.Store(nil)
		if ctx.Err() != nil || !mayPass(err) {
			return err
		}
		l.inbox.putStatus(netplay.Event{Kind: netplay.Disconnected, Err: err})
		// While the game is not reading, coming back would only fill the inbox again.
		l.inbox.awaitReader(ctx)
		c, err = l.reconnect(ctx, c.ticket)
		if err != nil {
			return err
		}
	}
}

func (l *Link) reconnect(ctx context.Context, ticket wire.Ticket) (*connection, error) {
	deadline := time.Now().Add(returnPatience)
	for pause := firstReturnPause; ; pause = min(2*pause, longestReturnPause) {
		// The random part keeps those who were cut off together from all coming back at once.
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause/2 + rand.N(pause/2)):
		}
		c, err := l.connect(ctx, wire.Hello{Ticket: ticket})
		if errors.Is(err, ErrNoRoom) {
			return nil, ErrRoomClosed
		}
		if err == nil || !mayPass(err) || time.Now().After(deadline) {
			return c, err
		}
	}
}

// connection returns the connection that the game believes to be up, or nil. After a
// return that the game has not received yet, what it sends is from its old self, and is dropped.
func (l *Link) connection() *connection {
	c := l.current.Load()
	if c == nil || c.self != l.self || l.closed {
		return nil
	}
	return c
}

func (l *Link) send(frame wire.Frame) {
	if c := l.connection(); c != nil {
		c.send(frame)
	}
}

func checkSize(method string, message []byte, most int) {
	if len(message) > most {
		panic(fmt.Sprintf("room: %s was given %d bytes: split the message into parts of at most %d", method, len(message), most))
	}
}

// SendDatagram sends a message by the quickest route. It may be lost, repeated or overtaken.
// It panics if the message is longer than [netplay.MaxDatagram].
func (l *Link) SendDatagram(to netplay.PeerID, message []byte) {
	checkSize("SendDatagram", message, netplay.MaxDatagram)
	if c := l.connection(); c != nil {
		c.sendDatagram(to, message)
	}
}

// Send sends a message that arrives once and in order, unless either peer leaves first.
// It panics if the message is longer than [netplay.MaxMessage].
func (l *Link) Send(to netplay.PeerID, message []byte) {
	checkSize("Send", message, netplay.MaxMessage)
	l.send(wire.Frame{Kind: wire.KindMessage, Peer: to, Data: message})
}

// Announce is Send to every member, the sender included, in an order that is the same for all.
func (l *Link) Announce(message []byte) {
	checkSize("Announce", message, netplay.MaxMessage)
	l.send(wire.Frame{Kind: wire.KindAnnouncement, Data: message})
}

// Receive returns the next event, if one is waiting. Its Data is valid until the next call.
// After Close there are none.
func (l *Link) Receive() (netplay.Event, bool) {
	if l.closed {
		return netplay.Event{}, false
	}
	event, ok := l.inbox.next()
	if event.Kind == netplay.Connected {
		l.self = event.Peer
	}
	return event, ok
}

// Route says how datagrams now travel to a peer.
func (l *Link) Route(to netplay.PeerID) netplay.Route {
	if c := l.connection(); c != nil && c.pathTo(to).works() {
		return netplay.Direct
	}
	return netplay.Relay
}

// Invitation returns the room's link, which [Join] takes and a browser can open.
func (l *Link) Invitation() string {
	return l.shown.String()
}

// Code returns the last part of the invitation, such as "K7M2P-XW4HD". It is enough for a game that knows the server.
func (l *Link) Code() string {
	return string(l.room.code)
}

// IsOwner reports whether this machine has been in the room longest, and so may call SetLocked and Remove.
// While the owner is disconnected the next member stands in, until it comes back.
func (l *Link) IsOwner() bool {
	c := l.connection()
	return c != nil && c.owner.Load()
}

// SetLocked asks that newcomers be refused, or admitted again. It does nothing unless this machine is the owner.
func (l *Link) SetLocked(locked bool) {
	l.send(wire.Frame{Kind: wire.KindLock, Data: wire.Flag(locked)})
}

// Locked reports whether the room refuses newcomers, as the server last said.
func (l *Link) Locked() bool {
	c := l.connection()
	return c != nil && c.locked.Load()
}

// Remove puts another member out, whose link closes with [ErrRemoved]. It does nothing unless this
// machine is the owner. That player still knows the invitation: lock the room first to keep them out.
func (l *Link) Remove(peer netplay.PeerID) {
	l.send(wire.Frame{Kind: wire.KindRemove, Peer: peer})
}

// Close leaves the room, after what was sent before. If this program serves the room, that closes it for everybody.
// The error is always nil.
func (l *Link) Close() error {
	l.closed = true
	l.cancel()
	return nil
}

// Wait blocks until a closed link has finished leaving, which is one round trip, or a few seconds if there is no answer.
// Call it before the program exits: otherwise the last messages may be lost, and guests are not told that the room has closed.
// It panics unless Close was called.
func (l *Link) Wait() {
	if !l.closed {
		panic("room: call Close before Wait")
	}
	<-l.done
}
