package flac

import (
	"errors"
	"fmt"
	"slices"
)

const maxOrder = 32

// fixedWeights are those of the predictors that need none stored, oldest sample first.
var fixedWeights = [...][]int64{{}, {1}, {-1, 2}, {1, -3, 3}, {-1, 4, -6, 4}}

// readSubframe reads one channel of a frame, whose samples have depth bits.
func readSubframe(r *bitReader, samples []int64, depth int) (err error) {
	const constant, verbatim, fixed, linear = 0, 1, 8, 32
	kind, wasted := int(r.unsigned(7)), 0
	if r.unsigned(1) == 1 {
		wasted = int(min(r.unary()+1, int64(depth)))
	}
	switch depth -= wasted; {
	case depth == 0:
		err = errors.New("it wastes all the bits of its samples")
	case kind == constant:
		level := r.signed(depth)
		for i := range samples {
			samples[i] = level
		}
	case kind == verbatim:
		r.fill(samples, depth)
	case kind >= fixed && kind < fixed+len(fixedWeights):
		err = readPredicted(r, samples, depth, kind-fixed, false)
	case kind >= linear && kind < linear+maxOrder:
		err = readPredicted(r, samples, depth, kind-linear+1, true)
	default:
		err = fmt.Errorf("its type, %d, is unknown", kind)
	}
	for i := 0; wasted > 0 && i < len(samples); i++ {
		samples[i] <<= wasted
	}
	return err
}

// readPredicted reads samples that are stored as their difference from a
// weighted sum of the order samples before.
func readPredicted(r *bitReader, samples []int64, depth, order int, ownWeights bool) error {
	if order > len(samples) {
		return fmt.Errorf("it predicts from %d samples, and has only %d", order, len(samples))
	}
	r.fill(samples[:order], depth)
	var room [maxOrder]int64
	weights, shift := room[:order], 0
	if ownWeights {
		width := int(r.unsigned(4)) + 1
		if shift = int(r.signed(5)); width == 16 || shift < 0 {
			return fmt.Errorf("its predictor has weights of %d bits and a shift of %d", width, shift)
		}
		r.fill(weights, width)
		slices.Reverse(weights)
	} else {
		copy(weights, fixedWeights[order])
	}
	if err := readResidual(r, samples, order); err != nil {
		return err
	}
	predict(samples, weights, shift)
	return nil
}

func predict(samples, weights []int64, shift int) {
	for i := len(weights); i < len(samples); i++ {
		var sum int64
		for j, earlier := range samples[i-len(weights):][:len(weights)] {
			sum += weights[j] * earlier
		}
		samples[i] += sum >> (shift & 63)
	}
}

// readResidual fills samples[order:], in partitions that each have a code of their own.
func readResidual(r *bitReader, samples []int64, order int) error {
	method := int(r.unsigned(2))
	partitions := 1 << r.unsigned(4)
	size := len(samples) / partitions
	if method > 1 || size*partitions != len(samples) || size < order {
		return fmt.Errorf("%d samples cannot be in %d partitions with coding %d", len(samples), partitions, method)
	}
	codeBits := 4 + method
	for start := 0; start < len(samples); start += size {
		partition := samples[max(start, order) : start+size]
		if code := int(r.unsigned(codeBits)); code == 1<<codeBits-1 {
			r.fill(partition, int(r.unsigned(5)))
		} else {
			r.fillRice(partition, code)
		}
	}
	return nil
}
