package flac

import (
	"encoding/binary"
	"math/bits"
)

// A bitReader reads fields, highest bit first. Past the end it reads zeros, so
// that a whole subframe needs only one call of overran.
type bitReader struct {
	data []byte
	at   uint64 // in bits
}

// peekBits is how many of the bits that peek returns are sure to be from the data.
const peekBits = 57

func (r *bitReader) overran() bool { return r.at > 8*uint64(len(r.data)) }

func (r *bitReader) peek() uint64 {
	rest := r.data[min(r.at/8, uint64(len(r.data))):]
	if len(rest) < 8 {
		var last [8]byte
		copy(last[:], rest)
		rest = last[:]
	}
	return binary.BigEndian.Uint64(rest) << (r.at % 8)
}

func (r *bitReader) unsigned(width int) int64 {
	v := r.peek() >> (64 - width)
	r.at += uint64(width)
	return int64(v)
}

func (r *bitReader) signed(width int) int64 {
	return r.unsigned(width) << (64 - width) >> (64 - width)
}

// fill reads signed numbers of one width.
func (r *bitReader) fill(dst []int64, width int) {
	for i := range dst {
		dst[i] = r.signed(width)
	}
}

// unary counts the zeros before the next one.
func (r *bitReader) unary() (zeros int64) {
	for !r.overran() {
		if n := bits.LeadingZeros64(r.peek()); n < peekBits {
			r.at += uint64(n) + 1
			return zeros + int64(n)
		}
		r.at, zeros = r.at+peekBits, zeros+peekBits
	}
	return zeros
}

// fillRice reads numbers whose high bits are in unary, and whose lowest is the sign.
func (r *bitReader) fillRice(dst []int64, lowBits int) {
	var word uint64
	var valid int // bits at the top of word
	for i := range dst {
		zeros := bits.LeadingZeros64(word)
		if zeros+1+lowBits > valid {
			word, valid = r.peek(), peekBits
			zeros = bits.LeadingZeros64(word)
		}
		var v int64
		if size := zeros + 1 + lowBits; size <= valid {
			// The field includes the one that ends the zeros, which is taken off their count.
			v = int64(word>>((64-size)&63)) + int64(zeros-1)<<(lowBits&63)
			word, valid, r.at = word<<(size&63), valid-size, r.at+uint64(size)
		} else {
			v = r.unary() << lowBits
			v, valid = v|r.unsigned(lowBits), 0
		}
		dst[i] = v>>1 ^ -(v & 1)
	}
}
