package mixer

import "math"

const (
	// sweepBlocks, 50 ms, is the time in which a filter's cutoff or a reverb's amount changes.
	sweepBlocks = 15

	lowestCutoff, highestCutoff = 20, 20000
	// inaudible is a level, 140 dB down, below which a filter or a reverb has rung out.
	inaudible = 1e-7
)

// A filter is a second-order Butterworth low-pass or high-pass. It is a state-variable
// filter with trapezoidal integrators, which stays smooth while its cutoff moves.
type filter struct {
	high bool
	// octave is the cutoff's logarithm, and wet how much of the filtered signal takes the place of the input.
	octave, wet ramp
	// g is the integrators' gain at the present cutoff.
	g float32
	// state holds the two integrators of each channel.
	state [2][2]float32
}

// set moves the cutoff over some blocks. Going in or out, it sweeps from or to the end of the range where it does least.
func (f *filter) set(hertz float32, blocks int) {
	open := math.Log2(highestCutoff)
	if f.high {
		open = math.Log2(lowestCutoff)
	}
	if f.wet.value == 0 {
		f.octave.set(open, 0)
	}
	if hertz > 0 {
		f.octave.set(math.Log2(clamp(hertz, lowestCutoff, highestCutoff, 0)), blocks)
		f.wet.set(1, blocks)
	} else {
		f.octave.set(open, blocks)
		f.wet.set(0, blocks)
	}
	f.tune()
}

func (f *filter) tune() { f.g = float32(math.Tan(math.Pi * math.Exp2(f.octave.value) / Rate)) }

// settle finishes any sweep, for a bus that has fallen silent.
func (f *filter) settle() {
	if f.octave.blocks > 0 {
		f.octave.set(f.octave.target, 0)
		f.wet.set(f.wet.target, 0)
		f.tune()
	}
}

func (f *filter) ringing() bool { return f.state != [2][2]float32{} }

func (f *filter) process(b *block) {
	if f.wet.value == 0 && f.wet.target == 0 {
		f.state = [2][2]float32{}
		return
	}
	wet, g := float32(f.wet.value), f.g
	if f.octave.blocks > 0 {
		f.octave.advance()
		f.wet.advance()
		f.tune()
	}
	wetStep, gStep := (float32(f.wet.value)-wet)/blockFrames, (f.g-g)/blockFrames
	left, right := integrators{f.state[0][0], f.state[0][1]}, integrators{f.state[1][0], f.state[1][1]}
	scale := feedbackScale(g)
	for i := 0; i < len(b); i += 2 {
		if gStep != 0 {
			g += gStep
			scale = feedbackScale(g)
		}
		wet += wetStep
		var l, r float32
		left, l = left.step(b[i], g, scale, f.high)
		right, r = right.step(b[i+1], g, scale, f.high)
		b[i] += (l - b[i]) * wet
		b[i+1] += (r - b[i+1]) * wet
	}
	f.state = [2][2]float32{{flush(left.band), flush(left.low)}, {flush(right.band), flush(right.low)}}
}

func feedbackScale(g float32) float32 { return 1 / (1 + g*(g+math.Sqrt2)) }

// integrators is the state of one channel.
type integrators struct{ band, low float32 }

// step filters one sample, and returns the new state with it.
func (s integrators) step(x, g, scale float32, wantHigh bool) (integrators, float32) {
	high := (x - s.low - (g+math.Sqrt2)*s.band) * scale
	band := s.band + g*high
	low := s.low + g*band
	next := integrators{band + g*high, low + g*band}
	if wantHigh {
		return next, high
	}
	return next, low
}

// flush makes a value that has died away zero, before it becomes denormal and slow.
func flush(x float32) float32 {
	if x > -inaudible && x < inaudible {
		return 0
	}
	return x
}
