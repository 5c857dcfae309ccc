package pcm

import (
	"math"
	"slices"
	"sync"
)

// The filter is a sinc in a Kaiser window. It is flat to 84% of the lower of
// the two Nyquist frequencies, and over 80 dB down from 107% of it.
const (
	filterTaps   = 48 // at the lower rate
	filterCutoff = 0.955
	kaiserBeta   = 8.4
	// filterPhases positions between two frames are tabulated, and the rest interpolated.
	filterPhases = 128
)

// raisingFilter serves every rise in rate. Making it takes as long as filtering a short sound.
var raisingFilter = sync.OnceValue(func() []float32 { return newFilter(1) })

// newFilter returns one that keeps a share, scale, of the input's frequencies.
func newFilter(scale float64) []float32 {
	taps := (int(math.Ceil(filterTaps/scale)) + 7) &^ 7
	filter := make([]float32, (filterPhases+1)*taps)
	for phase := range filterPhases/2 + 1 {
		row := filter[phase*taps:][:taps]
		var sum float32
		for i := range row {
			x := float64(i-(taps/2-1)) - float64(phase)/filterPhases
			row[i] = float32(sinc(x*scale*filterCutoff) * kaiser(x/float64(taps/2)))
			sum += row[i]
		}
		for i := range row {
			row[i] /= sum
		}
		if mirror := filterPhases - phase; mirror != phase {
			copy(filter[mirror*taps:], row)
			slices.Reverse(filter[mirror*taps:][:taps])
		}
	}
	return filter
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// kaiser returns the window, unscaled, at x from -1 to 1: the series of the Bessel function I0.
func kaiser(x float64) float64 {
	q := kaiserBeta * kaiserBeta * (1 - x*x) / 4
	sum, term := 1.0, 1.0
	for k := 1.0; k <= 16; k++ {
		term *= q / (k * k)
		sum += term
	}
	return sum
}

func dot(x, a []float32) (sum float32) {
	for i := 0; i+8 <= len(x); i += 8 {
		x, a := (*[8]float32)(x[i:i+8]), (*[8]float32)(a[i:i+8])
		sum += x[0]*a[0] + x[1]*a[1] + (x[2]*a[2] + x[3]*a[3]) + (x[4]*a[4] + x[5]*a[5] + (x[6]*a[6] + x[7]*a[7]))
	}
	return sum
}

// filterStereo weighs x by the row that lies t of the way from a to b.
func filterStereo(x, a, b []float32, t float32) (left, right float32) {
	b = b[:len(a)]
	for i := 0; i < len(a)-3; i += 4 {
		w0, w1 := a[i]+(b[i]-a[i])*t, a[i+1]+(b[i+1]-a[i+1])*t
		w2, w3 := a[i+2]+(b[i+2]-a[i+2])*t, a[i+3]+(b[i+3]-a[i+3])*t
		f := x[2*i : 2*i+8 : 2*i+8]
		left += f[0]*w0 + f[2]*w1 + (f[4]*w2 + f[6]*w3)
		right += f[1]*w0 + f[3]*w1 + (f[5]*w2 + f[7]*w3)
	}
	return left, right
}
