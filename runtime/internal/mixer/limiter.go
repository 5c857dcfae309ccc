package mixer

import "math"

const (
	// The gain stays down for 50 ms after a peak, longer than a cycle of the
	// lowest note, so that it does not follow the waveform and distort it.
	holdBlocks = 15
	// It then recovers by this factor a block: 6 dB in 115 ms.
	recovery = 1.02
	// ceiling leaves room for rounding below full scale.
	ceiling = 0.9999
)

// A limiter keeps a signal within -1 to 1 by turning it down ahead of its
// peaks. It leaves a signal that is already within them as it is.
type limiter struct {
	delayed block
	gain    float32 // at the start of delayed
	allowed float32 // the highest gain at which delayed fits
	hold    int
}

// process swaps b for the block before it, limited. The gain is a straight
// line whose ends both suit that block, so no sample between them can be over.
func (l *limiter) process(b *block) {
	allowed := float32(1)
	if peak := b.peak(); peak > 1 {
		allowed = ceiling / peak
	}

	end := l.gain
	switch {
	case allowed < min(1, l.gain*recovery):
		l.hold = holdBlocks
	case l.hold > 0:
		l.hold--
	default:
		end *= recovery
	}
	end = min(end, l.allowed, allowed)

	slope := (end - l.gain) / blockFrames
	for i, x := range &l.delayed {
		l.delayed[i] = b[i]
		b[i] = x * (l.gain + slope*float32(i/2))
	}
	l.gain = end
	l.allowed = allowed
}

// peak returns the size of the largest sample.
func (b *block) peak() float32 {
	var magnitude uint32 // floats without their signs order as their bits do
	for _, x := range b {
		magnitude = max(magnitude, math.Float32bits(x)<<1)
	}
	return math.Float32frombits(magnitude >> 1)
}
