package netplay_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// tapped is a link that shows a test what it receives, and lets the test change it.
type tapped struct {
	netplay.Link
	tap func(*netplay.Event)
}

func (l tapped) Receive() (netplay.Event, bool) {
	event, ok := l.Link.Receive()
	if ok {
		l.tap(&event)
	}
	return event, ok
}

func (l tapped) Now() time.Time { return l.Link.(interface{ Now() time.Time }).Now() }

// joinTapped adds a busy machine whose link is tapped, and which only notes an end of its session.
func joinTapped(n *netplaytest.Network, tap func(*netplay.Event)) *game {
	var g *game
	machine := n.Add(quiet, func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		var err error
		if g, err = newGame(rt); err != nil {
			return nil, nil, err
		}
		g.mash(uint64(len(n.Machines())))
		options := netplay.Options{Timeout: 200 * time.Millisecond, OnEnd: func(error) {}}
		return g.Engine, netplay.Install(g.Engine, tapped{link, tap}, options), nil
	})
	g.Machine = machine
	return g
}

// playShortMatch has every kind of message in it, but for a refusal. Every event that any machine receives passes through tap.
func playShortMatch(t *testing.T, tap func(*netplay.Event)) {
	n := netplaytest.New(t, 1, lan)
	joinTapped(n, tap)
	second := joinTapped(n, tap)
	n.Run(300 * time.Millisecond)
	third := joinTapped(n, tap)
	n.Run(400 * time.Millisecond)
	second.CutOff(700 * time.Millisecond)
	n.Run(time.Second)
	third.Session.Close()
	n.Run(200 * time.Millisecond)
}

// FuzzMessages changes one message of a real match: the nth of a kind, where kind 0 is a datagram.
// Whatever it then holds, no machine may panic or hang.
func FuzzMessages(f *testing.F) {
	const kinds = 16
	for kind := range uint8(kinds) {
		f.Add(kind, uint8(0), uint16(1), []byte{0x55})
		f.Add(kind, uint8(1), uint16(2), []byte{0x10, 0xff, 0x80})
		f.Add(kind, uint8(3), uint16(13), bytes.Repeat([]byte{0x24}, 40))
	}
	f.Fuzz(func(t *testing.T, kind, nth uint8, offset uint16, flips []byte) {
		seen := -1
		playShortMatch(t, func(event *netplay.Event) {
			isDatagram := event.Kind == netplay.Datagram
			if len(event.Data) == 0 || isDatagram != (kind%kinds == 0) || !isDatagram && event.Data[0] != kind%kinds {
				return
			}
			seen++
			if seen != int(nth) {
				return
			}
			start := int(offset) % len(event.Data)
			changed := append(bytes.Clone(event.Data), make([]byte, len(flips))...)
			for i, flip := range flips {
				changed[start+i] ^= flip
			}
			event.Data = changed[:max(start+len(flips), len(event.Data)*int(offset%2))]
		})
	})
}

func TestAnotherVersionIsRefusedWithTheReason(t *testing.T) {
	n := netplaytest.New(t, 1, lan)
	joinTapped(n, func(event *netplay.Event) {
		const hello, version1, version2 = 1, 0b010, 0b110
		if event.Kind == netplay.Announcement && event.Peer == 2 && event.Data[0] == hello {
			event.Data = bytes.Clone(event.Data)
			event.Data[1] ^= version1 ^ version2
		}
	})
	n.Run(time.Second)
	guest := joinTapped(n, func(*netplay.Event) {})
	n.Run(time.Second)
	if err := guest.Session.Err(); !errors.Is(err, netplay.ErrRefused) || !strings.Contains(err.Error(), "speaks version 1, and this one version 2") {
		t.Errorf("got %v", err)
	}
}

