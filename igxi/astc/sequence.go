package astc

// A radix is one of the ranges in which a sequence of integers can be stored.
// Each integer is some plain low bits under a digit in base 1 (no digit), 3 or
// 5. The digits of a group of integers share one code, whose bits are spread
// between theirs.
type radix struct{ base, bits uint8 }

// radices lists the ranges from 2 values to 256. An index into it is a level.
var radices = [...]radix{
	{1, 1}, {3, 0}, {1, 2}, {5, 0}, {3, 1}, {1, 3}, {5, 1}, {3, 2}, {1, 4}, {5, 2}, {3, 3},
	{1, 5}, {5, 3}, {3, 4}, {1, 6}, {5, 4}, {3, 5}, {1, 7}, {5, 5}, {3, 6}, {1, 8},
}

const (
	weightLevels  = 12 // weights have at most 32 values
	minColorLevel = 4  // endpoints have at least 6
	maxColorLevel = 20
)

// values returns how many values the range holds.
func (r radix) values() int { return int(r.base) << r.bits }

// size returns the length in bits of a sequence of n integers.
func (r radix) size(n int) int {
	size := n * int(r.bits)
	switch r.base {
	case 3:
		size += (8*n + 4) / 5
	case 5:
		size += (7*n + 2) / 3
	}
	return size
}

// digitCode translates between the digits of a group and their shared code.
type digitCode struct {
	shares []uint8       // how many bits of the code follow each integer
	digits [256][5]uint8 // by code
	codes  [256]uint8    // by the digits read as one number, lowest first
}

func newDigitCode(base int, shares []uint8, codes int, split func(code int) [5]int) digitCode {
	d := digitCode{shares: shares}
	// Of the codes for the same digits the lowest wins, because a sequence
	// that ends inside a group leaves out the code's high bits.
	for code := codes - 1; code >= 0; code-- {
		number, scale := 0, 1
		for i, digit := range split(code) {
			d.digits[code][i] = uint8(digit)
			number += digit * scale
			scale *= base
		}
		d.codes[number] = uint8(code)
	}
	return d
}

func splitTrits(code int) (t [5]int) {
	low := code & 31
	switch {
	case code>>2&7 == 7:
		low = code>>5<<2 | code&3
		t[3], t[4] = 2, 2
	case code>>5&3 == 3:
		t[3], t[4] = code>>7, 2
	default:
		t[3], t[4] = code>>5&3, code>>7
	}
	switch {
	case low&3 == 3:
		t[0], t[1], t[2] = min(low>>2&3, 2), low>>4, 2
	case low>>2&3 == 3:
		t[0], t[1], t[2] = low&3, 2, 2
	default:
		t[0], t[1], t[2] = low&3, low>>2&3, low>>4
	}
	return t
}

func splitQuints(code int) [5]int {
	low, last := code&31, code>>5
	if code&6 == 6 {
		switch {
		case last != 0:
			low = code&0x19 | (3-last)<<1
			last = 4
		case code&1 == 1:
			return [5]int{4, 4, 4}
		default:
			return [5]int{4, 4, code >> 3 & 3}
		}
	}
	if low&7 == 5 {
		return [5]int{low >> 3, 4, last}
	}
	return [5]int{low & 7, low >> 3, last}
}

// A quantizer stores numbers at one level, as weights or as endpoint values.
type quantizer struct {
	radix
	group   *digitCode // nil in base 1
	value   [256]uint8 // what each stored integer stands for
	integer [256]uint8 // the reverse, for values that occur
}

// read puts the values of the sequence at the start of src in dst[:count].
// It works in whole groups, and so may overwrite a few more.
func (q *quantizer) read(dst *texelBytes, count int, src bits128) {
	src = src.first(uint(q.size(count)))
	n := uint(q.bits) & 15
	mask, value := uint8(1<<n-1), &q.value
	switch q.base {
	case 3:
		for i := uint8(0); int(i) < count; i += 5 {
			// Each word starts at an integer's low bits, with its share of the code next.
			w0 := src.lo
			w1 := w0 >> (n + 2)
			w2 := w1 >> (n + 2)
			w3 := w2 >> (n + 1)
			w4 := w3 >> (n + 2)
			d := &q.group.digits[uint8(w0>>n&3|w1>>n&3<<2|w2>>n&1<<4|w3>>n&3<<5|w4>>n<<7)]
			dst[i] = value[d[0]<<n|uint8(w0)&mask]
			dst[i+1] = value[d[1]<<n|uint8(w1)&mask]
			dst[i+2] = value[d[2]<<n|uint8(w2)&mask]
			dst[i+3] = value[d[3]<<n|uint8(w3)&mask]
			dst[i+4] = value[d[4]<<n|uint8(w4)&mask]
			src = src.skip(5*n + 8)
		}
	case 5:
		for i := uint8(0); int(i) < count; i += 3 {
			w0 := src.lo
			w1 := w0 >> (n + 3)
			w2 := w1 >> (n + 2)
			d := &q.group.digits[uint8(w0>>n&7|w1>>n&3<<3|w2>>n&3<<5)]
			dst[i] = value[d[0]<<n|uint8(w0)&mask]
			dst[i+1] = value[d[1]<<n|uint8(w1)&mask]
			dst[i+2] = value[d[2]<<n|uint8(w2)&mask]
			src = src.skip(3*n + 7)
		}
	default:
		for i := range dst[:count] {
			dst[i] = value[uint8(src.lo)&mask]
			src = src.skip(n)
		}
	}
}

// write merges values, which must all occur at this level, into dst as a
// sequence that starts at the given bit.
func (q *quantizer) write(dst bits128, at uint, values []uint8) bits128 {
	n := uint(q.bits) & 15
	if q.group == nil {
		for _, v := range values {
			dst = dst.with(at, uint64(q.integer[v]))
			at += n
		}
		return dst
	}
	shares := q.group.shares
	for len(values) > 0 {
		group := values[:min(len(shares), len(values))]
		var number uint8
		for i := len(group) - 1; i >= 0; i-- {
			number = number*q.base + q.integer[group[i]]>>n
		}
		code, word, length := uint64(q.group.codes[number]), uint64(0), uint(0)
		for i, v := range group {
			share := uint(shares[i]) & 3
			word |= (uint64(q.integer[v])&(1<<n-1) | code&(1<<share-1)<<n) << (length & 63)
			code >>= share
			length += n + share
		}
		dst = dst.with(at, word)
		at += length
		values = values[len(group):]
	}
	return dst
}
