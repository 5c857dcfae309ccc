package main

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/autopilot"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// longestGame is more ticks than any game takes, with every ship and continue spent.
const longestGame = 300_000

// endless is a demo that the test ends itself.
const endless = "-demo -seed 1 -ticks 999999999999"

func TestTheAutopilotWinsAndStops(t *testing.T) {
	stages, err := fs.Glob(data(), "stages/*.tmj")
	must(t, err)
	checksums, won := map[string]bool{}, 0
	for seed := range 10 {
		r := run(t, fmt.Sprint("-demo -uncapped -seed ", seed), time.Millisecond)
		if checksums[r.Checksum] = true; r.State == "won" && r.Stage == len(stages) {
			won++
		} else {
			t.Logf("seed %d: %+v", seed, r)
		}
	}
	if won < 9 || len(checksums) != 10 {
		t.Errorf("ten seeds gave %d wins in %d different games", won, len(checksums))
	}
}

// A game that took the autopilot's inputs, with no autopilot near it, must go the same way.
func TestTheAutopilotOnlyPressesButtons(t *testing.T) {
	flown, _ := start(t, endless)
	fed, _ := start(t, endless)
	setup := rules.Setup{Players: 2}
	flown.game.Start(setup)
	fed.game.Start(setup)
	pilot, pods := autopilot.New(flown.engine.World, flown.game), ecs.NewQuery1[rules.Pod](fed.engine.World)
	var launched bool
	for s := fed.game.Session; s.Stage == 1 && s.Phase < rules.Won && fed.engine.Ticks() < longestGame; {
		in := pilot.Input()
		flown.engine.Step(in)
		fed.engine.Step(in)
		if _, pod := pods.First(); pod != nil && pod.State == rules.Launched {
			launched = true
		}
	}
	if s := fed.game.Session; flown.engine.World.Checksum() != fed.engine.World.Checksum() || s.Stage != 2 || !launched {
		t.Errorf("want equal worlds, the first stage cleared and a pod launched; got %t and %+v", launched, s)
	}
}

func TestABareShipCanGoOnFromEveryCheckpoint(t *testing.T) {
	const breather = 3 * engine.TickRate
	a, _ := start(t, endless)
	s := a.game.Session
	for i, stage := range a.game.Content.Stages {
		places := []float32{0, stage.End() + 1}
		for _, mark := range stage.Map().Layer("marks").Objects {
			if mark.Name == "checkpoint" {
				places = append(places, mark.Position.X)
			}
		}
		slices.Sort(places)
		for j, from := range places[:len(places)-1] {
			resume := func() {
				a.game.Start(rules.Setup{Stage: i + 1})
				s.Scroll, s.Down = from, rules.RestartTicks
			}
			resume()
			for range breather {
				a.engine.Step(engine.Input{})
			}
			if ship, at := a.game.Ship(0); ship == nil || a.game.Stage().Terrain.SolidAt(at) {
				t.Errorf("stage %d at %v: a ship that waits for three seconds is lost", i+1, from)
			}
			resume()
			for ticks := 0; s.Phase == rules.Playing && s.Scroll < places[j+1] && ticks < longestGame/10; ticks++ {
				a.engine.StepPlayer()
			}
			if s.Phase != rules.Cleared && s.Scroll < places[j+1] {
				t.Errorf("stage %d from %v: %+v", i+1, from, s)
			}
			t.Logf("stage %d from %v: %d ticks, %d ships left, %+v", i+1, from, s.Since, s.Lives(), s.Pilots[0].Arms)
		}
	}
}

func TestAnIdleShipLosesInEveryStage(t *testing.T) {
	a, _ := start(t, endless)
	for stage := range a.game.Content.Stages {
		a.game.Start(rules.Setup{Stage: stage + 1})
		s := a.game.Session
		for ticks := 0; s.Phase != rules.Lost && s.Phase != rules.Cleared && ticks < longestGame; ticks++ {
			a.engine.Step(engine.Input{})
		}
		if s.Phase != rules.Lost {
			t.Errorf("%+v", s)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	a, _ := start(t, endless)
	w := a.engine.World
	for stage := range a.game.Content.Stages {
		a.game.Start(rules.Setup{Players: 2, Stage: stage + 1})
		armFully(a.game.Session, stage)
		for range 2000 {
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
				for range 12 {
					a.engine.Frame()
				}
			})
		}
		if n != 0 {
			t.Errorf("stage %d: %v allocations in 12 frames", stage+1, n)
		}
	}
}

// armFully gives both players everything, with lasers that depend on turn.
func armFully(s *rules.Session, turn int) {
	for i := range s.Pilots {
		s.Pilots[i].Arms = rules.Arms{Laser: rules.Gift((turn + i) % 3), Pod: rules.PodLevels, Missiles: rules.MaxMissiles, Guards: rules.MaxGuards}
	}
}

// BenchmarkTick is the mean over whole games, autopilot included.
func BenchmarkTick(b *testing.B) {
	a, _ := start(b, endless+" -uncapped")
	for b.Loop() {
		if a.engine.StepPlayer(); a.game.Session.Over() {
			a.game.Start(rules.Setup{})
		}
	}
}

// BenchmarkHeaviestTick plays a whole game on hard, for two players who are always fully armed, from
// inputs that the autopilot gave beforehand. Each tick counts with the least time that it took in any round.
func BenchmarkHeaviestTick(b *testing.B) {
	a, _ := start(b, endless+" -uncapped")
	e, s := a.engine, a.game.Session
	a.game.Start(rules.Setup{Players: 2, Difficulty: rules.Hard})
	var beginning ecs.Snapshot
	e.World.Snapshot(&beginning)
	step := func(in engine.Input) {
		armFully(s, s.Stage)
		s.Pilots[0].Lives, s.Pilots[1].Lives = 3, 3
		e.Step(in)
	}
	var inputs []engine.Input
	for pilot := autopilot.New(e.World, a.game); s.Phase != rules.Won && len(inputs) < longestGame; {
		inputs = append(inputs, pilot.Input())
		step(inputs[len(inputs)-1])
	}
	times := slices.Repeat([]time.Duration{time.Hour}, len(inputs))
	for b.Loop() {
		e.World.Restore(&beginning)
		for i, in := range inputs {
			began := time.Now()
			step(in)
			times[i] = min(times[i], time.Since(began))
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "ticks")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "heaviest-ms")
}
