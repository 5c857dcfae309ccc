package engine_test

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func start(t testing.TB, seed uint64) (*engine.Engine, *headless.Device) {
	t.Helper()
	rt, device, err := headless.New(runtime.Config{Width: 8, Height: 8, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	return engine.New(rt, seed), device
}

func frames(e *engine.Engine, n int) {
	for range n {
		e.Frame()
	}
}

func TestTickRateIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{20, 60, 144, 1000} {
		e, device := start(t, 1)
		device.SetFrameTime(time.Second / time.Duration(rate))
		var shown float64
		e.Add(engine.Draw, "watch", func() {
			now := float64(e.Ticks()) + float64(e.Alpha())
			if step := now - shown; shown != 0 && (step < 59.9/float64(rate) || step > 60.1/float64(rate)) {
				t.Fatalf("at %d frames a second, the picture moved by %v ticks", rate, step)
			}
			shown = now
		})
		frames(e, 2*rate+1)
		if e.Ticks() < 120 || e.Ticks() > 121 {
			t.Errorf("two seconds at %d frames a second ran %d ticks", rate, e.Ticks())
		}
	}
}

func TestNoisyFramesAtTheTickRateRunOneTickEach(t *testing.T) {
	for _, hertz := range []float64{60, 59.94, 60.05, 30} {
		e, device := start(t, 1)
		random := engine.Random{State: 1}
		usual, uneven, late := uint64(math.Round(60/hertz)), 0, 0.0
		const count = 3000
		e.Frame()
		for range count {
			next := float64(random.Range(-1e6, 1e6))
			device.SetFrameTime(time.Duration(1e9/hertz + next - late))
			late = next
			before := e.Ticks()
			e.Frame()
			if e.Ticks()-before != usual {
				uneven++
			}
		}
		// A display that is 0.1% off has to make up a tick every thousand frames.
		if drift := float64(e.Ticks()) - count*60/hertz; uneven > 5 || math.Abs(drift) > 3 {
			t.Errorf("at %v Hz, %d frames ran another number of ticks, and the game is %v ticks off the clock", hertz, uneven, drift)
		}
	}
}

func TestOrderDecidesWhatIsDrawnOverWhat(t *testing.T) {
	e, _ := start(t, 1)
	nothing := func() {}
	e.AddAt(engine.Draw, engine.MenuOrder, "menu", nothing)
	e.Add(engine.Draw, "sprites", nothing)
	e.Prepend(engine.Draw, "camera", nothing)
	e.AddAt(engine.Draw, engine.MapOrder, "map", nothing)
	e.AddBefore(engine.Draw, "menu", "veil", nothing)
	e.Add(engine.Draw, "sparks", nothing)
	var names []string
	for system := range e.Systems() {
		names = append(names, system.Name)
	}
	if want := []string{"camera", "map", "sprites", "sparks", "veil", "menu"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

type sail struct{}

func (sail) Needs() string { return "wind.Install" }

func TestAComponentWithoutItsPartIsReportedOnce(t *testing.T) {
	for provided, want := range map[bool]string{
		false: "[entity #1 has a engine_test.sail, which does nothing until the game calls wind.Install]",
		true:  "[]",
	} {
		e, _ := start(t, 1)
		ecs.IDOf[sail](e.World)
		e.Frame()
		if provided {
			engine.Provide(e.World, "wind.Install")
		}
		for range 2 {
			e.World.Spawn(sail{})
			e.Frame()
		}
		if got := fmt.Sprint(e.Runtime.Assets().Warnings()); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestCatchUpIsCapped(t *testing.T) {
	e, device := start(t, 1)
	device.SetFrameTime(time.Minute)
	frames(e, 3)
	if e.Ticks() != 1+2*engine.MaxCatchUp {
		t.Errorf("ran %d ticks", e.Ticks())
	}
}

func TestExactlyOneTickSeesEachPress(t *testing.T) {
	for _, rate := range []int{12, 60, 500} {
		e, device := start(t, 1)
		device.SetFrameTime(time.Second / time.Duration(rate))
		fire := e.Actions.Define("fire", engine.Key(input.KeyZ))
		var seen [4]int
		e.Add(engine.Tick, "count", func() {
			for i, yes := range []bool{e.Input().Pressed(fire), e.Runtime.KeyWentDown(input.KeyZ), e.Runtime.KeyWentUp(input.KeyZ)} {
				if yes {
					seen[i]++
				}
			}
			seen[3] += len(e.Runtime.TypedText())
		})
		for range 5 {
			device.TapKey(input.KeyZ)
			device.TapKey(input.KeyZ)
			device.Type("zz")
			frames(e, max(rate/10, 2))
		}
		if seen != [4]int{10, 10, 10, 10} {
			t.Errorf("at %d frames a second, ticks saw %v of 10 presses", rate, seen)
		}
	}
}

func TestPauseAndSpeed(t *testing.T) {
	e, device := start(t, 1)
	fire := e.Actions.Define("fire", engine.Key(input.KeyZ))
	e.Add(engine.Tick, "check", func() {
		if e.Input().Pressed(fire) {
			t.Error("a press during the pause reached a tick")
		}
	})
	e.Paused = true
	device.TapKey(input.KeyZ)
	e.Frame()
	if !e.FrameInput().Pressed(fire) || e.Ticks() != 0 {
		t.Errorf("paused: %d ticks ran, or the frame missed the press", e.Ticks())
	}
	e.Paused, e.Speed = false, 0.25
	frames(e, 40)
	if e.Ticks() != 11 {
		t.Errorf("40 frames at quarter speed ran %d ticks", e.Ticks())
	}
}

func TestScheduleOrderAndStopping(t *testing.T) {
	e, _ := start(t, 1)
	var ran []string
	note := func(name string) func() { return func() { ran = append(ran, name) } }
	e.Add(engine.Draw, "draw", note("draw"))
	e.Add(engine.Tick, "b", note("b"))
	e.Add(engine.Tick, "once", func() { e.Remove(engine.Tick, "once") })
	e.Add(engine.Tick, "c", note("c"))
	e.AddBefore(engine.Tick, "b", "a", note("a"))
	e.TicksPerFrame, e.StopAt = 100, 2
	if err := e.Run(); err != nil || !slices.Equal(ran, []string{"a", "b", "c", "a", "b", "c", "draw"}) || e.Alpha() != 1 {
		t.Errorf("ran %v with alpha %v: %v", ran, e.Alpha(), err)
	}

	failure := errors.New("failure")
	e.StopAt = 0
	e.Add(engine.Tick, "fail", func() { e.Stop(failure) })
	if err := e.Run(); !errors.Is(err, failure) || e.Ticks() != 3 {
		t.Errorf("stopped at tick %d with %v", e.Ticks(), err)
	}
}

func TestRandomIsSplitMix64(t *testing.T) {
	r := engine.Random{}
	if got := r.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Errorf("the first number is %#x", got)
	}
	var counts [6]int
	for range 6000 {
		counts[r.IntN(6)]++
		if x := r.Range(-2, 3); x < -2 || x > 3 {
			t.Fatalf("Range(-2, 3) gave %v", x)
		}
	}
	if slices.Min(counts[:]) < 900 {
		t.Errorf("6000 dice gave %v", counts)
	}
}

func TestThePressThatEndsAPauseReachesNoTick(t *testing.T) {
	e, device := start(t, 1)
	pause := e.Actions.Define("pause", engine.Key(input.KeyP))
	e.Add(engine.Frame, "resume", func() { e.Paused = e.Paused && !e.FrameInput().Pressed(pause) })
	e.Add(engine.Tick, "pause", func() { e.Paused = e.Input().Pressed(pause) })
	for _, want := range []bool{true, false, true} {
		device.PressKey(input.KeyP)
		frames(e, 3)
		device.ReleaseKey(input.KeyP)
		frames(e, 3)
		if e.Paused != want {
			t.Fatalf("paused is %t, want %t", e.Paused, want)
		}
	}
}

func TestInputFromBeforeTheFirstFrameReachesNoTick(t *testing.T) {
	e, device := start(t, 1)
	device.TapKey(input.KeyEscape)
	device.TapKey(input.KeyEscape)
	device.Type("menu")
	e.Runtime.PollEvents()
	e.Add(engine.Tick, "check", func() {
		if e.Runtime.KeyWentDown(input.KeyEscape) || len(e.Runtime.TypedText()) > 0 {
			t.Errorf("tick %d saw what the player did before the engine ran", e.Ticks())
		}
	})
	frames(e, 3)
}
