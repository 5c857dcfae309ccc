package mixer

import "time"

// rampBlocks, 10 ms, is the least time in which anything audible changes level.
const rampBlocks = 3

// A ramp is a level that moves in a straight line to its target, a step a block.
type ramp struct {
	value, target float64
	blocks        int // until it arrives
}

func (r *ramp) set(target float64, blocks int) {
	r.target = target
	r.blocks = blocks
	if blocks == 0 {
		r.value = target
	}
}

func (r *ramp) advance() {
	if r.blocks == 0 {
		return
	}
	r.blocks--
	r.value = r.target + (r.value-r.target)*float64(r.blocks)/float64(r.blocks+1)
}

// fadeBlocks returns the length of a fade that cannot click.
func fadeBlocks(d time.Duration) int {
	const longest = 24 * time.Hour
	return max(rampBlocks, int(min(d, longest).Seconds()*Rate/blockFrames+0.5))
}

// clamp limits x to a range. NaN, which would silence the whole mix for good, becomes neutral.
func clamp(x, low, high, neutral float32) float64 {
	if x != x {
		return float64(neutral)
	}
	return float64(min(max(x, low), high))
}
