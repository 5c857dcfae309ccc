package pcm

import (
	"errors"
	"io"
	"math"
	"slices"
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

// A resampler makes `to` frames of every `from`, in one or two channels.
type resampler struct {
	next     func() ([]float32, error)
	channels int
	from, to int64
	taps     int
	filter   []float32 // filterPhases+1 rows of taps

	input     []float32 // interleaved
	at        int       // the frame of input under the first tap
	remainder int64     // how far past it the output is, in 1/to of a frame
	started   bool
	err       error // from next; input then has its end added
}

func newResampler(next func() ([]float32, error), channels int, from, to int64) *resampler {
	scale := min(1, float64(to)/float64(from))
	taps := (int(math.Ceil(filterTaps/scale)) + 3) &^ 3
	r := &resampler{next: next, channels: channels, from: from, to: to, taps: taps}
	r.filter = make([]float32, (filterPhases+1)*taps)
	for phase := range filterPhases/2 + 1 {
		row := r.filter[phase*taps:][:taps]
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
			copy(r.filter[mirror*taps:], row)
			slices.Reverse(r.filter[mirror*taps:][:taps])
		}
	}
	return r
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

func (r *resampler) read(p []float32) (int, error) {
	whole, part := int(r.from/r.to), r.from%r.to
	toPhase := filterPhases / float64(r.to)
	size := r.taps * r.channels
	for n := 0; n < len(p); n += r.channels {
		for r.at*r.channels+size > len(r.input) {
			if r.err != nil {
				return n, r.err
			}
			r.fill()
		}
		position := float64(r.remainder) * toPhase
		phase := int(position)
		rows := r.filter[phase*r.taps:][:2*r.taps]
		x := r.input[r.at*r.channels:][:size]
		if between := float32(position - float64(phase)); r.channels == 1 {
			p[n] = filterMono(x, rows[:r.taps], rows[r.taps:], between)
		} else {
			p[n], p[n+1] = filterStereo(x, rows[:r.taps], rows[r.taps:], between)
		}
		r.at += whole
		if r.remainder += part; r.remainder >= r.to {
			r.remainder -= r.to
			r.at++
		}
	}
	return len(p), nil
}

// fill drops the input that has been used, and reads more.
//
// The filter reaches beyond both ends of the signal. Silence there would make
// it ring at an end that is not silent, as in a loop; so the signal is carried
// on by turning it about its end point, which keeps its level and slope.
func (r *resampler) fill() {
	channels, half := r.channels, r.taps/2
	r.input = slices.Delete(r.input, 0, r.at*channels)
	r.at = 0
	for r.err == nil && len(r.input) < r.taps*channels {
		var samples []float32
		samples, r.err = r.next()
		r.input = append(r.input, samples...)
	}
	if len(r.input) == 0 {
		return
	}
	if !r.started {
		r.started = true
		before := make([]float32, 0, (half-1)*channels)
		for i := half - 1; i > 0; i-- {
			before = r.appendTurned(before, 0, min(i, len(r.input)/channels-1))
		}
		r.input = append(before, r.input...)
	}
	if errors.Is(r.err, io.EOF) {
		last := len(r.input)/channels - 1
		for i := 1; i <= half; i++ {
			r.input = r.appendTurned(r.input, last, max(last-i, 0))
		}
	}
}

func (r *resampler) appendTurned(dst []float32, pivot, frame int) []float32 {
	for c := range r.channels {
		dst = append(dst, 2*r.input[pivot*r.channels+c]-r.input[frame*r.channels+c])
	}
	return dst
}

// filterMono weighs x by the row that lies t of the way from a to b.
func filterMono(x, a, b []float32, t float32) float32 {
	a, b = a[:len(x)], b[:len(x)]
	var sumA, sumB float32
	for i := 0; i < len(x)-3; i += 4 {
		x0, x1, x2, x3 := x[i], x[i+1], x[i+2], x[i+3]
		sumA += x0*a[i] + x1*a[i+1] + (x2*a[i+2] + x3*a[i+3])
		sumB += x0*b[i] + x1*b[i+1] + (x2*b[i+2] + x3*b[i+3])
	}
	return sumA + (sumB-sumA)*t
}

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
