package room

import (
	"context"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

const (
	connectTimeout = 15 * time.Second
	// leaveTimeout is how long a closed link waits for the server to confirm that it has left.
	leaveTimeout = 2 * time.Second
	// silentHeartbeats is how many heartbeats may pass with nothing from the server.
	silentHeartbeats = 4

	// maxOutbox is the most bytes that may wait for the network. Past it the connection counts as lost.
	maxOutbox = 8 << 20
	// maxOutboxForDatagrams is how many may wait before a datagram is dropped instead.
	maxOutboxForDatagrams = 2 << 20
)

// connection is one stay in a room: one WebSocket, one PeerID, and the direct paths made through them.
type connection struct {
	socket *wire.Socket
	reader *wire.Reader
	outbox *wire.Outbox
	inbox  *inbox
	self   netplay.PeerID
	ticket wire.Ticket

	relayOnly bool
	stunURL   string // empty for none
	scope     addressScope

	locked  atomic.Bool
	owner   atomic.Bool
	silence atomic.Int32 // heartbeats since the last frame from the server
	running sync.WaitGroup

	// life ends when the connection does, and abort ends it.
	life  context.Context
	abort context.CancelFunc

	mu sync.Mutex
	// peers has each other member, with nil for one to which no direct path is tried.
	peers map[netplay.PeerID]*directPath
}

// connect enters the room, and makes the result the link's current connection. The caller must serve it.
func (l *Link) connect(ctx context.Context, hello wire.Hello) (*connection, error) {
	limited, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	hello.RelayOnly = l.options.RelayOnly
	c := &connection{outbox: wire.NewOutbox(), inbox: l.inbox, relayOnly: hello.RelayOnly, peers: map[netplay.PeerID]*directPath{}}
	welcome, err := c.open(limited, l, hello)
	if err != nil {
		if errors.Is(ctx.Err(), context.Canceled) {
			return nil, ctx.Err()
		}
		return nil, err
	}

	c.self = welcome.Self
	c.ticket = welcome.Ticket
	c.locked.Store(welcome.Locked)
	c.owner.Store(welcome.Owner)
	c.life, c.abort = context.WithCancel(context.Background())
	c.scope = otherMachines
	if isLoopback(l.shown.server) {
		c.scope = thisMachine
	}
	// A server in this very program cannot tell it how it looks from outside.
	if welcome.STUNPort != 0 && l.stopServer == nil {
		// The server gives only the port, so it cannot send this machine to another host.
		address := net.JoinHostPort(l.room.server.Hostname(), strconv.Itoa(int(welcome.STUNPort)))
		c.stunURL = "stun:" + address
	}

	events := []netplay.Event{{Kind: netplay.Connected, Peer: c.self}}
	for _, member := range welcome.Others {
		c.addPeer(member)
		events = append(events, netplay.Event{Kind: netplay.PeerJoined, Peer: member.ID})
	}
	l.current.Store(c)
	l.inbox.putStatus(events...)
	return c, nil
}

// open dials the server and returns its welcome. On failure it leaves no socket open.
func (c *connection) open(ctx context.Context, l *Link, hello wire.Hello) (wire.Welcome, error) {
	socket, err := l.dialSocket(ctx)
	if err != nil {
		return wire.Welcome{}, err
	}
	c.socket = socket
	c.reader = wire.NewReader(socket)
	welcome, err := c.greet(ctx, hello)
	if err != nil {
		closeSocket(socket)
	}
	return welcome, err
}

func (c *connection) greet(ctx context.Context, hello wire.Hello) (wire.Welcome, error) {
	if err := wire.WriteBatch(ctx, c.socket, hello.Frame().Append(nil)); err != nil {
		return wire.Welcome{}, plainError{ErrUnreachable, err}
	}
	answer, err := c.reader.Next(ctx)
	if err != nil && !errors.Is(err, wire.ErrMalformed) {
		return wire.Welcome{}, plainError{ErrUnreachable, err}
	}
	if answer.Kind == wire.KindEnd {
		return wire.Welcome{}, endError(answer)
	}
	welcome, err := wire.ParseWelcome(answer)
	if err != nil {
		return wire.Welcome{}, plainError{ErrNotAServer, err}
	}
	return welcome, nil
}

// serve runs the connection until it ends, and returns why. When ctx ends it leaves the room.
func (c *connection) serve(ctx context.Context) error {
	c.running.Go(c.write)
	c.running.Go(func() { c.supervise(ctx) })
	err := c.read()
	c.abort()
	c.forgetPeers()
	c.running.Wait()
	return err
}

func (c *connection) write() {
	c.outbox.Drain(func(batch []byte) {
		// A failure here fails the reading too, which may first find the server's last words.
		_ = wire.WriteBatch(context.Background(), c.socket, batch)
	})
}

// supervise keeps up the heartbeat, and closes the socket when the connection is to end.
func (c *connection) supervise(ctx context.Context) {
	defer closeSocket(c.socket)
	defer c.outbox.Close()
	defer c.abort()
	heartbeat := time.NewTicker(wire.Heartbeat)
	defer heartbeat.Stop()
	for {
		select {
		case <-heartbeat.C:
			// Counting beats rather than time keeps a pause of this whole program from looking like silence.
			if c.silence.Add(1) > silentHeartbeats {
				return
			}
			c.send(wire.Frame{Kind: wire.KindHeartbeat})
		case <-c.life.Done():
			return
		case <-ctx.Done():
			c.send(wire.Frame{Kind: wire.KindLeft})
			select {
			case <-c.life.Done():
			case <-time.After(leaveTimeout):
			}
			return
		}
	}
}

func (c *connection) read() error {
	for {
		// Closing the socket ends a read, and a context that can end would cost an allocation for each message.
		frame, err := c.reader.Next(context.Background())
		if err != nil {
			return plainError{ErrConnectionLost, err}
		}
		c.silence.Store(0)
		if err := c.handle(frame); err != nil {
			return err
		}
	}
}

// handle acts on a frame from the server. An error ends the connection.
func (c *connection) handle(frame wire.Frame) error {
	switch frame.Kind {
	case wire.KindHeartbeat:
	case wire.KindDatagram:
		c.inbox.putDatagram(frame.Peer, frame.Data)
	case wire.KindMessage:
		return c.inbox.put(netplay.Event{Kind: netplay.Message, Peer: frame.Peer, Data: frame.Data})
	case wire.KindAnnouncement:
		return c.inbox.put(netplay.Event{Kind: netplay.Announcement, Peer: frame.Peer, Data: frame.Data})
	case wire.KindJoined:
		return c.peerJoined(wire.Member{ID: frame.Peer, RelayOnly: frame.Flag()})
	case wire.KindLeft:
		return c.peerLeft(frame.Peer)
	case wire.KindSignal:
		c.pathTo(frame.Peer).receiveSignal(frame.Data)
	case wire.KindLock:
		c.locked.Store(frame.Flag())
	case wire.KindOwner:
		c.owner.Store(frame.Flag())
	case wire.KindEnd:
		return endError(frame)
	default:
		return ErrVersion
	}
	return nil
}

// send queues a frame that must not be lost. If the network is too far behind, it ends the connection instead.
func (c *connection) send(frame wire.Frame) {
	if !c.outbox.Put(frame, maxOutbox) {
		c.outbox.Close()
		c.abort()
	}
}

// sendDatagram uses the direct path if there is one, and the relay unless that path is sure to work.
func (c *connection) sendDatagram(to netplay.PeerID, message []byte) {
	if !c.pathTo(to).send(message) {
		c.outbox.Put(wire.Frame{Kind: wire.KindDatagram, Peer: to, Data: message}, maxOutboxForDatagrams)
	}
}
