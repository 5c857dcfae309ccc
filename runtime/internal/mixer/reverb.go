package mixer

import (
	"math"
	"time"
)

// reverbDelays are the lengths of a reverb's lines, in frames: primes from 23 to 61 ms, so that their echoes
// seldom coincide. Each is longer than a block, so a whole block can be read from a line before any is written.
var reverbDelays = [...]int{1109, 1361, 1621, 1867, 2129, 2389, 2657, 2927}

// diffuserDelays are those of the all-pass filters that smear each channel's input, so that a click does not flutter.
var diffuserDelays = [2][2]int{{223, 557}, {271, 479}}

// A reverb is a feedback delay network: eight delay lines that feed each other through
// a Hadamard matrix, which loses no energy. Each line's gain alone then sets the decay.
type reverb struct {
	lines     [len(reverbDelays)]delayLine
	diffusers [2][2]delayLine
	// damped holds the state of each line's low-pass.
	damped [len(reverbDelays)]float32
	// seconds is the decay time. It decides each line's gain, and input: the
	// gain at which the reverberation of a steady noise is as loud as the noise.
	seconds, damping ramp
	gains            [len(reverbDelays)]float32
	input            float32
	amount           ramp
	// quietBlocks counts the blocks since it was last fed or audible.
	quietBlocks int

	taps [len(reverbDelays)][blockFrames]float32
}

type delayLine struct {
	samples []float32
	at      int
}

// reverbMemory is the blocks in which all that is in the lines has come out.
const reverbMemory = 4000 / blockFrames

func newReverb() *reverb {
	r := &reverb{quietBlocks: reverbMemory}
	for i, frames := range reverbDelays {
		r.lines[i].samples = make([]float32, frames)
	}
	for channel, delays := range diffuserDelays {
		for i, frames := range delays {
			r.diffusers[channel][i].samples = make([]float32, frames)
		}
	}
	return r
}

func (r *reverb) set(amount float32, decay time.Duration, damping float32, blocks int) {
	seconds := min(max(decay.Seconds(), 0.1), 30)
	if r.amount.value == 0 {
		r.seconds.set(seconds, 0)
	}
	r.seconds.set(seconds, blocks)
	r.damping.set(0.7*clamp(damping, 0, 1, 0), blocks)
	r.amount.set(clamp(amount, 0, 1, 0), blocks)
	r.tune()
}

func (r *reverb) tune() {
	var lost float64
	for i, frames := range reverbDelays {
		gain := math.Pow(1e-3, float64(frames)/Rate/r.seconds.value)
		lost += (1 - gain*gain) / float64(len(reverbDelays))
		// The matrix is applied as sums and differences, which makes it sqrt(8) times too large.
		r.gains[i] = float32(gain / math.Sqrt(float64(len(reverbDelays))))
	}
	r.input = float32(math.Sqrt(lost) / 2)
}

func (r *reverb) ringing() bool { return r.quietBlocks < reverbMemory }

// process adds the reverberation to b.
func (r *reverb) process(b *block, fed bool) {
	from := float32(r.amount.value)
	r.amount.advance()
	if r.seconds.blocks > 0 {
		r.seconds.advance()
		r.damping.advance()
		r.tune()
	}
	off := from == 0 && r.amount.value == 0
	if off || !fed && !r.ringing() {
		r.silence()
		return
	}
	for i := range r.lines {
		r.lines[i].read(&r.taps[i])
	}
	input := *b
	for channel := range r.diffusers {
		for i := range r.diffusers[channel] {
			r.diffusers[channel][i].allPass(&input, channel)
		}
	}
	if peak := r.circulate(b, &input, from, (float32(r.amount.value)-from)/blockFrames); fed || peak > inaudible {
		r.quietBlocks = 0
	} else {
		r.quietBlocks++
	}
	for i := range r.lines {
		r.lines[i].write(&r.taps[i])
	}
}

// circulate adds the taps to out, and replaces them with what goes back into the lines. It returns their largest sum.
func (r *reverb) circulate(out, input *block, amount, amountStep float32) (peak float32) {
	t := &r.taps
	for i := range blockFrames {
		left, right := t[0][i]+t[2][i]+t[4][i]+t[6][i], t[1][i]+t[3][i]+t[5][i]+t[7][i]
		amount += amountStep
		out[2*i] += left * amount
		out[2*i+1] += right * amount
		if size := left*left + right*right; size > peak {
			peak = size
		}
	}
	for line := range t {
		r.damp(line)
	}
	for i := range blockFrames {
		a0, a1, a2, a3 := hadamard4(t[0][i], t[1][i], t[2][i], t[3][i])
		b0, b1, b2, b3 := hadamard4(t[4][i], t[5][i], t[6][i], t[7][i])
		left, right := input[2*i]*r.input, input[2*i+1]*r.input
		t[0][i], t[1][i], t[2][i], t[3][i] = a0+b0+left, a1+b1+right, a2+b2-left, a3+b3+right
		t[4][i], t[5][i], t[6][i], t[7][i] = a0-b0+left, a1-b1-right, a2-b2+left, a3-b3+right
	}
	return float32(math.Sqrt(float64(peak)))
}

// damp applies a line's gain and its low-pass to its taps.
func (r *reverb) damp(line int) {
	state, keep := r.damped[line], float32(r.damping.value)
	gain := r.gains[line] * (1 - keep)
	for i, x := range &r.taps[line] {
		state = state*keep + x*gain
		r.taps[line][i] = state
	}
	r.damped[line] = flush(state)
}

func hadamard4(a, b, c, d float32) (w, x, y, z float32) {
	return a + b + (c + d), a - b + (c - d), a + b - (c + d), a - b - (c - d)
}

// silence forgets all that the reverb has heard, once, when it is turned off.
func (r *reverb) silence() {
	if !r.ringing() {
		return
	}
	r.quietBlocks = reverbMemory
	clear(r.damped[:])
	for i := range r.lines {
		clear(r.lines[i].samples)
	}
	for _, channel := range r.diffusers {
		for _, diffuser := range channel {
			clear(diffuser.samples)
		}
	}
}

func (l *delayLine) read(taps *[blockFrames]float32) {
	n := copy(taps[:], l.samples[l.at:])
	copy(taps[n:], l.samples)
}

func (l *delayLine) write(taps *[blockFrames]float32) {
	n := copy(l.samples[l.at:], taps[:])
	copy(l.samples, taps[n:])
	l.at = (l.at + blockFrames) % len(l.samples)
}

// allPass runs one channel of b through the line as a Schroeder all-pass filter.
func (l *delayLine) allPass(b *block, channel int) {
	const feedback = 0.6
	var taps [blockFrames]float32
	l.read(&taps)
	for i, delayed := range &taps {
		taps[i] = flush(b[2*i+channel] + feedback*delayed)
		b[2*i+channel] = delayed - feedback*taps[i]
	}
	l.write(&taps)
}
