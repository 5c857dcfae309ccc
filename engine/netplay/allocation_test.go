package netplay_test

import (
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/runtime/headless"
)

// wire is one end of a link between two sessions that allocates nothing once its buffers have grown.
// A datagram takes lag frames, and everything else arrives at once.
type wire struct {
	self  netplay.PeerID
	other *wire
	now   *time.Time

	reliable []netplay.Event
	// datagrams is a ring of the frames' datagrams, and frame the place in it.
	datagrams [lag + 1][]byte
	frame     int
}

const lag = 8

func (w *wire) SendDatagram(_ netplay.PeerID, message []byte) {
	slot := &w.other.datagrams[(w.other.frame+lag)%(lag+1)]
	*slot = append((*slot)[:0], message...)
}

func (w *wire) Send(_ netplay.PeerID, message []byte) {
	w.other.deliver(netplay.Message, w.self, message)
}

func (w *wire) Announce(message []byte) {
	w.deliver(netplay.Announcement, w.self, message)
	w.other.deliver(netplay.Announcement, w.self, message)
}

func (w *wire) deliver(kind netplay.EventKind, from netplay.PeerID, message []byte) {
	w.reliable = append(w.reliable, netplay.Event{Kind: kind, Peer: from, Data: append([]byte{}, message...)})
}

func (w *wire) Receive() (netplay.Event, bool) {
	if len(w.reliable) > 0 {
		event := w.reliable[0]
		w.reliable = w.reliable[1:]
		return event, true
	}
	slot := &w.datagrams[w.frame%(lag+1)]
	event := netplay.Event{Kind: netplay.Datagram, Peer: w.other.self, Data: *slot}
	*slot = (*slot)[:0]
	return event, len(event.Data) > 0
}

func (w *wire) Now() time.Time                   { return *w.now }
func (*wire) Route(netplay.PeerID) netplay.Route { return netplay.Direct }
func (*wire) Close() error                       { return nil }

func TestASteadyFrameWithRollbacksAllocatesNothing(t *testing.T) {
	var now time.Time
	wires := [2]*wire{{self: 1, now: &now}, {self: 2, now: &now}}
	var games [2]*game
	for i, w := range wires {
		w.other = wires[1-i]
		w.deliver(netplay.Connected, w.self, nil)
		w.deliver(netplay.PeerJoined, w.other.self, nil)
		rt, device, err := headless.New(config)
		if err != nil {
			t.Fatal(err)
		}
		defer rt.Close()
		device.SetDrawing(false)
		if games[i], err = newGame(rt); err != nil {
			t.Fatal(err)
		}
		g := games[i]
		// Shots are left out, as Spawn allocates their components in the game's own code.
		g.Controller = func(in engine.Input) engine.Input {
			in.Set(g.steer.Right, float32(g.Ticks()%7)/7)
			return in
		}
		netplay.Install(g.Engine, w, netplay.Options{Registry: g.registry})
	}
	second := func() {
		for range engine.TickRate {
			now = now.Add(time.Second / engine.TickRate)
			for i, g := range games {
				wires[i].frame++
				g.Frame()
			}
		}
	}
	for range 15 {
		second()
	}
	before := games[0].NetStats().Rollbacks
	allocations := testing.AllocsPerRun(10, second)
	if rollbacks := games[0].NetStats().Rollbacks - before; allocations != 0 || rollbacks < 300 {
		t.Errorf("%v allocations a second, in %d rollbacks", allocations, rollbacks)
	}
}
