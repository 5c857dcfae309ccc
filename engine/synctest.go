package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/ecs"
)

// ErrOutOfSync is wrapped by what [Engine.SyncTest] finds. The error names the tick, the
// system, and the entity, component and field that first differ.
var ErrOutOfSync = errors.New("the sync test failed")

const (
	// syncDepth is how many ticks the sync test repeats every syncDeepEvery ticks. Otherwise it repeats one.
	// State outside the world that one tick writes and an earlier one reads shows only in the longer repeat.
	syncDepth     = 8
	syncDeepEvery = 4

	syncRemedy = "keep what a tick remembers in the world, and see what `sortie vet` reports"
)

// syncTester runs each tick, rewinds, runs it again, and compares the world after each system.
type syncTester struct {
	timeline *timeline
	// firstRuns holds, for each tick of the timeline, the world after each Tick system in its first run.
	firstRuns [syncDepth + 1][]*ecs.Snapshot
	// secondRun holds the same for the tick that is being repeated.
	secondRun []*ecs.Snapshot
	// schedule is the Tick phase as it has been since the tick called base, the earliest that can be gone back to.
	schedule []System
	base     uint64
	// beforeWatcher is the world before a system that must not change it.
	beforeWatcher ecs.Snapshot
	failure       error
}

func (e *Engine) syncTester() *syncTester {
	if e.tester == nil {
		e.tester = &syncTester{timeline: newTimeline(e, syncDepth), base: e.Ticks()}
	}
	return e.tester
}

// step runs a tick and tests it.
func (s *syncTester) step(in *Inputs) {
	t, e := s.timeline, s.timeline.engine
	if !s.sameSchedule() || e.World.Checksum() != t.at(t.present).world.Checksum() {
		// A test, a tool or a loaded game has changed things since the last tick, which a longer repeat would undo.
		s.schedule = e.systems[Tick]
		s.base = e.Ticks()
		t.restart()
	}
	t.advance(in)
	from := t.present
	if t.present%syncDeepEvery == 0 {
		from -= min(syncDepth, t.present-s.base) - 1
	}
	if !s.sameSchedule() {
		s.fail("tick %d added or removed a Tick system, which a rollback cannot undo; "+
			"keep the system, and have it test a value in the world", t.present)
	}
	if s.failure == nil {
		s.repeat(from)
	}
	t.commit(t.present)
	s.report()
}

func (s *syncTester) sameSchedule() bool {
	return slices.EqualFunc(s.schedule, s.timeline.engine.systems[Tick], func(a, b System) bool { return a.Name == b.Name })
}

func (s *syncTester) repeat(from uint64) {
	t, e := s.timeline, s.timeline.engine
	e.run(BeforeRollback)
	t.undo(from)
	for tick := from; tick <= t.present; tick++ {
		t.repeat(tick)
	}
	if t.sounds.added > 0 || len(t.sounds.recalled) > 0 || t.sounds.music.differs() {
		s.fail("ticks %d to %d made other calls for sound or music when they ran again; "+
			"keep a Voice, and whatever else decides what to play, in the world, or ask CurrentMusic", from, t.present)
	}
	t.endRepeats()
	e.run(AfterRollback)
}

// runSystem runs the system that is at index i of its phase, and checks what it did to the world.
func (s *syncTester) runSystem(system *System, i int) {
	e := s.timeline.engine
	switch {
	case system.Phase == Tick && e.session == nil:
		e.runSystem(system)
		s.checkTickSystem(i)
	case system.Phase <= Frame || system.Phase == Tick || system.Order >= MenuOrder || system.Phase == AfterTick && e.repeating:
		// Menus and tools may load a game or edit the world. A session compares its own ticks with other machines'.
		// An AfterTick system was checked in the tick's first run.
		e.runSystem(system)
	default:
		s.runWatcher(system)
	}
}

// checkTickSystem keeps the world after a Tick system. After the last one of a repeat, it compares the two runs.
func (s *syncTester) checkTickSystem(i int) {
	e := s.timeline.engine
	firstRun := &s.firstRuns[e.Ticks()%uint64(len(s.firstRuns))]
	run := firstRun
	if e.repeating {
		run = &s.secondRun
	}
	for len(*run) <= i {
		*run = append(*run, new(ecs.Snapshot))
	}
	e.World.Snapshot((*run)[i])
	if e.repeating && i == len(s.schedule)-1 && i < len(*firstRun) && (*firstRun)[i].Checksum() != s.secondRun[i].Checksum() {
		s.blame(*firstRun)
	}
}

// blame fails the test with the first system after which the repeat differs from the first run.
func (s *syncTester) blame(firstRun []*ecs.Snapshot) {
	for i, system := range s.schedule {
		if difference := s.secondRun[i].Diff(firstRun[i]); difference != nil {
			s.fail("tick %d came out differently when it ran again, first in system %q (the repeat, and the first run): %v; %s",
				s.timeline.engine.Ticks(), system.Name, difference, syncRemedy)
			return
		}
	}
}

// runWatcher runs a system that may only read the world.
func (s *syncTester) runWatcher(system *System) {
	e := s.timeline.engine
	tick := e.Ticks()
	e.World.Snapshot(&s.beforeWatcher)
	e.runSystem(system)
	if e.Ticks() != tick {
		return // it has loaded a game
	}
	if difference := e.World.DiffSnapshot(&s.beforeWatcher); difference != nil {
		s.fail("after tick %d, system %q of the %v phase changed the world (after, and before): %v; only Tick systems may",
			tick, system.Name, system.Phase, difference)
	}
	if e.running == nil {
		s.report()
	}
}

func (s *syncTester) fail(format string, args ...any) {
	if s.failure == nil {
		s.failure = fmt.Errorf("%w: %s", ErrOutOfSync, fmt.Sprintf(format, args...))
	}
}

// report stops the engine if the test has failed.
func (s *syncTester) report() {
	if s.failure != nil {
		s.timeline.engine.Stop(s.failure)
	}
}
