package engine

import "fmt"

// Rollback runs ticks on inputs that are only predicted, and runs them again when the
// true ones are known. Package netplay is built on it, and a game needs it only for a [Session] of its own.
type Rollback struct {
	// OnFinal, if set, is called for each tick as it becomes final, with the world as it was then.
	OnFinal func()

	timeline *timeline
	final    uint64
	// wrong is the first tick whose inputs have been revised since it ran, or 0.
	wrong uint64
}

// StartRollback takes the world as it is to be final, and lets up to depth ticks after
// the last final one be predicted. Until Close, only the Rollback may step the engine.
func (e *Engine) StartRollback(depth int) *Rollback {
	if e.rollback != nil || depth < 1 {
		panic("engine: StartRollback needs a depth of 1 or more, and any earlier Rollback closed")
	}
	e.rollback = &Rollback{timeline: newTimeline(e, depth), final: e.Ticks()}
	return e.rollback
}

// Final returns the latest tick that is final.
func (r *Rollback) Final() uint64 { return r.final }

// CanStep reports whether there is room for another tick, and the engine would not stop before it.
func (r *Rollback) CanStep() bool {
	t := r.timeline
	stopAt := t.engine.StopAt
	return t.present-r.final < uint64(len(t.ticks)-1) && (stopAt == 0 || t.present < stopAt)
}

// Step runs the next tick. It panics unless [Rollback.CanStep] is true.
func (r *Rollback) Step(in *Inputs) {
	if !r.CanStep() {
		panic("engine: Rollback.Step has no room for another tick; call Settle first, and check CanStep")
	}
	r.timeline.engine.interpolating = false
	r.timeline.advance(in)
}

// Revise replaces the inputs of a tick that has run and is not final. If they are
// new, the next [Rollback.Settle] runs that tick and all after it again.
func (r *Rollback) Revise(tick uint64, in *Inputs) {
	if tick <= r.final || tick > r.timeline.present {
		panic(fmt.Sprintf("engine: Revise of tick %d; give one after %d and up to %d", tick, r.final, r.timeline.present))
	}
	stored := &r.timeline.at(tick).inputs
	if *stored == *in {
		return
	}
	*stored = *in
	if r.wrong == 0 || tick < r.wrong {
		r.wrong = tick
	}
}

// Settle runs the revised ticks again, and makes every tick up to final, that has run,
// final. It returns the number of ticks that ran again. If a final tick stops
// the engine, the world is left at that tick.
func (r *Rollback) Settle(final uint64) (repeated int) {
	t, e := r.timeline, r.timeline.engine
	final = min(final, t.present)
	from := r.wrong
	r.wrong = 0
	if from != 0 {
		e.run(BeforeRollback)
	}
	for r.final < final && r.final+1 != from && !e.stopped {
		t.show(r.final + 1)
		r.finish()
	}
	if e.stopped {
		r.dropPredictions()
		if from != 0 {
			e.run(AfterRollback)
		}
		return 0
	}
	if from == 0 {
		t.show(t.present)
		return 0
	}
	t.undo(from)
	for tick := from; tick <= t.present && !e.stopped; tick++ {
		t.repeat(tick)
		repeated++
		if tick <= final {
			r.finish()
		}
	}
	t.endRepeats()
	t.present = t.shown
	e.run(AfterRollback)
	return repeated
}

// finish makes the next tick final. The world must be at that tick.
func (r *Rollback) finish() {
	r.final++
	r.timeline.commit(r.final)
	if r.OnFinal != nil {
		r.OnFinal()
	}
	r.timeline.engine.finishTick()
}

// WithFinalWorld calls f with the world as it was at the last final tick. f must only read it.
func (r *Rollback) WithFinalWorld(f func()) {
	t := r.timeline
	if t.engine.running != nil {
		panic("engine: WithFinalWorld in the middle of a tick would undo that tick; call it from another phase")
	}
	shown := t.shown
	t.show(r.final)
	defer t.show(shown)
	f()
}

// dropPredictions undoes the ticks that are not final.
func (r *Rollback) dropPredictions() {
	t := r.timeline
	t.undo(r.final + 1)
	t.endRepeats()
	t.present = r.final
	r.wrong = 0
}

// Close puts the world back to the last final tick, and lets the engine step by itself again.
func (r *Rollback) Close() {
	if e := r.timeline.engine; e.rollback == r {
		r.dropPredictions()
		e.rollback = nil
		e.interpolating = false
	}
}
