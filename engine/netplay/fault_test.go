package netplay_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/runtime"
)

// faulty is a machine whose link a test sends on, and whose events it may change.
type faulty struct {
	*game
	link netplay.Link
	self netplay.PeerID
	// hello is the first announcement of its own, and tap sees each event before the session does.
	hello []byte
	tap   func(*netplay.Event)
}

func joinFaulty(n *netplaytest.Network, options netplay.Options) *faulty {
	f := &faulty{tap: func(*netplay.Event) {}}
	machine := n.Add(quiet, func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		var err error
		if f.game, err = newGame(rt); err != nil {
			return nil, nil, err
		}
		f.mash(uint64(len(n.Machines())))
		f.link = link
		options.Registry = f.registry
		return f.Engine, netplay.Install(f.Engine, tapped{link, f.see}, options), nil
	})
	f.Machine = machine
	n.Run(2 * time.Second)
	return f
}

func (f *faulty) see(event *netplay.Event) {
	if event.Kind == netplay.Connected {
		f.self = event.Peer
	}
	if event.Kind == netplay.Announcement && event.Peer == f.self && f.hello == nil {
		f.hello = bytes.Clone(event.Data)
	}
	f.tap(event)
}

// One player answers the poll for another's last tick with an early one, and leaves before the poll ends.
func TestAnAnswerOutlastsThePlayerWhoGaveIt(t *testing.T) {
	n := netplaytest.New(t, 1, lan)
	witness := joinBusy(n, netplay.Options{})
	slow := joinBusy(n, netplay.Options{})
	first := joinFaulty(n, netplay.Options{})
	second := joinFaulty(n, netplay.Options{})
	audit := newAudit(t)
	audit.watch(witness)
	audit.watch(slow)
	founding := witness.Session.Founding()
	second.tap = func(event *netplay.Event) {
		if event.Kind == netplay.Datagram && event.Peer == first.self {
			event.Data = nil
		}
	}
	n.Run(200 * time.Millisecond)
	slow.Freeze(400 * time.Millisecond)
	first.Crash(0)
	n.Run(100 * time.Millisecond)
	second.Session.Close()
	second.Crash(0)
	n.Run(3 * time.Second)
	if witness.Session.Founding() != founding || witness.Players() != 0b11 {
		t.Errorf("the match had to be founded again, or has players %b", witness.Players())
	}
	n.CheckAgreement()
}

func TestAFloodOfHellosAndFetchesGetsFewAnswers(t *testing.T) {
	n := netplaytest.New(t, 1, lan)
	host := joinBusy(n, netplay.Options{})
	pest := joinFaulty(n, netplay.Options{Spectator: true})
	const welcome, standing, chunk = 10, 11, 14
	var received [256]int
	pest.tap = func(event *netplay.Event) {
		if event.Kind == netplay.Message {
			received[event.Data[0]]++
			event.Data = nil
		}
	}
	for range 3 * engine.TickRate {
		for range 20 {
			pest.link.Announce(pest.hello)
		}
		pest.link.Send(1, netplay.Numbers(netplay.KindFetch, 99, 0))
		n.Run(time.Second / engine.TickRate)
	}
	if answers := received[welcome] + received[standing]; answers > 25 || received[chunk] == 0 || received[chunk] > 4 {
		t.Errorf("in three seconds the host sent %d answers and %d worlds", answers, received[chunk])
	}
	before := received[standing]
	n.Run(time.Second)
	if received[standing] != before+1 || host.Session.Stats().StalledTicks > 0 {
		t.Errorf("the last hello got %d answers; the host: %+v", received[standing]-before, host.Session.Stats())
	}
}

