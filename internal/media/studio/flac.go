package studio

import (
	"bufio"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/sortie/sortie/internal/media/synth"
)

const (
	blockSize  = 2048
	partOrder  = 3 // a block has 2^partOrder partitions
	sampleBits = 16
	// A predictor's coefficients have precision bits, of which shift are after the point.
	precision, shift = 12, 8
	// margin is the least ratio of a block's quietest noise to its step of rounding.
	margin = 1.7
	// mostWasted holds the step of rounding to that of 8 bits or finer.
	mostWasted = 8
)

// EncodeFLAC writes the recording as a file. To make it small, each block is rounded
// to a step that is finer than the noise which the music itself has there.
func (r Recording) EncodeFLAC(w io.Writer) error {
	file := bufio.NewWriter(w)
	encoder, err := flac.NewEncoder(file, &meta.StreamInfo{
		BlockSizeMin: blockSize, BlockSizeMax: blockSize, SampleRate: synth.Rate,
		NChannels: 2, BitsPerSample: sampleBits, NSamples: uint64(len(r.mid)),
	})
	if err != nil {
		return err
	}
	for at := 0; at < len(r.mid); at += blockSize {
		if err := encoder.WriteFrame(newFrame(r.mid[at:at+blockSize], r.side[at:at+blockSize])); err != nil {
			return err
		}
	}
	if err := encoder.Close(); err != nil {
		return err
	}
	return file.Flush()
}

func newFrame(mid, side signal) *frame.Frame {
	const midOrder, sideOrder = 16, 8
	exact := mid.round(0)
	noise := slices.Min(meanErrors(exact, predictor(exact, midOrder)))
	wasted := min(max(bits.Len(uint(noise/margin))-1, 0), mostWasted)
	m, s := mid.round(wasted), side.round(wasted)
	// The encoder takes left and right. Its side is their whole difference, and so wastes one more bit.
	left := newSubframe(m, midOrder, wasted)
	right := newSubframe(s, sideOrder, wasted+1)
	for i := range m {
		left.Samples[i] = (m[i] + s[i]) << wasted
		right.Samples[i] = (m[i] - s[i]) << wasted
	}
	return &frame.Frame{
		Header: frame.Header{
			HasFixedBlockSize: true, BlockSize: blockSize, SampleRate: synth.Rate,
			Channels: frame.ChannelsMidSide, BitsPerSample: sampleBits,
		},
		Subframes: []*frame.Subframe{left, right},
	}
}

// round returns whole samples without their lowest, wasted, bits.
func (s signal) round(wasted int) []int32 {
	samples := make([]int32, len(s))
	for i, x := range s {
		samples[i] = int32(math.Round(x * float64(int(1)<<(sampleBits-1-wasted))))
	}
	return samples
}

// newSubframe chooses how to code the samples, and leaves its own blank.
func newSubframe(samples []int32, order, wasted int) *frame.Subframe {
	coefficients := predictor(samples, order)
	rice := &frame.RiceSubframe{PartOrder: partOrder}
	for _, mean := range meanErrors(samples, coefficients) {
		rice.Partitions = append(rice.Partitions, frame.RicePartition{Param: uint(min(bits.Len(uint(mean*0.95)), 14))})
	}
	return &frame.Subframe{
		SubHeader: frame.SubHeader{
			Pred: frame.PredFIR, Order: order, Wasted: uint(wasted),
			CoeffPrec: precision, CoeffShift: shift, Coeffs: coefficients, RiceSubframe: rice,
		},
		Samples: make([]int32, len(samples)), NSamples: len(samples),
	}
}

// predictor returns the weights of the previous samples that best give the
// next, by the Levinson-Durbin recursion. The library has only fixed predictors.
func predictor(samples []int32, order int) []int32 {
	windowed := make(signal, len(samples))
	for i, x := range samples {
		edge := min(float64(min(i, len(samples)-1-i))*6/float64(len(samples)), 1)
		windowed[i] = float64(x) * edge * edge * (3 - 2*edge)
	}
	correlation := make(signal, order+1)
	for lag := range correlation {
		for i, x := range windowed[lag:] {
			correlation[lag] += x * windowed[i]
		}
	}
	weights, unexplained := signal{}, correlation[0]+1
	for n := range order {
		k := correlation[n+1]
		for j, w := range weights {
			k -= w * correlation[n-j]
		}
		k /= unexplained
		unexplained *= 1 - k*k
		backwards := slices.Clone(weights)
		slices.Reverse(backwards)
		weights.add(backwards, -k)
		weights = append(weights, k)
	}
	const limit = 1<<(precision-1) - 1
	coefficients, carried := make([]int32, order), 0.0
	for j, w := range weights {
		carried += w * (1 << shift)
		coefficients[j] = int32(min(max(math.Round(carried), -limit), limit))
		carried -= float64(coefficients[j])
	}
	return coefficients
}

// meanErrors returns how far the predictions are out, on average, in each partition.
func meanErrors(samples, coefficients []int32) []float64 {
	const size = blockSize >> partOrder
	means := make([]float64, 1<<partOrder)
	for i := len(coefficients); i < len(samples); i++ {
		var predicted int64
		for j, c := range coefficients {
			predicted += int64(c) * int64(samples[i-1-j])
		}
		means[i/size] += math.Abs(float64(int64(samples[i])-predicted>>shift)) / size
	}
	return means
}
