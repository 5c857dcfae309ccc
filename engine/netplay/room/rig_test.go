package room

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room/server"
)

// patience is how long a test waits for something that should happen at once.
const patience = 90 * time.Second

var relayOnly = Options{RelayOnly: true}

func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func startServer(t testing.TB, options server.Options) *server.Server {
	t.Helper()
	s, err := server.Listen("127.0.0.1:0", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// machine is a link in a test, which is closed when the test ends.
type machine struct {
	*Link
	t  testing.TB
	id netplay.PeerID
}

// enter takes what Join or Host returned, and receives the Connected event.
func enter(t testing.TB, link *Link, err error) *machine {
	t.Helper()
	if err != nil {
		t.Fatalf("%v (%#v)", err, err)
	}
	t.Cleanup(func() {
		link.Close()
		link.Wait()
	})
	m := &machine{Link: link, t: t}
	m.id = m.expect(netplay.Connected, 0).Peer
	return m
}

func host(t testing.TB, where string, options ...Options) *machine {
	t.Helper()
	link, err := Host(t.Context(), where, options...)
	return enter(t, link, err)
}

func join(t testing.TB, invitation string, options ...Options) *machine {
	t.Helper()
	link, err := Join(t.Context(), invitation, options...)
	return enter(t, link, err)
}

// pair returns the two members of a new room, once each knows of the other.
func pair(t testing.TB, where string, options ...Options) (maker, guest *machine) {
	t.Helper()
	maker = host(t, where, options...)
	guest = join(t, maker.Invitation(), options...)
	maker.expect(netplay.PeerJoined, guest.id)
	guest.expect(netplay.PeerJoined, maker.id)
	return maker, guest
}

// next waits for the next event that is not a datagram.
func (m *machine) next() (event netplay.Event) {
	m.t.Helper()
	eventually(m.t, "an event comes", func() bool {
		for {
			var ok bool
			event, ok = m.Receive()
			if event.Kind != netplay.Datagram {
				return ok
			}
		}
	})
	event.Data = slices.Clone(event.Data)
	return event
}

// expect fails the test unless the next event is of the kind, and about the peer if that is not 0.
func (m *machine) expect(kind netplay.EventKind, peer netplay.PeerID) netplay.Event {
	m.t.Helper()
	event := m.next()
	if event.Kind != kind || (peer != 0 && event.Peer != peer) {
		m.t.Fatalf("got event %d about peer %d (%v), want event %d about peer %d", event.Kind, event.Peer, event.Err, kind, peer)
	}
	return event
}

// reach sends a datagram again and again, until it arrives.
func (m *machine) reach(to *machine, text string) {
	m.t.Helper()
	eventually(m.t, "the datagram "+text+" arrives", func() bool {
		m.SendDatagram(to.id, []byte(text))
		for {
			event, ok := to.Receive()
			if !ok {
				return false
			}
			if event.Kind != netplay.Datagram {
				m.t.Fatalf("got %+v while waiting for a datagram", event)
			}
			if string(event.Data) == text && event.Peer == m.id {
				return true
			}
		}
	})
}

func awaitRoute(t testing.TB, a, b *machine, route netplay.Route) {
	t.Helper()
	eventually(t, "the route is "+route.String(), func() bool { return a.Route(b.id) == route && b.Route(a.id) == route })
}

// cable is a TCP proxy to a server, which a test can unplug.
type cable struct {
	listener net.Listener
	target   string

	mu        sync.Mutex
	unplugged bool
	sockets   []net.Conn
}

func newCable(t testing.TB, s *server.Server) *cable {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := &cable{listener: listener, target: s.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		c.unplug()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			c.carry(near)
		}
	}()
	return c
}

func (c *cable) carry(near net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unplugged {
		near.Close()
		return
	}
	far, err := net.Dial("tcp", c.target)
	if err != nil {
		near.Close()
		return
	}
	c.sockets = append(c.sockets, near, far)
	pump := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // It ends when either side does.
		to.Close()
	}
	go pump(near, far)
	go pump(far, near)
}

// through returns an invitation that leads over the cable.
func (c *cable) through(invitation string) string {
	return strings.Replace(invitation, c.target, c.listener.Addr().String(), 1)
}

func (c *cable) unplug() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unplugged = true
	for _, socket := range c.sockets {
		socket.Close()
	}
	c.sockets = nil
}

func (c *cable) plug() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unplugged = false
}

// get returns the body of a page.
func get(t testing.TB, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

// counter returns one of a server's counters, named without its prefix.
func counter(t testing.TB, s *server.Server, name string) (value int) {
	t.Helper()
	_, rest, _ := strings.Cut(get(t, s.URL()+"metrics"), "\nsortie_"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		t.Fatalf("counter %s: %v", name, err)
	}
	return value
}
