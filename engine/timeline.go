package engine

import "github.com/sortie/sortie/ecs"

// timeline runs ticks so that the latest few can be undone and run again.
// Rollback and the sync test are both built on it.
type timeline struct {
	engine *Engine
	// ticks is a ring, indexed by tick number.
	ticks  []provisionalTick
	sounds soundFilter
	// present is the latest tick that has run, and shown is the one that the world is at.
	present, shown uint64
}

// provisionalTick is a tick that may yet be undone.
type provisionalTick struct {
	inputs Inputs
	// world is the state after the tick.
	world  ecs.Snapshot
	sounds tickSounds
	// stops means that a system called Stop, with stopErr.
	stops   bool
	stopErr error
}

// newTimeline returns a timeline that can undo so many ticks, starting from the world as it is.
func newTimeline(e *Engine, depth int) *timeline {
	t := &timeline{engine: e, ticks: make([]provisionalTick, depth+1)}
	t.restart()
	return t
}

// restart forgets the past, and starts from the world as it is.
func (t *timeline) restart() {
	t.present = t.engine.Ticks()
	t.shown = t.present
	t.engine.World.Snapshot(&t.at(t.present).world)
}

func (t *timeline) at(tick uint64) *provisionalTick { return &t.ticks[tick%uint64(len(t.ticks))] }

// advance runs a new tick.
func (t *timeline) advance(in *Inputs) {
	t.present++
	t.at(t.present).inputs = *in
	t.run(t.present)
}

// run runs a tick on its stored inputs. The world must be at the tick before.
func (t *timeline) run(tick uint64) {
	e := t.engine
	record := t.at(tick)
	record.stops = false
	record.stopErr = nil
	t.sounds.beginTick(e.Runtime, tick, &record.sounds)
	e.running = record
	e.sounds = &t.sounds
	defer func() {
		e.running = nil
		e.sounds = nil
		t.sounds.endTick(e.Runtime)
	}()
	e.runTick(&record.inputs)
	e.World.Snapshot(&record.world)
	t.shown = tick
}

// show puts the world as it was after a tick.
func (t *timeline) show(tick uint64) {
	if t.shown != tick {
		t.engine.World.Restore(&t.at(tick).world)
		t.shown = tick
	}
}

// undo puts the world as it was before a tick. Follow it with repeat for each tick
// that is to run again, and then with endRepeats.
func (t *timeline) undo(from uint64) {
	t.sounds.beginRepeats()
	for tick := from; tick <= t.present; tick++ {
		t.sounds.recall(&t.at(tick).sounds)
	}
	t.show(from - 1)
}

func (t *timeline) repeat(tick uint64) {
	t.engine.repeating = true
	defer func() { t.engine.repeating = false }()
	t.run(tick)
}

// endRepeats takes back the sounds of the undone ticks that the repeats have not made again.
func (t *timeline) endRepeats() { t.sounds.endRepeats(t.engine.Runtime) }

// commit carries out what a tick asked for that could not have been taken back.
func (t *timeline) commit(tick uint64) {
	record := t.at(tick)
	record.sounds.commit(t.engine.Runtime)
	if record.stops {
		t.engine.Stop(record.stopErr)
	}
}
