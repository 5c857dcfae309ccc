package main

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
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
	checksums, won := map[string]bool{}, 0
	for seed := range 10 {
		r := run(t, fmt.Sprint("-demo -uncapped -seed ", seed), time.Millisecond)
		checksums[r.Checksum] = true
		if r.State == "won" && r.Stage == 4 {
			won++
		} else {
			t.Logf("seed %d: %+v", seed, r)
		}
	}
	if won < 9 || len(checksums) != 10 {
		t.Errorf("ten seeds gave %d wins in %d different games", won, len(checksums))
	}
}

// inputsOf returns what the autopilot would have both players do in the next tick.
func inputsOf(pilot *autopilot.Pilot) (in engine.Inputs) {
	for player := range rules.MaxPlayers {
		in.Players = in.Players.With(player)
		in.Of[player] = pilot.Input(player)
	}
	return in
}

// A game that took the autopilot's inputs, with no autopilot near it, must go the same way.
func TestTheAutopilotOnlyPressesButtons(t *testing.T) {
	flown, _ := start(t, endless)
	fed, _ := start(t, endless)
	setup := rules.Setup{Players: 2}
	flown.game.Start(setup)
	fed.game.Start(setup)
	pilot := autopilot.New(flown.engine, flown.game)
	pods := ecs.NewQuery1[rules.Pod](fed.engine.World)
	var launched bool
	for s := fed.game.Session; s.Stage == 1 && s.Phase < rules.Won && fed.engine.Ticks() < longestGame; {
		in := inputsOf(pilot)
		flown.engine.StepAll(&in)
		fed.engine.StepAll(&in)
		if _, pod := pods.First(); pod != nil && pod.State == rules.Launched {
			launched = true
		}
	}
	if s := fed.game.Session; flown.engine.World.Checksum() != fed.engine.World.Checksum() || s.Stage != 2 || !launched {
		t.Errorf("want equal worlds, the first stage cleared and a pod launched; got %t and %+v", launched, s)
	}
}

var syncEveryTick = flag.Bool("synctest", false, "have TestAllFourStagesPassTheSyncTest test every tick, which takes three times as long")

// Each stage is played to its end. Without the flag, one second in three is tested.
func TestAllFourStagesPassTheSyncTest(t *testing.T) {
	for stage := 1; stage <= 4; stage++ {
		t.Run(fmt.Sprint("stage ", stage), func(t *testing.T) {
			t.Parallel()
			a, device := start(t, endless)
			device.SetDrawing(false)
			a.game.Start(rules.Setup{Players: 2, Stage: stage})
			e, s := a.engine, a.game.Session
			for s.Stage == stage && s.InPlay() && !e.Stopped() {
				e.SyncTest = *syncEveryTick || e.Ticks()/engine.TickRate%3 == 0
				e.StepPlayer()
				if e.Ticks()%engine.TickRate == 1 {
					e.Draw()
				}
			}
			must(t, e.Err())
			if s.Phase == rules.Lost {
				t.Errorf("the session is %+v", s)
			}
		})
	}
}

func TestTheSyncTestNamesASystemThatKeepsStateOutsideTheWorld(t *testing.T) {
	a, _ := start(t, endless+" -synctest")
	calls := 0
	a.engine.Add(engine.Tick, "cheat", func() {
		calls++
		a.game.Session.Pilots[0].Bonus = calls
	})
	a.engine.StepPlayer()
	if err := a.engine.Err(); !errors.Is(err, engine.ErrOutOfSync) || !strings.Contains(err.Error(), `"cheat"`) || !strings.Contains(err.Error(), "Bonus") {
		t.Errorf("got %v", err)
	}
}

func TestAGameSavedAndLoadedAllTheWayEndsTheSame(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "game")
	want := run(t, "-demo -uncapped -seed 4", time.Millisecond)
	run(t, "-demo -uncapped -seed 4 -ticks 1 -save "+saved, time.Millisecond)
	for tick := uint64(4301); tick < want.Ticks; tick += 4301 {
		run(t, fmt.Sprintf("-demo -uncapped -ticks %d -load %[2]s -save %[2]s", tick, saved), time.Millisecond)
	}
	if got := run(t, "-demo -uncapped -load "+saved, time.Millisecond); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABareShipCanGoOnFromEveryCheckpoint(t *testing.T) {
	const breather = 3 * engine.TickRate
	a, _ := start(t, endless)
	s := a.game.Session
	for i := range a.game.Stages.Count() {
		stage, err := a.game.Stages.Get(i + 1)
		must(t, err)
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
				s.Scroll = from
				s.Down = rules.RestartTicks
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
			if s.Lives() < 3 {
				t.Logf("stage %d from %v: %d ships left", i+1, from, s.Lives())
			}
		}
	}
}

func TestAnIdleShipLosesInEveryStage(t *testing.T) {
	a, _ := start(t, endless)
	for stage := range a.game.Stages.Count() {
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
	for stage := range a.game.Stages.Count() {
		a.game.Start(rules.Setup{Players: 2, Stage: stage + 1})
		armFully(a.game.Session, stage)
		for range 2000 {
			a.engine.StepPlayer()
		}
		a.engine.Runtime.StopMusic() // its decoder allocates, on a goroutine of its own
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

// Every tick of a game, every boss included, once the same game has grown the tables.
func TestAWholeGameAllocatesNextToNothing(t *testing.T) {
	a, _ := start(t, endless+" -uncapped")
	ticks, again := rehearse(a, rules.Setup{})
	// The few are the particle pools, which a rewind shrinks, and Go's own caches of interface conversions.
	if n := testing.AllocsPerRun(1, func() { again(func(_ int, tick func()) { tick() }) }); n > 20 {
		t.Errorf("%v allocations in %d ticks", n, ticks)
	}
}

// rehearse has the autopilot play a whole game, always fully armed. It returns its
// length, and a function that plays it again from its inputs, with each tick run through wrap.
func rehearse(a app, setup rules.Setup) (ticks int, again func(wrap func(i int, tick func()))) {
	e, s := a.engine, a.game.Session
	a.game.Start(setup)
	var beginning ecs.Snapshot
	e.World.Snapshot(&beginning)
	var in engine.Inputs
	tick := func() {
		armFully(s, s.Stage)
		for i := range s.Players {
			s.Pilots[i].Lives = 3
		}
		e.StepAll(&in)
	}
	var inputs []engine.Inputs
	for pilot := autopilot.New(e, a.game); s.Phase != rules.Won && len(inputs) < longestGame; tick() {
		in = inputsOf(pilot)
		inputs = append(inputs, in)
	}
	return len(inputs), func(wrap func(int, func())) {
		e.World.Restore(&beginning)
		for i := range inputs {
			in = inputs[i]
			wrap(i, tick)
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
		a.engine.StepPlayer()
		if a.game.Session.Over() {
			a.game.Start(rules.Setup{})
		}
	}
}

// BenchmarkHeaviestTick plays a whole game on hard, for two players who are always fully armed, from
// inputs that the autopilot gave beforehand. Each tick counts with the least time that it took in any round.
func BenchmarkHeaviestTick(b *testing.B) {
	a, _ := start(b, endless+" -uncapped")
	ticks, again := rehearse(a, rules.Setup{Players: 2, Difficulty: rules.Hard})
	times := slices.Repeat([]time.Duration{time.Hour}, ticks)
	for b.Loop() {
		again(func(i int, tick func()) {
			began := time.Now()
			tick()
			times[i] = min(times[i], time.Since(began))
		})
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "ticks")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "heaviest-ms")
}
