package netplay_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
)

var matches = flag.Int("matches", 40, "how many random matches to simulate")

// Each match has 2 to 8 machines on a random link, which join, drop out and come back at random.
// No tick may be final with two worlds, nothing may need repair, and all must end in the match and agree.
func TestRandomMatches(t *testing.T) {
	for seed := range uint64(*matches) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playRandomMatch(t, seed) })
	}
}

type randomMatch struct {
	*netplaytest.Network
	random *rand.Rand
	audit  *audit
	// anchor never leaves for good, so that there is always a player with the match's world.
	anchor *game
	others []*game
}

func playRandomMatch(t *testing.T, seed uint64) {
	m := &randomMatch{random: rand.New(rand.NewPCG(seed, 1)), audit: newAudit(t)}
	conditions := netplay.Conditions{RoundTrip: m.upTo(300 * time.Millisecond), Jitter: m.upTo(40 * time.Millisecond), Loss: m.random.Float64() * 0.15}
	m.Network = netplaytest.New(t, seed, conditions)
	m.Duplicates = m.random.Float64() * 0.1
	m.Reordering = m.random.Float64() * 0.1

	m.anchor = m.add(false)
	m.Until("the first machine to play", 10*time.Second, func() bool { return m.anchor.Ticks() > 0 })
	for range 1 + m.random.IntN(7) {
		m.others = append(m.others, m.add(m.random.IntN(6) == 0))
		m.Run(m.upTo(time.Second))
	}
	for range 8 {
		m.Run(m.upTo(2 * time.Second))
		m.makeTrouble()
	}
	m.Run(8 * time.Second)
	before := m.anchor.Ticks()
	m.Run(2 * time.Second)
	if ran := m.anchor.Ticks() - before; ran < 100 {
		t.Errorf("two calm seconds ran %d ticks", ran)
	}
	m.CheckAgreement()
}

func (m *randomMatch) upTo(limit time.Duration) time.Duration {
	return time.Duration(m.random.Int64N(int64(limit)))
}

func (m *randomMatch) add(spectator bool) *game {
	options := netplay.Options{Spectator: spectator, InputDelay: m.random.IntN(5) - 1}
	g := join(m.Network, config, options, func(g *game) {
		g.mash(m.random.Uint64())
		m.audit.watch(g)
	})
	g.ClockRate = 0.9975 + m.random.Float64()*0.005
	g.FrameRate = []float64{30, 60, 60, 60, 75, 144}[m.random.IntN(6)]
	return g
}

func (m *randomMatch) makeTrouble() {
	victim := m.anchor
	i := m.random.IntN(len(m.others) + 1)
	if i < len(m.others) {
		victim = m.others[i]
	}
	switch trouble := m.random.IntN(9); {
	case trouble == 0:
		victim.CutOff(m.upTo(5 * time.Second))
	case trouble == 1:
		victim.Freeze(m.upTo(3 * time.Second))
	case trouble == 2:
		victim.Hide()
		victim.Freeze(m.upTo(3 * time.Second))
	case trouble == 3:
		victim.Reconnect(m.upTo(3 * time.Second))
	case trouble == 4:
		victim.Actions.Seat(1, engine.RightKeys)
	case trouble == 5:
		victim.Actions.Unseat(1)
		victim.Send(0, engine.Command{Kind: 1, Values: [3]int32{m.random.Int32()}})
	case victim == m.anchor || trouble == 6 && len(m.others) < 7:
		m.others = append(m.others, m.add(false))
	default:
		m.others = append(m.others[:i], m.others[i+1:]...)
		if trouble == 7 {
			victim.Session.Close()
		}
		victim.Crash(m.upTo(4 * time.Second))
	}
}
