package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
)

func TestTheAutopilotWinsAndStops(t *testing.T) {
	checksums := map[string]bool{}
	for seed := range 10 {
		r := run(t, fmt.Sprint("-demo -uncapped -seed ", seed), time.Millisecond)
		if checksums[r.Checksum] = true; r.State != "won" || r.Backend != "headless" {
			t.Errorf("seed %d: %+v", seed, r)
		}
	}
	if len(checksums) != 10 {
		t.Errorf("ten seeds gave %d different games", len(checksums))
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	a, _ := start(t, "-demo -seed 1 -ticks 99999")
	w := a.engine.World
	for _, skip := range []int{1100, 1400, 2300} {
		for range skip {
			a.engine.StepPlayer()
		}
		a.engine.Runtime.StopMusic() // the FLAC library allocates, on a goroutine of its own
		// The same frames run again and again. The first time grows tables and caches. Go
		// itself allocates once for each interface conversion, at a call that it picks at random.
		var past ecs.Snapshot
		w.Snapshot(&past)
		n := 1.0
		for try := 0; try < 6 && n != 0; try++ {
			w.Restore(&past)
			n = testing.AllocsPerRun(1, func() {
				for range 20 {
					a.engine.Frame()
				}
			})
		}
		if n != 0 {
			t.Errorf("%v allocations in the 20 frames before tick %d", n, a.game.Session.Since)
		}
	}
}

// BenchmarkTick is the mean over whole games, autopilot included.
func BenchmarkTick(b *testing.B) {
	a, _ := start(b, "-demo -uncapped -seed 1 -ticks 99999999999")
	for b.Loop() {
		if a.engine.StepPlayer(); a.game.Session.Over() {
			a.game.Start(rules.Setup{})
		}
	}
}
