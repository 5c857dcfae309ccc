package netplay

import (
	"math/bits"
	"strings"
	"unicode"
)

// maxTick bounds every tick count that is read, so that arithmetic on ticks cannot overflow.
const maxTick = 1 << 48

// writer packs values into a message bit by bit, the lowest bit of each byte first.
type writer struct {
	bytes []byte
	// spare is the number of unused bits in the last byte.
	spare int
}

func (w *writer) reset() { *w = writer{bytes: w.bytes[:0]} }

// rewind drops all that has been written since before was copied from w.
func (w *writer) rewind(before writer) {
	w.bytes = w.bytes[:len(before.bytes)]
	w.spare = before.spare
	if w.spare > 0 {
		w.bytes[len(w.bytes)-1] &= 0xff >> w.spare
	}
}

// fixed writes the low n bits of v.
func (w *writer) fixed(v uint64, n int) {
	for n > 0 {
		if w.spare == 0 {
			w.bytes = append(w.bytes, 0)
			w.spare = 8
		}
		take := min(n, w.spare)
		w.bytes[len(w.bytes)-1] |= byte(v&(1<<take-1)) << (8 - w.spare)
		v >>= take
		n -= take
		w.spare -= take
	}
}

// flag writes one bit, and returns it so that what it announces can follow.
func (w *writer) flag(set bool) bool {
	if set {
		w.fixed(1, 1)
	} else {
		w.fixed(0, 1)
	}
	return set
}

// number writes v, which is below 2^63, as an exponential Golomb code: 0 takes one bit, and 1 and 2 take three.
func (w *writer) number(v uint64) {
	size := bits.Len64(v+1) - 1
	w.fixed(1<<size, size+1)
	w.fixed(v+1, size)
}

func (w *writer) signed(v int64) { w.number(uint64(v<<1 ^ v>>63)) }

// blob writes a length, and then the bytes from the next byte boundary.
func (w *writer) blob(data []byte) {
	w.number(uint64(len(data)))
	w.bytes = append(w.bytes, data...)
	w.spare = 0
}

func (w *writer) text(s string) { w.blob([]byte(s)) }

// reader unpacks what a writer packed. After a fault, bad is set and every value is zero.
type reader struct {
	bytes []byte
	// at counts the bits that have been read.
	at  int
	bad bool
}

func (r *reader) fixed(n int) uint64 {
	if r.bad || r.at+n > 8*len(r.bytes) {
		r.bad = true
		return 0
	}
	var v uint64
	for got := 0; got < n; {
		take := min(n-got, 8-r.at%8)
		v |= uint64(r.bytes[r.at/8]>>(r.at%8)) & (1<<take - 1) << got
		got += take
		r.at += take
	}
	return v
}

func (r *reader) flag() bool { return r.fixed(1) == 1 }

// number reads a number, which must be at most limit.
func (r *reader) number(limit uint64) uint64 {
	size := 0
	for !r.flag() {
		size++
		if r.bad || size > 63 {
			r.bad = true
			return 0
		}
	}
	v := (1<<size | r.fixed(size)) - 1
	if r.bad || v > limit {
		r.bad = true
		return 0
	}
	return v
}

func (r *reader) count(limit int) int { return int(r.number(uint64(limit))) }

func (r *reader) tick() uint64 { return r.number(maxTick) }

func (r *reader) peer() PeerID { return PeerID(r.number(1<<32 - 1)) }

// signed reads a number whose size is at most limit.
func (r *reader) signed(limit int64) int64 {
	v := r.number(2 * uint64(limit))
	return int64(v>>1) ^ -int64(v&1)
}

// blob returns up to limit bytes of the message, which it does not copy.
func (r *reader) blob(limit int) []byte {
	size := r.count(limit)
	start := (r.at + 7) / 8
	if r.bad || start+size > len(r.bytes) {
		r.bad = true
		return nil
	}
	r.at = 8 * (start + size)
	return r.bytes[start : start+size]
}

// text reads a string of at most so many characters, and makes it safe to show.
func (r *reader) text(characters int) string {
	return plainText(string(r.blob(4*characters)), characters)
}

// plainText returns the first characters of s, without what could control a terminal or reorder the text around it.
func plainText(s string, characters int) string {
	kept := []rune(strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return -1
		}
		return c
	}, s))
	return strings.TrimSpace(string(kept[:min(len(kept), characters)]))
}