func TestAGuestFinishesAMatchWhoseHostHasClosedTheRoom(t *testing.T) {
	closed := errors.New("the room has closed")
	for _, guestStopsAt := range []uint64{200, 300} {
		n := netplaytest.New(t, 1, ordinary)
		host := joinBusy(n, netplay.Options{Timeout: time.Minute})
		guest := joinTapped(n, func(event *netplay.Event) {
			if event.Kind == netplay.PeerLeft {
				*event = netplay.Event{Kind: netplay.Closed, Err: closed}
			}
		})
		host.StopAt = 200
		guest.StopAt = guestStopsAt
		guest.Add(engine.Draw, "lag", func() {
			if host.Stopped() {
				guest.Freeze(time.Second)
			}
		})
		n.Until("the end", time.Minute, func() bool { return guest.Session.State() == netplay.Ended })
		if err := guest.Session.Err(); guest.Ticks() < 200 || (err != nil) != (guestStopsAt > 200) {
			t.Errorf("a guest who would stop at tick %d ended at %d: %v", guestStopsAt, guest.Ticks(), err)
		}
	}
}

// transcript is all that a spectator received in a match, frame by frame, and what it made of that.
type transcript struct {
	Frames [][]netplay.Event
	Tick   uint64
	Shots  [2]int
}

// recital is a link that delivers a transcript, and ignores what it is sent.
type recital struct {
	frame []netplay.Event
	now   time.Time
}

func (l *recital) Receive() (netplay.Event, bool) {
	if len(l.frame) == 0 {
		return netplay.Event{}, false
	}
	event := l.frame[0]
	l.frame = l.frame[1:]
	return event, true
}

func (l *recital) Now() time.Time                    { return l.now }
func (*recital) SendDatagram(netplay.PeerID, []byte) {}
func (*recital) Send(netplay.PeerID, []byte)         {}
func (*recital) Announce([]byte)                     {}
func (*recital) Route(netplay.PeerID) netplay.Route  { return netplay.Relay }
func (*recital) Close() error                        { return nil }

// If this fails, the messages have changed: raise ProtocolVersion, and make a new transcript with SORTIE_UPDATE=1.
// A change to saved games or to checksums also changes them.
func TestTheMessagesAreThoseOfTheirVersion(t *testing.T) {
	const name = "testdata/protocol-v1.json"
	if os.Getenv("SORTIE_UPDATE") != "" {
		writeTranscript(t, name)
	}
	var want transcript
	data, err := os.ReadFile(name)
	if err := errors.Join(err, json.Unmarshal(data, &want)); err != nil {
		t.Fatal(err)
	}
	rt, _, err := headless.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	g, err := newGame(rt)
	if err != nil {
		t.Fatal(err)
	}
	link := &recital{}
	g.StopAt = want.Tick
	session := netplay.Install(g.Engine, link, netplay.Options{Registry: g.registry, Spectator: true})
	for _, link.frame = range want.Frames {
		link.now = link.now.Add(time.Second / engine.TickRate)
		g.Frame()
	}
	if !g.Stopped() || g.Err() != nil {
		t.Fatalf("the session is %v at tick %d: %v", session.State(), g.Ticks(), g.Err())
	}
	if got := [2]int{g.shipOf(0).Shots, g.shipOf(1).Shots}; got != want.Shots || len(rt.Assets().Warnings()) > 0 {
		t.Errorf("shots are %v, want %v; warnings: %v", got, want.Shots, rt.Assets().Warnings())
	}
}

func writeTranscript(t *testing.T, name string) {
	n, _, _ := pair(t, ordinary)
	record := transcript{Frames: [][]netplay.Event{nil}, Tick: 200}
	var g *game
	n.Add(config, func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		var err error
		if g, err = newGame(rt); err != nil {
			return nil, nil, err
		}
		g.StopAt = record.Tick
		g.Add(engine.Draw, "next frame", func() { record.Frames = append(record.Frames, nil) })
		link = tapped{link, func(event *netplay.Event) {
			last := &record.Frames[len(record.Frames)-1]
			*last = append(*last, netplay.Event{Kind: event.Kind, Peer: event.Peer, Data: slices.Clone(event.Data)})
		}}
		return g.Engine, netplay.Install(g.Engine, link, netplay.Options{Registry: g.registry, Spectator: true}), nil
	})
	n.Until("the last tick", time.Minute, func() bool { return g.Stopped() })
	record.Shots = [2]int{g.shipOf(0).Shots, g.shipOf(1).Shots}
	data, err := json.Marshal(record)
	if err := errors.Join(err, os.WriteFile(name, data, 0o644)); err != nil {
		t.Fatal(err)
	}
}
