package history

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// What a [History] starts with.
const (
	DefaultTicks  = 10 * engine.TickRate
	DefaultBudget = 128 << 20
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
	// size is that of the latest snapshot, which was taken of so many entities at a tick.
	size, entities int
	taken          uint64
	// at is the moment that the world was last put in, or -1 if a tick has run since.
	at int
}

type moment struct {
	tick  uint64
	world *ecs.Snapshot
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

// Bytes estimates the memory that the moments hold.
func (h *History) Bytes() int { return h.bytes }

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
func (h *History) Seek(i int) {
	if i < 0 || i >= len(h.moments) {
		panic("history: Seek to a moment that is not there; give one from 0 to below Len")
	}
	h.engine.World.Restore(h.moments[i].world)
	h.at = i
}

// Record makes the world as it is now the last moment, and drops any later ones.
func (h *History) Record() {
	now := h.engine.Ticks()
	h.dropFrom(now)
	for len(h.moments) > 1 && h.moments[1].tick+uint64(max(h.Ticks, 0)) <= now ||
		len(h.moments) > 0 && h.bytes+h.size > h.Budget {
		h.drop(0)
	}
	s := h.spare
	if h.spare = nil; s == nil {
		s = new(ecs.Snapshot)
	}
	h.engine.World.Snapshot(s)
	h.size, h.entities, h.taken = s.Bytes(), h.engine.World.Len(), now
	h.moments, h.bytes = append(h.moments, moment{now, s}), h.bytes+h.size
	for len(h.moments) > 0 && (h.bytes > h.Budget || h.size > h.Budget/2) {
		h.drop(0)
		h.spare = nil
	}
	h.at = len(h.moments) - 1
}

func (h *History) afterTick() {
	now := h.engine.Ticks()
	h.dropFrom(now)
	h.at = -1
	if h.engine.World.Len() < h.entities/2 && h.Spacing() > 1 {
		// The world has shrunk, and a recycled snapshot would keep its old size.
		h.size, h.spare = 0, nil
	}
	last := h.taken
	if n := len(h.moments); n > 0 {
		last = h.moments[n-1].tick
	}
	tooLarge := h.size > h.Budget/2
	if !tooLarge && (len(h.moments) == 0 || now-last >= uint64(h.Spacing())) || now-last >= uint64(h.Ticks) {
		h.Record()
	}
}

// dropFrom forgets a future that will no longer happen.
func (h *History) dropFrom(tick uint64) {
	for n := len(h.moments); n > 0 && h.moments[n-1].tick >= tick; n-- {
		h.drop(n - 1)
	}
}

func (h *History) drop(i int) {
	s := h.moments[i].world
	h.bytes -= s.Bytes()
	h.moments = slices.Delete(h.moments, i, i+1)
	// One that is left over from a much larger world would waste the budget.
	const small = 1 << 16
	if s.Bytes() <= max(2*h.size, small) {
		h.spare = s
	}
}
