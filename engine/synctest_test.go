package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
)

type health struct{ Points int }

func TestSyncTestNamesWhatFirstDiffers(t *testing.T) {
	for name, c := range map[string]struct {
		install func(e *engine.Engine, boss *health)
		want    []string
	}{
		"a counter outside the world": {func(e *engine.Engine, boss *health) {
			hits := 0
			e.Add(engine.Tick, "count", func() {
				if e.Ticks() >= 5 {
					hits++
					boss.Points = hits
				}
			})
		}, []string{"tick 5 ", `system "count"`, "#1", "health.Points: 2 and 1"}},
		"a handle that a later tick replaces": {func(e *engine.Engine, boss *health) {
			var target ecs.Entity
			e.Add(engine.Tick, "aim", func() {
				if e.Ticks() == 7 {
					target = e.World.Spawn()
				} else if !target.IsZero() {
					boss.Points++
				}
			})
		}, []string{"tick 1 ", `system "aim"`, "health.Points: 1 and 0"}},
		"a system that removes itself": {func(e *engine.Engine, _ *health) {
			e.Add(engine.Tick, "intro", func() { e.Remove(engine.Tick, "intro") })
		}, []string{"tick 1 added or removed a Tick system"}},
		"drawing that takes a random number": {func(e *engine.Engine, _ *health) {
			e.Add(engine.Draw, "sparkle", func() { e.Random().Uint64() })
		}, []string{`system "sparkle" of the Draw phase`, "Random.State"}},
		"a voice outside the world": {func(e *engine.Engine, _ *health) {
			var hum runtime.Voice
			e.Add(engine.AfterTick, "hum", func() {
				if hum == 0 {
					hum = e.Runtime.PlaySound(3)
				}
			})
		}, []string{"ticks 1 to 1", "keep a Voice"}},
	} {
		e, _ := noisy(t)
		boss := e.World.Spawn(health{})
		c.install(e, ecs.Get[health](e.World, boss))
		e.Add(engine.Tick, "innocent", func() {})
		e.SyncTest, e.StopAt, e.TicksPerFrame = true, 40, 1
		err := e.Run()
		for _, want := range c.want {
			if !errors.Is(err, engine.ErrOutOfSync) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q in it", name, err, want)
			}
		}
	}
}

func TestSyncTestChangesNothingInAGameThatIsRight(t *testing.T) {
	outcome := func(syncTest bool) string {
		e, heard := noisy(t)
		e.SyncTest = syncTest
		finals := 0
		e.Add(engine.Final, "count", func() { finals++ })
		e.Add(engine.Tick, "spawn", func() { e.World.Spawn(health{e.Random().IntN(9)}) })
		s := script{3: {playCommand, 7}, 9: {musicCommand, 2}, 14: {playCommand, 8}}
		for tick := uint64(1); tick <= 30; tick++ {
			e.StepAll(s.inputs(tick, 0))
			if tick == 10 {
				e.World.Spawn(health{}) // as a test or a tool may
			}
			if tick == 18 {
				e.Add(engine.Tick, "late", func() { e.Random().Uint64() })
			}
		}
		return fmt.Sprint(e.Err(), e.World.Checksum(), finals, heard.calls)
	}
	if got, want := outcome(true), outcome(false); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
