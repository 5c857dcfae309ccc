package pcm

import (
	"errors"
	"io"
	"slices"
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
	r := &resampler{next: next, channels: channels, from: from, to: to}
	if from < to {
		r.filter = raisingFilter()
	} else {
		r.filter = newFilter(float64(to) / float64(from))
	}
	r.taps = len(r.filter) / (filterPhases + 1)
	return r
}

func (r *resampler) read(p []float32) (int, error) {
	whole, part := int(r.from/r.to), r.from%r.to
	size := r.taps * r.channels
	for n := 0; n < len(p); n += r.channels {
		for r.at*r.channels+size > len(r.input) {
			if r.err != nil {
				return n, r.err
			}
			r.fill()
		}
		position := float64(r.remainder*filterPhases) / float64(r.to)
		phase := int(position)
		rows := r.filter[phase*r.taps:][:2*r.taps]
		x := r.input[r.at*r.channels:][:size]
		between := float32(position - float64(phase))
		if r.channels == 2 {
			p[n], p[n+1] = filterStereo(x, rows[:r.taps], rows[r.taps:], between)
		} else {
			p[n] = dot(x, rows)
			if between != 0 { // From 12 or 24 kHz, one row is always enough.
				p[n] += (dot(x, rows[r.taps:]) - p[n]) * between
			}
		}
		r.at += whole
		r.remainder += part
		if r.remainder >= r.to {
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
