package netplay

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/internal/resize"
)

const (
	// keptTicks is how far inputs are kept behind the oldest tick that anyone is known to need.
	keptTicks = 128
	// maxLag is the most ticks that a machine may be behind the inputs, as it is while a world downloads.
	maxLag = 60 * engine.TickRate
	// maxLedgerTicks is the most ticks that a ledger holds.
	maxLedgerTicks = 2 * maxLag
)

// ledger holds the true inputs of the recent ticks, by tick and player.
type ledger struct {
	// first is the tick of rows[0].
	first uint64
	rows  [][engine.MaxPlayers]engine.Input
	idle  engine.Input
}

func (l *ledger) reset(first uint64) {
	l.first = first
	l.rows = l.rows[:0]
}

// get returns an input, which is idle if it has not been set. The caller must not change it.
func (l *ledger) get(tick uint64, player int) *engine.Input {
	if tick < l.first || tick-l.first >= uint64(len(l.rows)) {
		return &l.idle
	}
	return &l.rows[tick-l.first][player]
}

// covers reports whether set would keep a tick.
func (l *ledger) covers(tick uint64) bool { return tick >= l.first && tick-l.first < maxLedgerTicks }

func (l *ledger) set(tick uint64, player int, in *engine.Input) {
	if !l.covers(tick) {
		return
	}
	l.rows = resize.AtLeast(l.rows, int(tick-l.first)+1)
	l.rows[tick-l.first][player] = *in
}

// trim forgets the ticks that are long before needed. It moves the rest only now and then.
func (l *ledger) trim(needed uint64) {
	if needed < l.first+2*keptTicks {
		return
	}
	drop := needed - keptTicks - l.first
	kept := l.rows[min(drop, uint64(len(l.rows))):]
	l.rows = l.rows[:copy(l.rows, kept)]
	l.first += drop
}
