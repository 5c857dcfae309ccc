package server

import (
	"context"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// patience is how long a test waits for something that should happen at once.
const patience = 90 * time.Second

func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func start(t testing.TB, options Options) *Server {
	t.Helper()
	s, err := Listen("127.0.0.1:0", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// client speaks the protocol frame by frame, so that a test can break it.
type client struct {
	wire.Welcome
	t      testing.TB
	socket *websocket.Conn
	reader *wire.Reader
}

// dial opens a room's WebSocket. The headers are pairs of a name and a value.
func dial(t testing.TB, server string, code wire.Code, headers ...string) *client {
	t.Helper()
	header := http.Header{}
	for pair := range slices.Chunk(headers, 2) {
		header.Add(pair[0], pair[1])
	}
	socket, _, err := websocket.Dial(t.Context(), server+string(code), &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		t.Fatal(err)
	}
	c := &client{t: t, socket: socket, reader: wire.NewReader(socket)}
	t.Cleanup(c.hangUp)
	return c
}

func (c *client) hangUp() {
	_ = c.socket.CloseNow() // It fails only when closed already.
}

// send sends a frame. Whether it arrived shows in what the server does next.
func (c *client) send(frame wire.Frame) {
	_ = c.socket.Write(context.Background(), websocket.MessageBinary, frame.Append(nil))
}

// read returns the next frame that is not a heartbeat.
func (c *client) read() (wire.Frame, error) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for {
		frame, err := c.reader.Next(ctx)
		if ctx.Err() != nil {
			c.t.Fatal("gave up waiting for a frame")
		}
		if err != nil || frame.Kind != wire.KindHeartbeat {
			return frame, err
		}
	}
}

func (c *client) expect(kind wire.Kind) wire.Frame {
	c.t.Helper()
	frame, err := c.read()
	if err != nil || frame.Kind != kind {
		c.t.Fatalf("got a frame of kind %d (%.8v), %v, want kind %d", frame.Kind, frame.Data, err, kind)
	}
	return frame
}

func (c *client) enter(hello wire.Hello) *client {
	c.t.Helper()
	c.send(hello.Frame())
	var err error
	c.Welcome, err = wire.ParseWelcome(c.expect(wire.KindWelcome))
	if err != nil {
		c.t.Fatal(err)
	}
	return c
}

func (c *client) expectEnd(want wire.Reason) {
	c.t.Helper()
	if got := wire.Reason(c.expect(wire.KindEnd).Data[0]); got != want {
		c.t.Fatalf("ended for the reason %v, want %v", got, want)
	}
	c.hangUp()
}

func (c *client) refused(hello wire.Hello, want wire.Reason) {
	c.t.Helper()
	c.send(hello.Frame())
	c.expectEnd(want)
}

// fill makes a room, and returns its members once each has heard of the others.
func fill(t testing.TB, server string, size int) (wire.Code, []*client) {
	t.Helper()
	code := wire.NewCode()
	members := []*client{dial(t, server, code).enter(wire.Hello{NewRoomSize: size})}
	for len(members) < size {
		newcomer := dial(t, server, code).enter(wire.Hello{})
		for _, m := range members {
			m.expect(wire.KindJoined)
		}
		members = append(members, newcomer)
	}
	return code, members
}

func get(t testing.TB, address string) (*http.Response, string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(body)
}
