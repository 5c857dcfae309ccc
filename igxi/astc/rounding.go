package astc

import (
	"slices"
	"sync"
)

// rounding finds the nearest value that a level can store. The tables go in
// half steps, because that is where the nearest changes.
type rounding struct {
	nearestWeight [weightLevels]texelBytes
	nearestColor  [len(radices)][512]uint8
	colorNoise    [len(radices)]float32 // the mean squared error of that rounding
	// coarseErrors is a weight's squared error at the four coarsest levels.
	coarseErrors [256]vec
}

var sharedRounding = sync.OnceValue(func() *rounding {
	q, r := sharedQuantization(), new(rounding)
	for level := range q.weights {
		q.weights[level].fillNearest(r.nearestWeight[level][:])
	}
	for level := minColorLevel; level <= maxColorLevel; level++ {
		q.colors[level].fillNearest(r.nearestColor[level][:])
		for half, v := range r.nearestColor[level] {
			miss := float32(4*int(v)-2*half-1) / 4
			r.colorNoise[level] += mul(miss, miss)
		}
		r.colorNoise[level] = mul(r.colorNoise[level], 1.0/512)
	}
	for half := range 2*maxWeight + 1 {
		miss := func(level int) float32 {
			return float32(2*int(r.nearestWeight[level][half])-half) / (2 * maxWeight)
		}
		misses := vec{miss(0), miss(1), miss(2), miss(3)}
		r.coarseErrors[half] = misses.times(misses)
	}
	return r
})

func (q *quantizer) fillNearest(table []uint8) {
	values := slices.Sorted(slices.Values(q.value[:q.values()]))
	for half := range table {
		for len(values) > 1 && half >= int(values[0])+int(values[1]) {
			values = values[1:]
		}
		table[half] = values[0]
	}
}
