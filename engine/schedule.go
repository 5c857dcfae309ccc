package engine

import (
	"fmt"
	"iter"
	"slices"
	"time"
)

// Phase is a point in a frame at which systems run.
type Phase uint8

// The phases, in the order in which they come. Only Tick systems may change the simulation.
const (
	// Tools runs first in every frame, for what may keep input from the game, such as an inspector.
	Tools Phase = iota
	// Frame runs once a frame, paused or not, for menus and the like.
	Frame
	// Remember runs before the last tick of a frame that will interpolate, to note where things were.
	Remember
	// Tick is the simulation. It runs TickRate times a second: in one frame not at all, in another several times.
	Tick
	// AfterTick follows each tick, to observe it: for sounds, recording and history.
	AfterTick
	// Draw runs once a frame.
	Draw
	// Overlay draws over everything in Draw.
	Overlay
	phaseCount
)

// String returns the constant's name.
func (p Phase) String() string {
	return [...]string{"Tools", "Frame", "Remember", "Tick", "AfterTick", "Draw", "Overlay"}[p]
}

// System is a named function in the schedule.
type System struct {
	Phase Phase
	Name  string
	// Time is how long it last took while [Engine.Profile] was set.
	Time time.Duration
	run  func()
}

// Add puts a system at the end of a phase. Its name must be new in that phase.
// A change to a phase that is running applies from its next run.
func (e *Engine) Add(phase Phase, name string, run func()) {
	e.insert(phase, len(e.systems[phase]), name, run)
}

// Prepend puts a system at the start of a phase.
func (e *Engine) Prepend(phase Phase, name string, run func()) { e.insert(phase, 0, name, run) }

// AddBefore puts a system just before the one called next.
func (e *Engine) AddBefore(phase Phase, next, name string, run func()) {
	i := e.find(phase, next)
	if i < 0 {
		panic(fmt.Sprintf("engine: the %v phase has no system %q; add it before %q", phase, next, name))
	}
	e.insert(phase, i, name, run)
}

// Remove takes a system out, and reports whether it was there.
func (e *Engine) Remove(phase Phase, name string) bool {
	i := e.find(phase, name)
	if i >= 0 {
		e.systems[phase] = slices.Delete(slices.Clone(e.systems[phase]), i, i+1)
	}
	return i >= 0
}

// Systems yields every system in the order in which they run.
func (e *Engine) Systems() iter.Seq[System] {
	return func(yield func(System) bool) {
		for _, systems := range e.systems {
			for _, s := range systems {
				if !yield(s) {
					return
				}
			}
		}
	}
}

func (e *Engine) find(phase Phase, name string) int {
	return slices.IndexFunc(e.systems[phase], func(s System) bool { return s.Name == name })
}

func (e *Engine) insert(phase Phase, i int, name string, run func()) {
	if e.find(phase, name) >= 0 {
		panic(fmt.Sprintf("engine: the %v phase already has a system %q; choose another name", phase, name))
	}
	e.systems[phase] = slices.Insert(slices.Clone(e.systems[phase]), i, System{Phase: phase, Name: name, run: run})
}

func (e *Engine) run(phase Phase) {
	systems := e.systems[phase]
	for i := range systems {
		if !e.Profile {
			systems[i].run()
			continue
		}
		start := time.Now()
		systems[i].run()
		systems[i].Time = time.Since(start)
	}
}
