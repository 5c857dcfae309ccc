//go:build headless

package main

import (
	"flag"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/runtime"
)

var endurance = flag.Duration("endure", 40*time.Second, "how much play TestEndurance simulates")

// match is machines on a poor network, each with a bot at its first seat.
type match struct {
	*netplaytest.Network
	t     *testing.T
	games []*game
}

func newMatch(t *testing.T) *match {
	conditions := netplay.Conditions{RoundTrip: 80 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.03}
	return &match{Network: netplaytest.New(t, 1, conditions), t: t}
}

// join adds a machine. If it is the first, prepare may change the world that it shares.
func (m *match) join(prepare func(g *game)) *netplaytest.Machine {
	return m.Add(config, func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		g, err := newGame(rt)
		if err != nil {
			return nil, nil, err
		}
		addBot(g)
		prepare(g)
		m.games = append(m.games, g)
		return g.Engine, netplay.Install(g.Engine, link, netplay.Options{MaxPlayers: maxPlayers}), nil
	})
}

func asItIs(*game) {}

func TestALateJoinerPlaysToTheEnd(t *testing.T) {
	m := newMatch(t)
	// The host plays the first rooms by itself, before it opens the room.
	m.join(func(g *game) {
		for roomOf(g) != "nest" && g.Ticks() < longestGame {
			g.StepPlayer()
		}
	})
	host := m.games[0]
	m.Until("the horde", 10*time.Minute, func() bool { return host.flags.Get("monsters") >= 200 })
	m.join(asItIs)
	guest := m.games[1]
	m.Until("the ending", 10*time.Minute, func() bool { return host.flags.Has("won") && guest.flags.Has("won") })
	stats := guest.NetStats()
	m.CheckAgreement()
	if guest.heroes.Count() != 2 || stats.Rollbacks == 0 || stats.Repairs > 0 {
		t.Errorf("the guest has %d heroes, after %+v", guest.heroes.Count(), stats)
	}
}

// The guest joins before its first frame, as a page does that an invitation has opened.
func TestAnInvitedGuestEntersARoomOnLoopback(t *testing.T) {
	host, guest := begin(t), load(t, folder(t))
	host.skipTo("hall")
	running := []player{host}
	until := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("no %s: %v, %v", what, host.m.online.Err(), guest.m.online.Err())
			}
			for _, p := range running {
				p.Step(1)
			}
		}
	}
	t.Cleanup(host.m.online.Close)
	t.Cleanup(guest.m.online.Close)
	host.m.online.Host("127.0.0.1:0")
	until("invitation", func() bool { return host.m.online.Invitation() != "" })
	guest.m.online.Join(host.m.online.Invitation())
	running = append(running, guest)
	until("second hero", func() bool { return guest.m.heroes.Count() == 2 && guest.m.scenes.Top().Name == "play" })
	host.m.online.Leave()
	until("game alone", func() bool { return !guest.m.Shared() && guest.m.heroes.Count() == 1 })
	if roomOf(guest.m.game) != "hall" || guest.m.Paused {
		t.Errorf("the guest does not play on in the hall, but is in the %s", roomOf(guest.m.game))
	}
}

// TestEndurance has three machines play, while one or another keeps dropping out and coming back. A crash
// or a repair fails it through the network, which lets no warning pass. For the long form, add -endure 20m.
func TestEndurance(t *testing.T) {
	const round = 10 * time.Second
	m := newMatch(t)
	for range 3 {
		m.join(func(g *game) {
			g.Add(engine.Tick, "again", func() { playAgain(g) })
			g.travel("hall")
		})
		m.Run(time.Second)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var heaps []uint64
	for i := 0; m.Now() < *endurance; i++ {
		machine := m.Machines()[random.IntN(len(m.games))]
		[]func(time.Duration){machine.CutOff, machine.Reconnect, machine.Freeze}[i%3](3 * time.Second)
		m.Run(round)
		if players := m.games[0].heroes.Count(); players != len(m.games) {
			t.Fatalf("at %v, after trouble at %v, there are %d heroes", m.Now(), machine, players)
		}
		heaps = append(heaps, liveHeap())
	}
	for _, g := range m.games {
		if stats := g.NetStats(); stats.Repairs > 0 {
			t.Errorf("a machine was repaired: %+v", stats)
		}
	}
	ticks := m.CheckAgreement()
	// Rooms load their files as they are first entered, so the first half of the run is the yardstick.
	const slack = 4 << 20
	early, late := slices.Max(heaps[:len(heaps)/2]), slices.Max(heaps[len(heaps)/2:])
	t.Logf("%d ticks, %d drops and %d games won; the heap's peak was %d KiB in the first half, and %d KiB in the second",
		ticks, len(heaps), m.games[0].flags.Get("games"), early>>10, late>>10)
	if late > early+slack {
		t.Error("the memory has grown")
	}
}

// playAgain starts the story afresh once it has ended.
func playAgain(g *game) {
	if g.flags.Has("won") {
		games := g.flags.Get("games")
		clear(g.flags.Values)
		g.flags.Set("games", games+1)
		g.travel("village")
	}
}

func liveHeap() uint64 {
	goruntime.GC()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
