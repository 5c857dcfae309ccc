package engine

import (
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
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
	// Controller, if set, gives each tick's input in place of the player's, which it receives.
	Controller func(player Input) Input
	// Paused stops the ticks. Frames go on.
	Paused bool
	// Speed scales the passing of time. It starts at 1.
	Speed float64
	// TicksPerFrame, if not 0, is the number of ticks in every frame, whatever the time.
	TicksPerFrame int
	// StopAt, if not 0, stops the engine when the tick count reaches it.
	StopAt uint64
	// Profile makes the engine time every system, for [Engine.Systems].
	Profile bool

	seed    uint64
	systems [phaseCount][]System

	clock      *Clock
	random     *Random
	input      *Input
	frameInput Input

	// due is the time that has not been simulated, in ticks.
	due float64
	// interpolating means that the Remember systems saw the state just before the last tick.
	interpolating    bool
	started, stopped bool
	err              error
}

// New returns an engine with an empty world, whose random numbers follow from seed.
func New(rt runtime.IRuntime, seed uint64) *Engine {
	w := ecs.NewWorld()
	return &Engine{
		Runtime: rt, World: w, Actions: &Actions{}, Speed: 1, seed: seed, due: 1,
		clock:  ecs.SetResource(w, Clock{}),
		random: ecs.SetResource(w, Random{State: seed}),
		input:  ecs.SetResource(w, Input{}),
	}
}

// Ticks returns the number of ticks run so far, the current one included.
func (e *Engine) Ticks() uint64 { return e.clock.Ticks }

// Elapsed returns the time that the simulation has run, for drawing what is animated by time.
func (e *Engine) Elapsed() time.Duration {
	return time.Duration(e.clock.Ticks) * time.Second / TickRate
}

// Random returns the world's random numbers. Only Tick systems should draw from it.
func (e *Engine) Random() *Random { return e.random }

// Input returns the current tick's input. The pointer never changes.
func (e *Engine) Input() *Input { return e.input }

// FrameInput returns the player's actions in this frame, for menus and other
// things that are outside the simulation. It works while paused.
func (e *Engine) FrameInput() *Input { return &e.frameInput }

// Alpha says how far, from 0 to 1, Draw systems should show the world between
// the state that the Remember systems saw and the present one.
func (e *Engine) Alpha() float32 {
	if !e.interpolating || e.Stopped() {
		return 1
	}
	return float32(e.due)
}

// Stop ends [Engine.Run] after this frame, and no further tick runs. Run returns
// the first err that is not nil.
func (e *Engine) Stop(err error) {
	if e.stopped = true; e.err == nil {
		e.err = err
	}
}

// Stopped reports whether Stop has been called or StopAt reached.
func (e *Engine) Stopped() bool { return e.stopped || e.StopAt != 0 && e.clock.Ticks >= e.StopAt }

// Run shows frames until the window closes or the engine stops. The last frame
// of a stopped engine shows its last tick exactly.
func (e *Engine) Run() error {
	for e.Runtime.IsWindowOpen() {
		if e.Frame(); e.Stopped() {
			break
		}
	}
	return e.err
}

// Frame polls the input, runs the ticks that are due, draws and shows the result.
func (e *Engine) Frame() {
	rt, wasPaused := e.Runtime, e.Paused
	if !e.started {
		// The game may have shown a menu in a loop of its own.
		rt.DiscardTickInput()
		e.started = true
	}
	rt.PollEvents()
	e.run(Tools)
	e.frameInput = e.Actions.Read(rt).after(&e.frameInput)
	e.run(Frame)
	if wasPaused || e.Paused {
		// What is pressed during a pause, or to end it, must not reach the first tick after it.
		rt.DiscardTickInput()
	}
	for ticks := e.ticksDue(rt.FrameTime()); ticks > 0 && !e.Paused && !e.Stopped(); ticks-- {
		remember := ticks == 1 && e.TicksPerFrame == 0
		if remember {
			e.run(Remember)
		}
		e.StepPlayer()
		e.interpolating = remember
	}
	if e.Paused {
		e.interpolating = false
	}
	e.draw()
	rt.UpdateWindow()
}

// Draw runs the Draw and Overlay phases now, and shows the world exactly as it
// is, with no interpolation. It neither reads the input nor ends the frame: call
// it after [Engine.Step] and before the runtime's Screenshot.
func (e *Engine) Draw() {
	interpolating := e.interpolating
	e.interpolating = false
	e.draw()
	e.interpolating = interpolating
}

func (e *Engine) draw() {
	if e.Background != (runtime.Color{}) {
		e.Runtime.ClearWindow(&e.Background)
	}
	e.run(Draw)
	e.run(Overlay)
}

func (e *Engine) ticksDue(elapsed time.Duration) int {
	switch {
	case e.Paused:
		return 0
	case e.TicksPerFrame > 0:
		return e.TicksPerFrame
	}
	e.due += min(elapsed.Seconds()*TickRate, MaxCatchUp) * max(e.Speed, 0)
	ticks := int(e.due)
	e.due -= float64(ticks)
	return ticks
}

// StepPlayer runs one tick now, even while paused, on the input of the player or the Controller.
func (e *Engine) StepPlayer() {
	e.Runtime.BeginTick()
	in := e.Actions.Read(e.Runtime)
	if e.Controller != nil {
		in = e.Controller(in)
	}
	if !e.stopped {
		e.Step(in)
	}
	e.Runtime.EndTick()
}

// Step runs one tick now, on the given input. It does not use the runtime.
func (e *Engine) Step(in Input) {
	in.Pointer = geom.V(plain(in.Pointer.X), plain(in.Pointer.Y))
	*e.input = in.after(e.input)
	e.clock.Ticks++
	e.interpolating = false
	e.run(Tick)
	e.run(AfterTick)
}
