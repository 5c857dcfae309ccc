package enginetest

import (
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// Game is a game under test. It runs only inside the calls that let time pass,
// so between them the test may read and change anything. Use it from the test's goroutine.
type Game struct {
	// Device is the keyboard, mouse, gamepads and window. The next step sees what is done to it.
	*headless.Device
	// Runtime is what to build the game on.
	Runtime runtime.IRuntime
	// Tolerance is how far a picture may be from its reference. It starts at 2 levels and no pixels.
	Tolerance Tolerance

	t      testing.TB
	played []string

	next  func() (struct{}, bool)
	yield func(struct{}) bool
	// running means that the game has the turn, and not the test.
	running, ended bool
	err            error
}

// New starts a headless runtime, which is closed when the test ends. Unless
// config has a Log of its own, each warning fails the test.
func New(t testing.TB, config runtime.Config) *Game {
	t.Helper()
	if config.Log == nil {
		config.Log = slog.New(slog.NewTextHandler(failer{t}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	}
	rt, device, err := headless.New(config)
	if err != nil {
		t.Fatalf("starting the runtime: %v", err)
	}
	t.Cleanup(func() {
		if err := rt.Close(); err != nil {
			t.Errorf("closing the runtime: %v", err)
		}
	})
	g := &Game{Device: device, Tolerance: Tolerance{Levels: 2}, t: t}
	g.Runtime = &watched{rt, g}
	ear := &listener{game: g}
	ear.Audio = rt.RouteAudio(ear)
	return g
}

// failer turns each line of a log into a failure.
type failer struct{ t testing.TB }

func (f failer) Write(line []byte) (int, error) {
	f.t.Errorf("the game logged a warning: %s", strings.TrimSpace(string(line)))
	return len(line), nil
}

// Run takes a game that owns its loop: the function that main gives to auto.Run.
// Each step runs it up to its next UpdateWindow, as a frame of 1/60 s. When the
// test ends, its window is closed, so that it returns.
func (g *Game) Run(game func(runtime.IRuntime) error) {
	if g.next != nil {
		panic("enginetest: this Game is already running; call New for each game")
	}
	var stop func()
	g.next, stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			// The test's goroutine reports it, and would otherwise lose the game's stack.
			if cause := recover(); cause != nil && cause != (abandoned{}) {
				g.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
			g.ended = true
		}()
		g.yield = yield
		g.err = game(g.Runtime)
	})
	g.t.Cleanup(func() {
		if g.yield != nil && !g.ended {
			g.Runtime.CloseWindow()
			g.resume()
		}
		g.running = true
		stop()
		if g.err != nil {
			g.t.Errorf("the game failed as its window closed: %v", g.err)
		}
	})
}

// RunEngine takes an engine that was built on g.Runtime. Each step is one frame
// with exactly one tick, or none while it is paused, and the picture shows that
// tick with no interpolation. Set its TicksPerFrame afterwards to draw less often.
func (g *Game) RunEngine(e *engine.Engine) {
	if e.Runtime != g.Runtime {
		panic("enginetest: the engine has another runtime; build it on Game.Runtime")
	}
	e.TicksPerFrame = 1
	g.Run(func(runtime.IRuntime) error { return e.Run() })
}

// SyncTest makes e rewind and repeat its ticks from now on, as online play does, and fails the
// test with the system, entity, component and field at which a repeat first comes
// out differently. It covers the ticks of [Game.Step] and of the engine's own Step.
func (g *Game) SyncTest(e *engine.Engine) {
	e.SyncTest = true
	g.t.Cleanup(func() {
		if err := e.Err(); errors.Is(err, engine.ErrOutOfSync) && !g.t.Failed() {
			g.t.Errorf("%v", err)
		}
	})
}

func (g *Game) resume() {
	g.running = true
	g.next()
	g.running = false
}

// abandoned unwinds a game that goes on showing frames after its window has closed.
type abandoned struct{}

// Step runs a number of frames, or fewer if the game returns. To step a game
// that has already returned fails the test.
func (g *Game) Step(frames int) {
	g.t.Helper()
	if g.next == nil {
		panic("enginetest: there is no game to step; call Run or RunEngine first")
	}
	if g.ended && frames > 0 {
		g.t.Fatal("the game has ended, so it cannot run another frame")
	}
	for ; frames > 0 && !g.ended; frames-- {
		g.resume()
	}
	if err := g.err; err != nil {
		g.err = nil
		g.t.Fatalf("the game failed: %v", err)
	}
}

// Until steps until done returns true, and returns the number of frames that it
// took. It fails the test, saying what it waited for, after limit frames.
func (g *Game) Until(what string, limit int, done func() bool) (frames int) {
	g.t.Helper()
	for ; !done(); frames++ {
		if g.ended {
			g.t.Fatalf("the game ended after %d frames of waiting for %s", frames, what)
		}
		if frames >= limit {
			g.t.Fatalf("still waiting for %s after %d frames", what, frames)
		}
		g.Step(1)
	}
	return frames
}

// Ended reports whether the game has returned. It does so in the step after its last frame.
func (g *Game) Ended() bool { return g.ended }

// watched is the runtime that the game gets. It hands over to the test after each frame.
type watched struct {
	runtime.IRuntime
	game *Game
}

func (w *watched) UpdateWindow() {
	w.IRuntime.UpdateWindow()
	// A test may also show frames by itself, while the game waits.
	if w.game.running && !w.game.yield(struct{}{}) {
		panic(abandoned{})
	}
}
