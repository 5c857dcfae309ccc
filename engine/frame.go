package engine

import "github.com/sortie/sortie/runtime"

// Run shows frames until the window closes or the engine stops. The last frame
// of a stopped engine shows its last tick exactly.
func (e *Engine) Run() error {
	for e.Runtime.IsWindowOpen() {
		e.Frame()
		if e.Stopped() {
			break
		}
	}
	return e.err
}

// Frame polls the input, runs the ticks that are due, draws and shows the result.
func (e *Engine) Frame() {
	rt := e.Runtime
	wasPaused := e.Paused
	if !e.started {
		// The game may have shown a menu in a loop of its own.
		rt.DiscardTickInput()
		e.started = true
	}
	rt.PollEvents()
	e.run(Tools)
	rt.EndTools()
	if screen := e.Actions.screen; screen != nil {
		screen.BeginFrame()
	}
	e.Actions.seatNewcomers(rt)
	e.frameInput.follow(e.Actions.Read(rt))
	e.run(Frame)
	if wasPaused || e.Paused {
		// What is pressed during a pause, or to end it, must not reach the first tick after it.
		rt.DiscardTickInput()
	}
	e.runTicks()
	e.parts.run(e)
	e.draw()
	rt.UpdateWindow()
}

// runTicks runs the ticks that are due in this frame.
func (e *Engine) runTicks() {
	speed := e.Speed
	if e.session != nil {
		speed = e.session.Receive()
	}
	for due := e.ticksDue(speed); due > 0 && !e.halted() && !e.Stopped(); due-- {
		if e.session != nil && !e.session.BeginTick() {
			e.interpolating = false
			continue
		}
		last := due == 1 && e.TicksPerFrame == 0
		if last {
			e.run(Remember)
		}
		e.stepSeats()
		e.interpolating = last
	}
	if e.halted() {
		e.interpolating = false
	}
	if e.session != nil {
		e.session.Flush()
	}
}

// halted reports whether a pause stops the ticks, which it does not in a shared world.
func (e *Engine) halted() bool { return e.Paused && e.session == nil }

func (e *Engine) ticksDue(speed float64) int {
	switch {
	case e.halted():
		return 0
	case e.TicksPerFrame > 0:
		return e.TicksPerFrame
	}
	elapsed := min(e.Runtime.FrameTime().Seconds()*TickRate, MaxCatchUp)
	return e.pacer.advance(elapsed * max(speed, 0))
}

// Draw runs the Draw and Overlay phases now, and shows the world exactly as it
// is, with no interpolation. It neither reads the input nor ends the frame: call
// it after [Engine.Step] and before the runtime's Screenshot.
func (e *Engine) Draw() {
	interpolating := e.interpolating
	e.interpolating = false
	e.parts.run(e)
	e.draw()
	e.interpolating = interpolating
}

func (e *Engine) draw() {
	if e.Background != (runtime.Color{}) {
		e.Runtime.ClearWindow(&e.Background)
	}
	e.drawViews()
	e.run(Overlay)
}

// StepPlayer runs one tick now, even while paused, on the input of the players or their
// controllers. In a shared world it does nothing if that tick has to wait for another machine.
func (e *Engine) StepPlayer() {
	if e.halted() {
		e.Runtime.RestoreTickInput()
	}
	s := e.session
	if s == nil {
		e.stepSeats()
		return
	}
	s.Receive()
	if e.session != nil && !e.Stopped() && s.BeginTick() {
		e.stepSeats()
	}
	s.Flush()
}

func (e *Engine) stepSeats() {
	e.Runtime.BeginTick()
	defer e.Runtime.EndTick()
	if e.playback != nil {
		e.playback.step()
		return
	}
	e.readSeats(&e.next, e.Paused && e.session != nil)
	switch {
	case e.stopped:
	case e.session != nil:
		e.session.Tick(&e.next)
	default:
		e.StepAll(&e.next)
	}
}

// Step runs one tick now, for the first player alone, on the given input. It reads no device.
func (e *Engine) Step(in Input) {
	e.next.Players = firstPlayer
	e.next.Of[0] = in
	e.StepAll(&e.next)
}

// StepAll is [Engine.Step] for several players.
func (e *Engine) StepAll(in *Inputs) {
	if e.session != nil || e.rollback != nil {
		panic("engine: Step in a shared world would make it differ from the others; call StepPlayer, or close the session first")
	}
	e.interpolating = false
	if e.SyncTest {
		e.syncTester().step(in)
	} else {
		e.runTick(in)
	}
	e.finishTick()
}

// runTick runs the phases that a rollback may run again.
func (e *Engine) runTick(in *Inputs) {
	e.beginTick(in)
	e.simulating = true
	e.run(Tick)
	e.simulating = false
	e.run(AfterTick)
}

// finishTick does what is due when the tick that the world is at has become final.
func (e *Engine) finishTick() {
	if e.recording != nil {
		e.recording.record()
	}
	if e.playback != nil {
		e.playback.verify()
	}
	e.parts.run(e)
	e.run(Final)
}
