package server

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

var trustLoopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

// useUpTries stops an address from trying again for minutes, however slowly the test runs.
func useUpTries(s *Server, address string) {
	tries := s.sources.of(netip.MustParseAddr(address)).tries
	for range 2 {
		tries.ReserveN(time.Now(), tries.Burst())
	}
}

// otherAddress returns an address that does not happen to share a source with the given one.
func otherAddress(s *Server, address string) string {
	other := netip.MustParseAddr("127.0.1.1")
	for s.sources.of(other) == s.sources.of(netip.MustParseAddr(address)) {
		other = other.Next()
	}
	return other.String()
}

func TestGuessingIsStoppedAndLearnsNothing(t *testing.T) {
	s := start(t, Options{})
	code := wire.NewCode()
	maker := dial(t, s.URL(), code).enter(wire.Hello{NewRoomSize: 2})
	began := time.Now()
	guesses := 0
	for reason := wire.ReasonNoRoom; reason == wire.ReasonNoRoom; guesses++ {
		if allowed := 60 + int(time.Since(began)/(5*time.Second)); guesses > allowed {
			t.Fatalf("%d guesses were answered", guesses)
		}
		guesser := dial(t, s.URL(), wire.NewCode())
		guesser.send(wire.Hello{}.Frame())
		reason = wire.Reason(guesser.expect(wire.KindEnd).Data[0])
		guesser.hangUp()
	}
	if guesses < 60 {
		t.Errorf("refused after %d tries", guesses)
	}

	useUpTries(s, "127.0.0.1")
	dial(t, s.URL(), code).refused(wire.Hello{}, wire.ReasonTooManyTries)
	dial(t, s.URL(), code).refused(wire.Hello{NewRoomSize: 2}, wire.ReasonTooManyTries)
	dial(t, s.URL(), code, "X-Forwarded-For", "127.0.0.9").refused(wire.Hello{}, wire.ReasonTooManyTries)
	// A member who shares the guesser's address can still come back.
	dial(t, s.URL(), code).enter(wire.Hello{Ticket: maker.Ticket})
}

func TestATicketCannotBeUsedWithoutPause(t *testing.T) {
	s := start(t, Options{})
	code, members := fill(t, s.URL(), 1)
	began := time.Now()
	for returns := 0; returns <= returnBurst+int(time.Since(began).Seconds()); returns++ {
		c := dial(t, s.URL(), code)
		c.send(wire.Hello{Ticket: members[0].Ticket}.Frame())
		if frame, _ := c.read(); frame.Kind == wire.KindEnd && wire.Reason(frame.Data[0]) == wire.ReasonTooManyTries {
			return
		}
	}
	t.Error("the ticket was never refused")
}

func TestBehindAProxyEachAddressHasItsOwnLimits(t *testing.T) {
	s := start(t, Options{Proxies: trustLoopback, Limits: Limits{ConnectionsPerAddress: 2}})
	const first = "127.0.0.7"
	from := func(address string) *client { return dial(t, s.URL(), wire.NewCode(), "X-Forwarded-For", address) }
	leaver := from(first).enter(wire.Hello{NewRoomSize: 1})
	from(first).enter(wire.Hello{NewRoomSize: 1})
	from(first).expectEnd(wire.ReasonBusy)
	from(otherAddress(s, first)).enter(wire.Hello{NewRoomSize: 1})
	leaver.hangUp()
	eventually(t, "its place is free", func() bool { return s.sources.of(netip.MustParseAddr(first)).connections.Load() == 1 })
	useUpTries(s, first)
	from(first).refused(wire.Hello{}, wire.ReasonTooManyTries)
	from(otherAddress(s, first)).refused(wire.Hello{}, wire.ReasonNoRoom)
}

