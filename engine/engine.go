package engine

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/runtime"
)

const (
	// TickRate is the number of ticks in a second of the simulation.
	TickRate = 60
	// TickSeconds is the length of a tick.
	TickSeconds = 1.0 / TickRate
	// MaxCatchUp is the most ticks that a late frame runs at normal speed. A
	// slower machine slows the game down, and never falls ever further behind.
	MaxCatchUp = 5
)

// Clock is the world resource that counts the ticks run so far, the current one included.
type Clock struct{ Ticks uint64 }

// Engine holds a world and its systems. Its exported fields may be changed at any time, but for Runtime and World.
type Engine struct {
	Runtime runtime.IRuntime
	World   *ecs.World
	Actions *Actions

	// Background, unless it is the zero value, fills the picture before each Draw phase.
	Background runtime.Color
	// Controller, if set, gives each tick's input in place of that of seat 0, which it
	// receives. For other seats, or for more than one, see [Engine.AddController].
	Controller func(player Input) Input
	// Paused stops the ticks. Frames go on.
	Paused bool
	// Speed scales the passing of time. It starts at 1.
	Speed float64
	// TicksPerFrame, if not 0, is the number of ticks in every frame, whatever the time.
	TicksPerFrame int
	// StopAt, if not 0, stops the engine when that tick is final.
	StopAt uint64
	// Profile makes the engine time every system, for [Engine.Systems].
	Profile bool
	// SyncTest makes the engine rewind and repeat its ticks as it goes, as online play
	// does, and stop with [ErrOutOfSync] at the first that comes out differently.
	SyncTest bool

	seed    uint64
	systems [phaseCount][]System
	parts   partCheck
	views   Views

	clock  *Clock
	random *Random
	input  *Input
	others *OtherInputs

	frameInput  Input
	controllers []controller
	commands    [MaxPlayers][]Command
	// next holds the inputs of the tick that is about to run, so that no tick allocates them.
	next Inputs

	session   Session
	rollback  *Rollback
	tester    *syncTester
	recording *recorder
	playback  *playback

	pacer pacer
	// interpolating means that the Remember systems saw the state just before the last tick.
	interpolating bool
	// replacements counts the calls of WorldReplaced.
	replacements int
	// running is the tick whose Tick or AfterTick phase is running, if it may yet be undone.
	running *provisionalTick
	// sounds is what that tick's sounds and rumbles go through.
	sounds           *soundFilter
	repeating        bool
	simulating       bool
	systemsRunning   int
	turn             uint64
	started, stopped bool
	err              error
}

// New returns an engine with an empty world, whose random numbers follow from seed.
func New(rt runtime.IRuntime, seed uint64) *Engine {
	w := ecs.NewWorld()
	if rt != nil {
		w.SetNamer(rt.Assets())
	}
	e := &Engine{Runtime: rt, World: w, Actions: &Actions{}, Speed: 1, seed: seed, pacer: newPacer()}
	e.clock = ecs.SetResource(w, Clock{})
	e.random = ecs.SetResource(w, Random{State: seed})
	e.input = ecs.SetResource(w, Input{})
	// A resource keeps its address while it is absent, which this one is until there are other players.
	e.others = ecs.SetResource(w, OtherInputs{})
	ecs.RemoveResource[OtherInputs](w)
	return e
}

// Ticks returns the number of ticks run so far, the current one included.
func (e *Engine) Ticks() uint64 { return e.clock.Ticks }

// Elapsed returns the time that the simulation has run, for drawing what is animated by time.
func (e *Engine) Elapsed() time.Duration {
	return time.Duration(e.clock.Ticks) * time.Second / TickRate
}

// Random returns the world's random numbers. Only Tick systems should draw from it.
func (e *Engine) Random() *Random { return e.random }

// FrameInput returns the actions in this frame, on all devices together, for menus and
// other things that are outside the simulation. It works while paused.
func (e *Engine) FrameInput() *Input { return &e.frameInput }

// Repeating reports whether the current tick has run before, and was undone by a rollback or
// the sync test. Sounds need no such check. What a tick does to the world must not depend on it.
func (e *Engine) Repeating() bool { return e.repeating }

// Simulating reports whether the systems of the Tick phase are running. A part that differs between machines uses it to refuse them.
func (e *Engine) Simulating() bool { return e.simulating }

// Alpha says how far, from 0 to 1, Draw systems should show the world between
// the state that the Remember systems saw and the present one.
func (e *Engine) Alpha() float32 {
	if !e.interpolating || e.Stopped() {
		return 1
	}
	return e.pacer.alpha()
}

// Stop ends [Engine.Run] after this frame, and no further tick runs. Run returns the first
// err that is not nil. From a tick that is only predicted, it takes effect if and when that tick is final.
func (e *Engine) Stop(err error) {
	if t := e.running; t != nil {
		t.stops = true
		t.stopErr = cmp.Or(t.stopErr, err)
		return
	}
	e.stopped = true
	e.err = cmp.Or(e.err, err)
}

// Stopped reports whether Stop has been called or StopAt reached.
func (e *Engine) Stopped() bool {
	final := e.clock.Ticks
	if e.rollback != nil {
		final = e.rollback.final
	}
	return e.stopped || e.StopAt != 0 && final >= e.StopAt
}

// Err returns the first error that was given to [Engine.Stop], for a program that does not call Run.
func (e *Engine) Err() error { return e.err }

// warn logs a mistake of the game's, once.
func (e *Engine) warn(err error) {
	if e.Runtime == nil {
		slog.Warn(err.Error())
		return
	}
	e.Runtime.Assets().Warn(err)
}
