package astc

import "sync"

const (
	maxPairs  = 9  // of endpoint values in a block
	maxWeight = 64 // the weight that gives the second endpoint
)

// quantization holds the tables that do not depend on the block size.
type quantization struct {
	weights [weightLevels]quantizer
	colors  [len(radices)]quantizer
	// colorLevel is the finest level at which some pairs of endpoint values
	// fit some bits. Below minColorLevel the block is illegal.
	colorLevel [maxPairs + 1][128]uint8
}

var sharedQuantization = sync.OnceValue(func() *quantization {
	trits := newDigitCode(3, []uint8{2, 2, 1, 2, 1}, 256, splitTrits)
	quints := newDigitCode(5, []uint8{3, 2, 2}, 128, splitQuints)
	groups := [...]*digitCode{3: &trits, 5: &quints}
	t := new(quantization)
	for level, r := range radices {
		if level < weightLevels {
			t.weights[level] = newQuantizer(r, groups[r.base], weightValue)
		}
		if level < minColorLevel {
			continue
		}
		t.colors[level] = newQuantizer(r, groups[r.base], colorValue)
		for pairs := range t.colorLevel {
			for bits := r.size(2 * pairs); bits < len(t.colorLevel[pairs]); bits++ {
				t.colorLevel[pairs][bits] = uint8(level)
			}
		}
	}
	return t
})

func newQuantizer(r radix, group *digitCode, value func(radix, int) int) quantizer {
	q := quantizer{radix: r, group: group}
	for i := range r.values() {
		v := value(r, i)
		q.value[i] = uint8(v)
		q.integer[v] = uint8(i)
	}
	return q
}

// colorValue expands a stored integer to 0..255.
func colorValue(r radix, integer int) int {
	switch r.base {
	case 3:
		return tritColors[r.bits-1].expand(r, integer)
	case 5:
		return quintColors[r.bits-1].expand(r, integer)
	}
	return replicate(integer, int(r.bits), 8)
}

// weightValue expands a stored integer to 0..maxWeight.
func weightValue(r radix, integer int) int {
	var v int
	switch {
	case r.bits == 0:
		return integer * maxWeight / int(r.base-1)
	case r.base == 3:
		v = tritWeights[r.bits-1].expand(r, integer)
	case r.base == 5:
		v = quintWeights[r.bits-1].expand(r, integer)
	default:
		v = replicate(integer, int(r.bits), 6)
	}
	if v > 32 {
		v++
	}
	return v
}

// replicate widens a number by repeating its bits.
func replicate(v, from, to int) int {
	for ; from < to; from *= 2 {
		v |= v << from
	}
	return v >> (from - to)
}

// An expansion is a row of the format's tables for ranges with a digit.
type expansion struct {
	scale   int    // of the digit
	pattern string // where the plain bits go, highest first; b is bit 1
}

var (
	tritColors = [...]expansion{
		{204, "000000000"}, {93, "b000b0bb0"}, {44, "cb000cbcb"},
		{22, "dcb000dcb"}, {11, "edcb000ed"}, {5, "fedcb000f"},
	}
	quintColors = [...]expansion{
		{113, "000000000"}, {54, "b0000bb00"}, {26, "cb0000cbc"}, {13, "dcb0000dc"}, {6, "edcb0000e"},
	}
	tritWeights  = [...]expansion{{50, "0000000"}, {23, "b000b0b"}, {11, "cb000cb"}}
	quintWeights = [...]expansion{{28, "0000000"}, {13, "b0000b0"}}
)

func (e expansion) expand(r radix, integer int) int {
	v := 0
	for _, letter := range e.pattern {
		v <<= 1
		if letter != '0' {
			v |= integer >> (letter - 'a') & 1
		}
	}
	v = (v + integer>>r.bits*e.scale) >> 2
	if integer&1 == 1 { // the upper half of the range mirrors the lower
		v ^= 1<<(len(e.pattern)-1) - 1
	}
	return v
}
