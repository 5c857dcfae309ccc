package engine

import "math"

const (
	// lockRange is how near a whole number of ticks the average frame must be for frames to run that many each.
	lockRange = 0.02
	// lockSlack is how far, in ticks, the simulation may then be ahead of the clock or behind it.
	lockSlack = 0.25
	// averageFrames is about how many frames the average covers.
	averageFrames = 16
)

// pacer turns the length of each frame into a number of ticks.
//
// When the display's rate is the tick rate, noise in the frame times would make frames
// run 0 or 2 ticks whenever the time left over is near a whole tick. The pacer then runs
// the usual number, and lets the time left over stray a little outside its range.
type pacer struct {
	// due is the time that has not been simulated, in ticks.
	due float64
	// average is the length of recent frames, in ticks.
	average float64
}

// newPacer returns a pacer whose first frame runs a tick, however short it is.
func newPacer() pacer { return pacer{due: 1, average: 1} }

// advance lets time pass, in ticks, and returns how many ticks to run.
func (p *pacer) advance(elapsed float64) int {
	p.due += elapsed
	if math.Abs(elapsed-p.average) > 2*lockSlack {
		// After a hitch or a change of rate, the likeliest pace is a whole number of ticks.
		p.average = math.Round(elapsed)
	}
	p.average += (elapsed - p.average) / averageFrames
	ticks := max(math.Floor(p.due), 0)
	usual := math.Round(p.average)
	locked := usual >= 1 && math.Abs(p.average-usual) < lockRange && math.Abs(elapsed-usual) < lockSlack
	if left := p.due - usual; locked && left > -lockSlack && left < 1+lockSlack {
		ticks = usual
	}
	p.due -= ticks
	return int(ticks)
}

// alpha returns how much of the next tick has passed, from 0 to 1.
func (p *pacer) alpha() float32 { return float32(min(max(p.due, 0), 1)) }
