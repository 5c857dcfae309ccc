package netplaytest

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay"
)

// Network is a room, the machines in it, and the wires between them. Its fields may be changed at any time.
type Network struct {
	// Conditions hold between any two machines, and between each and the room's server at half the round trip.
	// A reliable message that is lost arrives late, and holds up those behind it.
	netplay.Conditions
	// Duplicates is the share of datagrams that arrive twice.
	Duplicates float64
	// Reordering is the share of datagrams that are held up by as much as another 100 ms.
	Reordering float64

	t        testing.TB
	random   *rand.Rand
	now      time.Duration
	machines []*Machine
	server   server
}

// New returns a network with no machines.
func New(t testing.TB, seed uint64, conditions netplay.Conditions) *Network {
	n := &Network{Conditions: conditions, t: t, random: rand.New(rand.NewPCG(seed, 0))}
	n.server.network = n
	return n
}

// Now returns the simulated time since the network was made.
func (n *Network) Now() time.Duration { return n.now }

// Machines returns the machines in the order in which they were added.
func (n *Network) Machines() []*Machine { return n.machines }

// Run lets simulated time pass. Each machine shows its frames at its own pace.
func (n *Network) Run(d time.Duration) {
	n.t.Helper()
	end := n.now + d
	for n.frame(end) {
	}
}

// Until runs until done returns true, and returns the time that it took. It fails
// the test, saying what it waited for, after limit.
func (n *Network) Until(what string, limit time.Duration, done func() bool) time.Duration {
	n.t.Helper()
	start := n.now
	for !done() {
		if !n.frame(start + limit) {
			n.t.Fatalf("still waiting for %s after %v:\n%s", what, limit, n.describe())
		}
	}
	return n.now - start
}

// frame runs the next frame of any machine, unless there is none before end.
func (n *Network) frame(end time.Duration) bool {
	n.t.Helper()
	var next *Machine
	for _, m := range n.machines {
		if m.running() && (next == nil || m.nextFrame < next.nextFrame) {
			next = m
		}
	}
	if next == nil || next.nextFrame > end {
		n.now = end
		return false
	}
	n.now = max(n.now, next.nextFrame)
	n.server.work()
	next.frame()
	return true
}

// CheckAgreement runs every machine that is still in the match on to one tick,
// stops it there, and fails the test unless their worlds are equal. It returns that tick.
func (n *Network) CheckAgreement() uint64 {
	n.t.Helper()
	var live []*Machine
	var last uint64
	n.Until("every machine to be in the match", time.Minute, func() bool {
		live = live[:0]
		for _, m := range n.machines {
			switch state := m.Session.State(); {
			case m.crashed || state == netplay.Ended:
			case state == netplay.Playing || state == netplay.Watching:
				live = append(live, m)
				last = max(last, m.Engine.Ticks())
			default:
				return false
			}
		}
		return true
	})
	// This leaves time for a machine that has just joined to become a player.
	const margin = 120
	stop := last + margin
	for _, m := range live {
		if m.Engine.StopAt == 0 {
			m.Engine.StopAt = stop
		}
	}
	for _, m := range live {
		n.Until("every machine to stop", time.Minute, m.Engine.Stopped)
		if difference := m.Engine.World.Diff(live[0].Engine.World); difference != nil {
			n.t.Errorf("at tick %d, %v and %v differ: %v", m.Engine.Ticks(), m, live[0], difference)
		}
		stop = m.Engine.Ticks()
	}
	return stop
}

func (n *Network) describe() string {
	var text string
	for _, m := range n.machines {
		text += "  " + m.describe() + "\n"
	}
	return text
}

func (n *Network) chance(share float64) bool { return share > 0 && n.random.Float64() < share }

// delay returns how long a message takes over a share of the round trip.
func (n *Network) delay(share float64) time.Duration {
	jitter := (n.random.Float64() - 0.5) * float64(n.Jitter) * 2 * share
	return max(time.Duration(share*float64(n.RoundTrip)+jitter), 0)
}

// reliableDelay returns how long a reliable message takes between a machine and the server, with its retransmissions.
func (n *Network) reliableDelay() time.Duration {
	delay := n.delay(0.25)
	for tries := 0; tries < 5 && n.chance(n.Loss/2); tries++ {
		delay += n.RoundTrip/2 + 50*time.Millisecond
	}
	return delay
}
