package mixer

const (
	// duckThreshold, 46 dB down, is the level at which a bus counts as sounding for another to duck under.
	duckThreshold = 0.005
	// duckAttackBlocks, 40 ms, is the time to go all the way down.
	duckAttackBlocks = 12
	// duckHoldBlocks, 150 ms, bridges the gaps between words.
	duckHoldBlocks = 45
)

// ducking turns a bus down while its key bus is sounding.
type ducking struct {
	key           *bus
	floor, level  float32
	releaseBlocks int
	hold          int
}

func (d *ducking) advance() {
	if d.key == nil {
		return
	}
	d.hold = max(d.hold-1, 0)
	if d.key.peak > duckThreshold {
		d.hold = duckHoldBlocks
	}
	target, depth := float32(1), 1-min(d.floor, 0.5)
	if d.hold > 0 {
		target = d.floor
	}
	if d.level > target {
		d.level = max(d.level-depth/duckAttackBlocks, target)
	} else {
		d.level = min(d.level+depth/float32(d.releaseBlocks), target)
	}
}