func TestAdmissionsCannotPileUp(t *testing.T) {
	for _, ahead := range []uint64{1000, 1 << 47} {
		n := netplaytest.New(t, 1, lan)
		host := joinBusy(n, netplay.Options{})
		pest := joinFaulty(n, netplay.Options{})
		for i := range uint64(1000) {
			pest.link.Announce(netplay.Want(uint8(i%2) * 0xff))
			pest.link.Announce(netplay.Numbers(netplay.KindAdmit, uint64(pest.self), ahead+2*i))
		}
		n.Run(100 * time.Millisecond)
		// The link panics if the welcome is longer than a message may be.
		joinBusy(n, netplay.Options{Spectator: true})
		if tenures := host.Session.Tenures(); tenures > 1024 {
			t.Errorf("from tick %d on, the host keeps %d tenures", ahead, tenures)
		}
	}
}

type stoppedClock struct{ runtime.IRuntime }

func (stoppedClock) FrameTime() time.Duration { return 0 }

func TestTheOthersGoOnWithoutAPlayerWhoIsHeardButGivesNoInput(t *testing.T) {
	n, host, guest := pair(t, ordinary)
	stuck := joinBusy(n, netplay.Options{})
	n.Run(time.Second)
	// Its frames go on, and no tick is due in them.
	stuck.Runtime = stoppedClock{stuck.Runtime}
	var left engine.PlayerSet
	guest.Add(engine.Final, "watch", func() { left |= guest.Left() })
	before := host.Ticks()
	n.Until("the match to go on", 25*time.Second, func() bool { return left != 0 })
	if left != 0b100 || host.Ticks() > before+200 {
		t.Errorf("players %b left, after %d ticks", left, host.Ticks()-before)
	}
}

func TestACommandSentWhileJoiningArrives(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	host := joinBusy(n, netplay.Options{})
	n.Run(time.Second)
	join(n, config, netplay.Options{}, func(g *game) {
		g.Send(0, engine.Command{Kind: 1, Values: [3]int32{5}})
		g.Send(0, engine.Command{Kind: 1, Values: [3]int32{70}})
	})
	n.Run(3 * time.Second)
	if got := host.shipOf(1).Orders; got != 75 {
		t.Errorf("the orders add up to %d, want 75", got)
	}
}

// Each call is made once, from each phase, while ticks are being predicted and repeated.
func TestCallsFromEveryPhase(t *testing.T) {
	for phase := engine.Tools; phase <= engine.Overlay; phase++ {
		for _, call := range []string{"Close", "Stop", "Record", "Hide"} {
			t.Run(call+" in "+phase.String(), func(t *testing.T) { callFrom(t, phase, call) })
		}
	}
}

func callFrom(t *testing.T, phase engine.Phase, call string) {
	n := netplaytest.New(t, 1, ordinary)
	host := join(n, config, netplay.Options{}, func(g *game) {
		g.mash(8)
		g.Add(phase, "call", func() {})
	})
	n.Run(time.Second)
	var replay *engine.Replay
	var armed bool
	guest := join(n, config, netplay.Options{}, func(g *game) {
		g.mash(9)
		g.Add(phase, "call", func() {
			if !armed {
				return
			}
			// A tick's Stop counts only if its last run calls it too.
			armed = call == "Stop"
			switch call {
			case "Close":
				g.Session.Close()
			case "Stop":
				g.Stop(nil)
			case "Record":
				replay = g.Record("game", 1)
			case "Hide":
				g.Hide()
			}
		})
	})
	n.Run(time.Second + time.Second/2)
	armed = true
	n.Run(3 * time.Second)
	if ended, want := guest.Session.State() == netplay.Ended, call == "Close" || call == "Stop"; ended != want || (host.Players() == 0b01) != want {
		t.Errorf("the guest is %v, and the host has players %b", guest.Session.State(), host.Players())
	}
	n.CheckAgreement()
	if call != "Record" {
		return
	}
	g := offline(t)
	g.TicksPerFrame = 100
	if err := errors.Join(g.Play(replay, "game"), g.Run()); err != nil || g.World.Checksum() != guest.World.Checksum() {
		t.Errorf("the replay ended at tick %d, and the match at %d: %v", g.Ticks(), guest.Ticks(), err)
	}
}
