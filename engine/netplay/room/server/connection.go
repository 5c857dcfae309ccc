package server

import (
	"context"
	"errors"
	"math"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// connection is one WebSocket. One goroutine reads it, and another writes its outbox.
type connection struct {
	server    *Server
	address   netip.Addr
	source    *source
	socket    *websocket.Conn
	reader    *wire.Reader
	outbox    *wire.Outbox
	allowance *rate.Limiter // of bytes that it sends
	silence   atomic.Int32  // heartbeats since its last frame
}

// serveSocket upgrades a request to a WebSocket into a room. Every refusal goes over
// the WebSocket, because a browser hides the status of a failed upgrade from its page.
func (s *Server) serveSocket(w http.ResponseWriter, request *http.Request, code wire.Code) {
	c := &connection{
		server:    s,
		address:   s.clientAddress(request),
		outbox:    wire.NewOutbox(),
		allowance: rate.NewLimiter(sendRate, sendBurst),
	}
	c.source = s.sources.of(c.address)
	socket, err := websocket.Accept(w, request, &websocket.AcceptOptions{
		// Pages of any origin may connect: no cookie gives a right here, and games are often hosted elsewhere.
		InsecureSkipVerify: true,
		OnPingReceived: func(context.Context, []byte) bool {
			c.spend(frameCost)
			return true
		},
		OnPongReceived: func(context.Context, []byte) { c.spend(frameCost) },
	})
	if err != nil {
		return // Accept has answered the request.
	}
	c.socket = socket
	c.reader = wire.NewReader(socket)

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		go socket.CloseNow() //nolint:errcheck // nothing was sent
		return
	}
	limits := s.options.Limits
	overLimit := len(s.connections) >= limits.Connections || c.source.connections.Load() >= int64(limits.ConnectionsPerAddress)
	if !overLimit {
		s.connections[c] = struct{}{}
		c.source.connections.Add(1)
	}
	// The handler returns, which frees the request and its large stack.
	s.running.Go(c.write)
	s.running.Go(func() {
		if overLimit {
			c.refuse(wire.ReasonBusy)
		} else {
			c.serve(code)
			s.forget(c)
		}
		c.abort()
	})
}

func (s *Server) forget(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.connections, c)
	c.source.connections.Add(-1)
}

// serve reads the connection from its Hello to its end.
func (c *connection) serve(code wire.Code) {
	hello, err := c.readHello()
	switch {
	case errors.Is(err, wire.ErrVersion):
		c.refuse(wire.ReasonVersion)
		return
	case errors.Is(err, wire.ErrMalformed):
		c.refuse(wire.ReasonMalformed)
		return
	case err != nil:
		return
	}
	m, refusal := c.server.admit(c, code, hello)
	if m == nil {
		c.refuse(refusal)
		return
	}
	time.AfterFunc(wire.Heartbeat, c.heartbeat)
	err = c.relay(m)
	m.room.drop(m)
	if errors.Is(err, wire.ErrMalformed) {
		c.refuse(wire.ReasonMalformed)
	}
}

func (c *connection) readHello() (wire.Hello, error) {
	ctx, cancel := context.WithTimeout(context.Background(), handshakeTimeout)
	defer cancel()
	frame, err := c.reader.Next(ctx)
	if err != nil {
		return wire.Hello{}, err
	}
	return wire.ParseHello(frame)
}

// relay hands a member's frames to its room until the connection fails.
func (c *connection) relay(m *member) error {
	for {
		frame, err := c.reader.Next(context.Background())
		if err != nil {
			return err
		}
		c.silence.Store(0)
		recipients, err := m.room.handle(m, frame)
		if err != nil {
			return err
		}
		c.spend((frameCost + frame.Size()) * max(recipients, 1))
	}
}

// spend pauses the reading of a connection that sends too fast. That slows only the sender, and loses nothing.
func (c *connection) spend(bytes int) {
	now := time.Now()
	time.Sleep(c.allowance.ReserveN(now, bytes).DelayFrom(now))
}

// write writes the outbox until it is closed. After a failure the remaining writes fail at once.
func (c *connection) write() {
	c.outbox.Drain(func(batch []byte) {
		if c.socket.Write(context.Background(), websocket.MessageBinary, batch) != nil {
			c.abort()
		}
		c.addBacklog(-len(batch))
	})
}

func (c *connection) heartbeat() {
	if c.silence.Add(1) > silentHeartbeats {
		c.abort()
	} else if c.send(wire.Frame{Kind: wire.KindHeartbeat}) {
		time.AfterFunc(wire.Heartbeat, c.heartbeat)
	}
}

// send queues a frame, and reports whether it did. It never waits. If too much waits already,
// a datagram is dropped, and any other frame ends the connection, which has then missed something.
func (c *connection) send(frame wire.Frame) bool {
	counters := &c.server.counters
	limit := maxBacklog
	if c.source.backlog.Load() > maxAddressBacklog || counters.backlog.Load() > maxServerBacklog {
		limit = tightBacklog
	}
	if frame.Kind == wire.KindDatagram {
		// Datagrams leave most of the space to frames that cannot be dropped.
		queued := c.put(frame, limit/8)
		if !queued {
			counters.droppedDatagrams.Add(1)
		}
		return queued
	}
	queued := c.put(frame, limit)
	if !queued && c.outbox.Close() {
		counters.slowReaders.Add(1)
		c.abort()
	}
	return queued
}

func (c *connection) put(frame wire.Frame, limit int) bool {
	queued := c.outbox.Put(frame, limit)
	if queued {
		c.addBacklog(frame.Size())
	}
	return queued
}

func (c *connection) addBacklog(bytes int) {
	c.source.backlog.Add(int64(bytes))
	c.server.counters.backlog.Add(int64(bytes))
}

// end sends the last frame, and gives the other end a moment to read it and close.
func (c *connection) end(reason wire.Reason) {
	c.put(reason.Frame(), math.MaxInt)
	if c.outbox.Close() {
		time.AfterFunc(farewellTimeout, c.abort)
	}
}

// refuse ends the connection and waits for it to close. Only the reading goroutine calls it.
func (c *connection) refuse(reason wire.Reason) {
	c.server.counters.refusals[reason].Add(1)
	c.server.warn("refused", "address", c.address, "reason", reason)
	c.end(reason)
	for {
		// Closing with bytes unread would reset the connection, and could lose the reason.
		frame, err := c.reader.Next(context.Background())
		if err != nil && !errors.Is(err, wire.ErrMalformed) {
			return
		}
		c.spend(frameCost + frame.Size())
	}
}

// abort closes the connection without waiting, which ends both of its goroutines.
func (c *connection) abort() {
	c.outbox.Close()
	go c.socket.CloseNow() //nolint:errcheck // it fails only when closed already
}