func TestOnlyAProxyIsBelieved(t *testing.T) {
	s := &Server{options: Options{Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}
	for _, c := range []struct{ remote, forwarded, want string }{
		{"192.0.2.1:1", "192.0.2.9", "192.0.2.1"},
		{"10.0.0.1:1", "192.0.2.9", "192.0.2.9"},
		{"10.0.0.1:1", "192.0.2.66, 192.0.2.9", "192.0.2.9"},
		{"10.0.0.1:1", "10.0.0.66, 192.0.2.9, 10.0.0.2", "192.0.2.9"},
		{"[::ffff:10.0.0.1]:1", "2001:db8::1", "2001:db8::1"},
		{"10.0.0.1:1", "192.0.2.66, nonsense", "10.0.0.1"},
		{"10.0.0.1:1", "", "10.0.0.1"},
	} {
		request := &http.Request{RemoteAddr: c.remote, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		if got := s.clientAddress(request).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAnIPv6SiteIsOneAddress(t *testing.T) {
	table := newSourceTable(DefaultLimits())
	if table.of(netip.MustParseAddr("2001:db8:0:100::1")) != table.of(netip.MustParseAddr("2001:db8:0:1ff:1::2")) {
		t.Error("two addresses of one /56 have their own limits")
	}
}

func TestSocketsPastTheLimitAreClosedUnread(t *testing.T) {
	for _, limits := range []Limits{{ConnectionsPerAddress: 1}, {Connections: 1}} {
		s := start(t, Options{Limits: limits})
		var sockets []net.Conn
		for range socketsPerConnection + 1 {
			socket, err := net.Dial("tcp", s.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			sockets = append(sockets, socket)
		}
		eventually(t, "one is refused", func() bool { return s.counters.refusedSockets.Load() == 1 })
		for _, socket := range sockets {
			socket.Close()
		}
		eventually(t, "the places are free", func() bool { return s.counters.sockets.Load() == 0 })
		get(t, s.URL())
	}
}

func TestAnOversizedMessageEndsItsSender(t *testing.T) {
	s := start(t, Options{})
	_, members := fill(t, s.URL(), 2)
	frame := wire.Frame{Kind: wire.KindMessage, Peer: members[0].Self, Data: make([]byte, netplay.MaxMessage)}
	_ = members[1].socket.Write(t.Context(), websocket.MessageBinary, bytes.Repeat(frame.Append(nil), 2)) // The server may hang up first.
	members[0].expect(wire.KindLeft)
}

func TestASlowReaderCostsOthersNothing(t *testing.T) {
	t.Parallel()
	s := start(t, Options{})
	_, members := fill(t, s.URL(), 3)
	talker, listener, stuck := members[0], members[1], members[2]
	for sent := 0; ; sent++ {
		if sent*netplay.MaxMessage > 64<<20 || s.counters.backlog.Load() > maxBacklog+wire.MaxBatch {
			t.Fatalf("after %d messages %d bytes wait", sent, s.counters.backlog.Load())
		}
		stuck.send(wire.Frame{Kind: wire.KindHeartbeat})
		listener.send(wire.Frame{Kind: wire.KindHeartbeat})
		talker.send(wire.Frame{Kind: wire.KindMessage, Peer: stuck.Self, Data: make([]byte, netplay.MaxMessage)})
		talker.send(wire.Frame{Kind: wire.KindDatagram, Peer: stuck.Self})
		talker.send(wire.Frame{Kind: wire.KindDatagram, Peer: listener.Self})
		frame, err := listener.read()
		if err != nil {
			t.Fatal(err)
		}
		if frame.Kind == wire.KindLeft && frame.Peer == stuck.Self {
			break
		}
	}
	if c := &s.counters; c.slowReaders.Load() != 1 || c.droppedDatagrams.Load() == 0 {
		t.Errorf("%d slow readers, %d datagrams dropped", c.slowReaders.Load(), c.droppedDatagrams.Load())
	}
	eventually(t, "nothing waits", func() bool { return s.counters.backlog.Load() == 0 })
}

func TestAnAddressOrServerOverItsBacklogGetsLittleMore(t *testing.T) {
	for _, over := range []func(*connection){
		func(c *connection) { c.source.backlog.Add(maxAddressBacklog) },
		func(c *connection) { c.server.counters.backlog.Add(maxServerBacklog) },
	} {
		c := &connection{server: &Server{}, source: &source{}, outbox: wire.NewOutbox()}
		over(c)
		datagram := wire.Frame{Kind: wire.KindDatagram, Data: make([]byte, 1000)}
		queued := 0
		for c.send(datagram) {
			queued += datagram.Size()
		}
		if queued == 0 || queued > tightBacklog {
			t.Errorf("%d bytes were queued", queued)
		}
	}
}

func TestAFloodIsSlowedAndNotLost(t *testing.T) {
	t.Parallel()
	const frames = 2 * sendBurst / frameCost
	s := start(t, Options{})
	_, members := fill(t, s.URL(), 2)
	began := time.Now()
	go func() {
		for range frames {
			members[0].send(wire.Frame{Kind: wire.KindMessage, Peer: members[1].Self})
		}
	}()
	for i := range frames {
		members[1].expect(wire.KindMessage)
		if i%1000 == 0 {
			members[1].send(wire.Frame{Kind: wire.KindHeartbeat})
		}
	}
	// A busy machine can only make it take longer.
	if took := time.Since(began); took < 900*time.Millisecond {
		t.Errorf("the frames past the burst took only %v", took)
	}
}

func TestTheLogHasNoCodeAndNoLineOfAStranger(t *testing.T) {
	var logged bytes.Buffer
	s := start(t, Options{Proxies: trustLoopback, Log: slog.New(slog.NewTextHandler(&logged, nil))})
	code := wire.NewCode()
	dial(t, s.URL(), code, "X-Forwarded-For", "fe80::1%forged").refused(wire.Hello{}, wire.ReasonNoRoom)
	_, _ = io.WriteString(httpLog{s}, "bad request\nlevel=ERROR \x1b[2J")
	s.Shutdown(context.Background())
	text := logged.String()
	if strings.Count(text, "\n") != 2 || !strings.Contains(text, "address=fe80::1 reason=no_room") || strings.Contains(text, "\x1b") || strings.Contains(text, string(code)) {
		t.Errorf("the log is %q", text)
	}
}
