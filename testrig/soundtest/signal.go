// Package soundtest makes and measures signals for tests.
package soundtest

import (
	"encoding/binary"
	"math"
	"math/cmplx"
)

// Sine returns frames of a mono sine wave that starts at phase zero.
func Sine(hertz, amplitude float64, rate, frames int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(amplitude * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// Floats reads little-endian float32s.
func Floats(b []byte) []float32 {
	samples := make([]float32, len(b)/4)
	for i := range samples {
		samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
	}
	return samples
}

// Split returns the channels of a stereo signal.
func Split(samples []float32) (left, right []float32) {
	for i := 0; i+1 < len(samples); i += 2 {
		left, right = append(left, samples[i]), append(right, samples[i+1])
	}
	return left, right
}

// Peak returns the largest magnitude of a sample, or NaN if one is that.
func Peak(samples []float32) (peak float64) {
	for _, x := range samples {
		peak = max(peak, math.Abs(float64(x)))
	}
	return peak
}

// Difference returns the largest difference between two signals, as far as both go.
func Difference(a, b []float32) (largest float64) {
	for i := range min(len(a), len(b)) {
		largest = max(largest, math.Abs(float64(a[i]-b[i])))
	}
	return largest
}

// Click returns how far any sample strays from where a sine wave through the
// two before it would go. For a pure tone that is zero, whatever its phase and
// level; a jump, a gap or a skipped sample shows at about its full size.
func Click(samples []float32, hertz float64, rate int) (largest float64) {
	k := 2 * math.Cos(2*math.Pi*hertz/float64(rate))
	for i := 2; i < len(samples); i++ {
		largest = max(largest, math.Abs(float64(samples[i])-k*float64(samples[i-1])+float64(samples[i-2])))
	}
	return largest
}

// Tone returns the amplitude of one frequency in a signal that holds whole
// cycles of it, and the level of all the rest in decibels relative to that.
func Tone(samples []float32, hertz float64, rate int) (amplitude, rest float64) {
	turn := func(i int) complex128 { return cmplx.Rect(1, 2*math.Pi*hertz*float64(i)/float64(rate)) }
	n := float64(len(samples))
	var tone complex128
	for i, x := range samples {
		tone += complex(2*float64(x)/n, 0) * cmplx.Conj(turn(i))
	}
	var power float64
	for i, x := range samples {
		left := float64(x) - real(tone*turn(i))
		power += left * left / n
	}
	amplitude = cmplx.Abs(tone)
	return amplitude, 10 * math.Log10(2*power/(amplitude*amplitude))
}
