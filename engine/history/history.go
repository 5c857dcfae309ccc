package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// What a [History] starts with.
const (
	DefaultTicks  = 10 * engine.TickRate
	DefaultBudget = 128 << 20
)

// Reasons that [History.Err] gives.
var (
	ErrShared   = errors.New("history: a world that is shared online cannot be rewound")
	ErrTooLarge = errors.New("history: a snapshot of the world takes over half of the budget; raise History.Budget")
)

// History is a row of moments, numbered from 0, the oldest. Its fields may be changed at any time.
type History struct {
	// Ticks is how far back it reaches.
	Ticks int
	// Budget bounds its memory, in bytes. A world too large for two snapshots in that is not recorded.
	Budget int

	engine  *engine.Engine
	moments []moment
	spare   *ecs.Snapshot
	bytes   int
	// at is the moment that the world was last put in, or -1 if a tick has run since.
	at int

	// These describe the latest try to record.
	size     int // the memory that a moment takes
	entities int
	tried    uint64 // the tick
	refusal  error
}

type moment struct {
	tick  uint64
	world *ecs.Snapshot
	// retained is the memory that the game had let go of by the next moment, and that this one keeps.
	retained int
}

// Install adds a system called "history" to e's AfterTick phase.
func Install(e *engine.Engine) *History {
	h := &History{Ticks: DefaultTicks, Budget: DefaultBudget, engine: e, at: -1}
	e.Add(engine.AfterTick, "history", h.afterTick)
	return h
}

// Len returns the number of moments.
func (h *History) Len() int { return len(h.moments) }

// TicksAt returns what [engine.Engine.Ticks] was at a moment.
func (h *History) TicksAt(i int) uint64 { return h.moments[i].tick }

// Bytes estimates the memory that the moments hold: their snapshots, and what
// those keep from being collected.
func (h *History) Bytes() int { return h.bytes }

// Err returns why nothing is being recorded, or nil: [ErrShared], [ErrTooLarge],
// or the error of [ecs.World.TrySnapshot]. Recording goes on by itself once the cause has gone.
func (h *History) Err() error {
	switch {
	case h.engine.Shared():
		return ErrShared
	case h.refusal == nil && h.size > h.Budget/2:
		return ErrTooLarge
	}
	return h.refusal
}

// Position returns the moment that the world is at, or Len if it has moved on from them all.
func (h *History) Position() int {
	if h.at < 0 {
		return len(h.moments)
	}
	return h.at
}

// Spacing returns the ticks from one moment to the next: 1, unless the world is large.
func (h *History) Spacing() int {
	// Two are set aside: for the far end of the span, and for the present when it is left.
	fit := max(h.Budget/max(h.size, 1)-2, 1)
	return max((h.Ticks+fit-1)/fit, 1)
}

// Seek puts the world back as it was at a moment. The later ones stay, until a
// tick runs or Record is called. To be able to return to the present, call Record first.
// While the world is shared online, Seek does nothing.
func (h *History) Seek(i int) {
	if h.engine.Shared() {
		return
	}
	if i < 0 || i >= len(h.moments) {
		panic("history: Seek to a moment that is not there; give one from 0 to below Len")
	}
	h.engine.World.Restore(h.moments[i].world)
	h.at = i
}

// Record makes the world as it is now the last moment, and drops any later ones.
// If it cannot, it drops them all, and [History.Err] says why.
func (h *History) Record() {
	if h.engine.Shared() {
		h.forget()
		return
	}
	now := h.engine.Ticks()
	h.dropFrom(now)
	for len(h.moments) > 1 && h.moments[1].tick+uint64(max(h.Ticks, 0)) <= now ||
		len(h.moments) > 0 && h.bytes+h.size > h.Budget {
		h.drop(0)
	}
	s := h.spare
	h.spare = nil
	if s == nil {
		s = new(ecs.Snapshot)
	}
	h.tried = now
	h.entities = h.engine.World.Len()
	h.refusal = take(h.engine.World, s)
	if h.refusal == nil {
		h.add(now, s)
	}
	if h.Err() != nil {
		h.forget()
		return
	}
	for h.bytes > h.Budget {
		h.drop(0)
		h.spare = nil
	}
	h.at = len(h.moments) - 1
}

// take turns a panic, such as for a wrong tag on a type within an interface, into
// an error. A game that takes no snapshots of its own must not end for being watched.
func take(w *ecs.World, s *ecs.Snapshot) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return w.TrySnapshot(s)
}

func (h *History) add(tick uint64, s *ecs.Snapshot) {
	h.size = s.Bytes()
	h.bytes += s.Bytes()
	if len(h.moments) > 0 {
		previous := &h.moments[len(h.moments)-1]
		h.bytes -= previous.retained
		previous.retained = previous.world.Retained(s)
		h.bytes += previous.retained
		h.size += previous.retained
	}
	h.moments = append(h.moments, moment{tick: tick, world: s})
}

func (h *History) afterTick() {
	if h.engine.Shared() {
		h.forget()
		return
	}
	now := h.engine.Ticks()
	h.dropFrom(now)
	h.at = -1
	if h.engine.World.Len() < h.entities/2 && h.Spacing() > 1 {
		// The world has shrunk, and a recycled snapshot would keep its old size.
		h.size = 0
		h.spare = nil
	}
	if h.due(now) {
		h.Record()
	}
}

// due reports whether a moment is to be recorded. A try that failed may have
// been costly, so the next waits for a second, or for the whole span if the world was too large.
func (h *History) due(now uint64) bool {
	switch {
	case h.refusal != nil:
		return now-h.tried >= engine.TickRate
	case h.size > h.Budget/2:
		return now-h.tried >= uint64(h.Ticks)
	case len(h.moments) == 0:
		return true
	}
	return now-h.moments[len(h.moments)-1].tick >= uint64(h.Spacing())
}

// forget drops every moment, and frees their memory.
func (h *History) forget() {
	h.dropFrom(0)
	h.spare = nil
	h.at = -1
}

// dropFrom drops the moments from a tick on: a future that will no longer happen.
func (h *History) dropFrom(tick uint64) {
	for n := len(h.moments); n > 0 && h.moments[n-1].tick >= tick; n-- {
		h.drop(n - 1)
	}
}

func (h *History) drop(i int) {
	s := h.moments[i].world
	h.bytes -= s.Bytes() + h.moments[i].retained
	h.moments = slices.Delete(h.moments, i, i+1)
	// A snapshot that is left over from a much larger world would waste the budget.
	const small = 1 << 16
	if s.Bytes() <= max(2*h.size, small) {
		h.spare = s
	}
}
