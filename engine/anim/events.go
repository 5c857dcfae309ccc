package anim

import (
	"errors"
	"iter"
	"math"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
)

// maxEventFrames is the most frames whose events one tick reports for one entity.
const maxEventFrames = 1 << 16

// Events is the component that makes an entity's animation report the events of its frames:
// see [System.Events]. It holds which frames began in the latest tick, and has nothing to set.
type Events struct {
	// These name the animation that played in that tick.
	sheet   assets.ID[assets.Sheet]
	machine assets.ID[Machine]
	tag     string
	state   string

	// A step counts the frames of a tag, on through its cycles. The steps that began
	// run from first, upwards if count is positive and downwards if it is negative.
	first int64
	count int32

	// shown is the time in the animation that was shown, and nextTicks is where the player was left for the next tick.
	shown     time.Duration
	nextTicks float64
}

// Needs names the part that reports events, for the engine's warning.
func (Events) Needs() string { return installCall }

// record notes the frames that have begun since the tick before, up to the one that p is about to show.
func (ev *Events) record(p *Player, c *clip, a *Animator) {
	if c.tag == nil {
		*ev = Events{}
		return
	}
	var machine assets.ID[Machine]
	var state string
	if a != nil {
		machine, state = a.Machine, a.State
	}
	same := ev.sheet == p.Sheet && ev.tag == p.Tag && ev.state == state
	before := p.stepAt(c, ev.shown)
	shown, rewoundCycles := p.timeShown(c)
	step := p.stepAt(c, shown)
	played := ev.nextTicks == p.Ticks
	*ev = Events{sheet: p.Sheet, machine: machine, tag: p.Tag, state: state, first: step, shown: shown}
	switch {
	case same && played:
		distance := step - rewoundCycles*int64(len(c.tag.Frames)) - before
		ev.count = int32(min(max(distance, -maxEventFrames), maxEventFrames))
		ev.first = step - int64(ev.count) + ev.direction()
	case !same || p.Ticks == 0 || step != before:
		// It has started, restarted or been moved, so no frame was passed on the way.
		ev.count = 1
	}
}

func (ev *Events) direction() int64 {
	if ev.count < 0 {
		return -1
	}
	return 1
}

// timeShown returns the time in the animation that shows. A loop that runs backwards has
// whole cycles added to its time to keep that above 0, and their number is returned too.
func (p *Player) timeShown(c *clip) (shown time.Duration, rewoundCycles int64) {
	if !(p.Speed < 0) {
		return durationOf(p.Ticks), 0
	}
	left := p.ticksLeft(c)
	if cycles := math.Round((left - p.Ticks) / c.ticks()); p.loops(c.tag) && cycles > 0 {
		rewoundCycles = int64(min(cycles, maxEventFrames+1))
	}
	return max(durationOf(left)-1, 0), rewoundCycles
}

// stepAt returns the step that shows at a time, which stops at the last of an animation that ends.
func (p *Player) stepAt(c *clip, shown time.Duration) int64 {
	step := c.tag.Passed(shown)
	switch {
	case c.tag.Length > 0:
		return min(step, int64(c.tag.Length-1))
	case !p.loops(c.tag):
		return min(step, int64(len(c.tag.Frames)-1))
	}
	return step
}

// Events yields, in order, the events of the frames that began in an entity's latest animation tick,
// including frames too short to be shown. They stay until the next one, so every Tick
// system sees each exactly once. The entity needs the component [Events].
func (s *System) Events(e ecs.Entity) iter.Seq[string] {
	return func(yield func(string) bool) { s.eachEvent(s.eventsOf(e), yield) }
}

// Fired reports whether [System.Events] has an event of that name.
func (s *System) Fired(e ecs.Entity, name string) bool {
	fired := false
	s.eachEvent(s.eventsOf(e), func(event string) bool {
		fired = event == name
		return !fired
	})
	return fired
}

var errNoEvents = errors.New("a system asked for the events of an animated entity that has no anim.Events; add that component to it")

func (s *System) eventsOf(e ecs.Entity) *Events {
	ev := s.events.Get(e)
	if ev == nil && !s.warnedOfEvents && s.players.Get(e) != nil {
		s.warnedOfEvents = true
		s.report(errNoEvents)
	}
	return ev
}

// hasEvents reports whether any of the frames that began has an event.
func (s *System) hasEvents(ev *Events) bool {
	found := false
	s.eachEvent(ev, func(string) bool {
		found = true
		return false
	})
	return found
}

func (s *System) eachEvent(ev *Events, yield func(string) bool) {
	if ev == nil || ev.count == 0 {
		return
	}
	loaded, ok := assets.Get(s.manager, ev.sheet)
	if !ok || loaded.Tag(ev.tag) == nil {
		return
	}
	var ofState map[int][]string
	if machine, ok := assets.Get(s.manager, ev.machine); ok && machine.byName[ev.state] != nil {
		ofState = machine.byName[ev.state].events
	}
	frames := loaded.Tag(ev.tag).Frames
	length := int64(len(frames))
	for i := range min(int64(ev.count)*ev.direction(), maxEventFrames) {
		place := int(((ev.first+i*ev.direction())%length + length) % length)
		for _, names := range [...][]string{loaded.Events(frames[place]), ofState[place]} {
			for _, name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}
}
