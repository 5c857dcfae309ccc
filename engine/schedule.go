package engine

import (
	"fmt"
	"iter"
	"math"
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
	// BeforeRollback runs when ticks are about to be undone and run again, with the world as it was last drawn.
	BeforeRollback
	// AfterRollback runs when those ticks have run again. With BeforeRollback it lets drawing smooth over a correction.
	AfterRollback
	// Remember runs before the last tick of a frame that will interpolate, to note where things were.
	Remember
	// Tick is the simulation. It runs TickRate times a second: in one frame not at all, in another several times.
	Tick
	// AfterTick follows each run of a tick, to observe it, as for sounds. Like Tick,
	// it runs again when a tick is repeated: see [Engine.Repeating].
	AfterTick
	// Final runs exactly once for each tick, when that tick can no longer be undone, with the world as
	// it was then. It is for what must never be taken back, such as a stored score. Offline it
	// follows AfterTick at once; online it waits for every player's input.
	Final
	// Draw runs once a frame, or once for each of its [Views].
	Draw
	// Overlay draws over everything in Draw.
	Overlay
	phaseCount
)

// String returns the constant's name.
func (p Phase) String() string {
	return [phaseCount]string{
		"Tools", "Frame", "BeforeRollback", "AfterRollback", "Remember", "Tick", "AfterTick", "Final", "Draw", "Overlay",
	}[p]
}

// Order is a system's place in its phase. Systems of a lower order run first, and so are
// drawn underneath. Those of one order run as they were added. Any number will do.
type Order int

// The orders that the engine's parts draw at, whenever they are installed.
const (
	BackdropOrder Order = -200
	MapOrder      Order = -100
	// WorldOrder is that of sprites, and of every system that is given no other.
	WorldOrder  Order = 0
	EffectOrder Order = 100
	MenuOrder   Order = 200
	ToolOrder   Order = 300
)

// System is a named function in the schedule.
type System struct {
	Phase Phase
	Order Order
	Name  string
	// Time is how long it last took while [Engine.Profile] was set.
	Time time.Duration
	run  func()
}

// Add puts a system after the others of [WorldOrder] in a phase. Its name must be new in
// that phase. A change to a phase that is running applies from its next run.
func (e *Engine) Add(phase Phase, name string, run func()) { e.AddAt(phase, WorldOrder, name, run) }

// AddAt is [Engine.Add] at another order.
func (e *Engine) AddAt(phase Phase, order Order, name string, run func()) {
	systems := e.systems[phase]
	i := len(systems)
	for i > 0 && systems[i-1].Order > order {
		i--
	}
	e.insert(i, System{Phase: phase, Order: order, Name: name, run: run})
}

// Prepend puts a system at the start of a phase, before those of every order.
func (e *Engine) Prepend(phase Phase, name string, run func()) {
	e.insert(0, System{Phase: phase, Order: math.MinInt, Name: name, run: run})
}

// AddBefore puts a system just before the one called next, and gives it the same order.
func (e *Engine) AddBefore(phase Phase, next, name string, run func()) {
	i := e.find(phase, next)
	if i < 0 {
		panic(fmt.Sprintf("engine: the %v phase has no system %q; add it before %q", phase, next, name))
	}
	e.insert(i, System{Phase: phase, Order: e.systems[phase][i].Order, Name: name, run: run})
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

// insert leaves the old list as it is, because its phase may be running.
func (e *Engine) insert(i int, s System) {
	if e.find(s.Phase, s.Name) >= 0 {
		panic(fmt.Sprintf("engine: the %v phase already has a system %q; choose another name", s.Phase, s.Name))
	}
	e.systems[s.Phase] = slices.Insert(slices.Clone(e.systems[s.Phase]), i, s)
}

func (e *Engine) run(phase Phase) { e.runSystems(e.systems[phase]) }

func (e *Engine) runSystems(systems []System) {
	for i := range systems {
		if e.SyncTest {
			e.syncTester().runSystem(&systems[i], i)
		} else {
			e.runSystem(&systems[i])
		}
	}
}

func (e *Engine) runSystem(s *System) {
	e.systemsRunning++
	e.turn++
	if e.Profile {
		start := time.Now()
		s.run()
		s.Time = time.Since(start)
	} else {
		s.run()
	}
	e.systemsRunning--
	e.turn++
}

// Turn identifies the run of a system that is in progress, and is 0 outside one. It changes when the system
// steps the engine or replaces the world. A part keeps it with a cache that need only catch up once for each
// system that asks. It differs between machines, so it must not reach the world.
func (e *Engine) Turn() uint64 {
	if e.systemsRunning == 0 {
		return 0
	}
	return e.turn
}
