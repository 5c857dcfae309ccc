package flac

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
)

// The frame reader is our own so that music allocates nothing as it plays.

// The ways in which a frame stores stereo as a difference. A lower number is
// one less than its count of independent channels.
const (
	leftAndSide = 8 + iota
	sideAndRight
	midAndSide
)

// header is the start of a frame.
type header struct {
	size        int // in bytes
	first       int64
	length      int // samples in each channel
	rate, depth int
	layout      int
}

func (h header) channels() int {
	if h.layout >= leftAndSide {
		return 2
	}
	return h.layout + 1
}

// headerSize returns the size of the frame header that b starts with, or zero.
func headerSize(b []byte) int {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 {
		return 0
	}
	// After four bytes come the frame's number, coded like UTF-8, any block
	// size and sample rate that have no short code, and a checksum.
	size := 4 + max(1, bits.LeadingZeros8(^b[4])) + [16]int{6: 1, 7: 2}[b[2]>>4] + [16]int{12: 1, 13: 2, 14: 2}[b[2]&15] + 1
	if size > len(b) || headerCRC.sum(b[:size]) != 0 {
		return 0
	}
	return size
}

// headerAt reads the header of a frame, and checks it against the stream's.
func (d *decoder) headerAt(at int) (header, error) {
	b := d.data[at:]
	h := header{size: headerSize(b)}
	if h.size == 0 {
		return h, errors.New("no frame starts here: the file is damaged or cut short")
	}
	h.layout, h.depth = int(b[3]>>4), [8]int{d.depth, 8, 12, 0, 16, 20, 24, 32}[b[3]>>1&7]

	r := bitReader{data: b, at: 5 * 8}
	ones := bits.LeadingZeros8(^b[4])
	h.first = int64(b[4] & (0x7f >> ones))
	for range ones - 1 {
		h.first = h.first<<6 | r.unsigned(8)&0x3f
	}
	if countsFrames := b[1]&1 == 0; countsFrames {
		h.first *= int64(d.longest)
	}
	switch code := int(b[2] >> 4); code {
	case 0:
	case 1:
		h.length = 192
	case 2, 3, 4, 5:
		h.length = 144 << code
	case 6, 7:
		h.length = int(r.unsigned(8*(code-5))) + 1
	default:
		h.length = 1 << code
	}
	switch code := b[2] & 15; code {
	case 12:
		h.rate = 1000 * int(r.unsigned(8))
	case 13:
		h.rate = int(r.unsigned(16))
	case 14:
		h.rate = 10 * int(r.unsigned(16))
	default:
		h.rate = [16]int{d.info.Rate, 88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000}[code]
	}

	if h.length == 0 || h.depth == 0 || h.layout > midAndSide || ones == 1 || ones == 8 {
		return h, fmt.Errorf("the frame's header, % x, has a reserved value", b[:h.size])
	}
	if h.channels() != d.info.Channels || h.rate != d.info.Rate {
		return h, fmt.Errorf("a frame has %d channels at %d Hz, unlike the rest", h.channels(), h.rate)
	}
	return h, nil
}

// readFrame puts a frame's channels in d.samples, one after another, and returns where the frame ends.
func (d *decoder) readFrame(at int) (h header, end int, err error) {
	if h, err = d.headerAt(at); err != nil {
		return h, 0, err
	}
	count := h.length * h.channels()
	d.samples = slices.Grow(d.samples[:0], count)[:count]
	r := bitReader{data: d.data[at:], at: 8 * uint64(h.size)}
	for c := range h.channels() {
		depth := h.depth
		if h.layout >= leftAndSide && (c == 0) == (h.layout == sideAndRight) {
			depth++ // A difference needs one more bit.
		}
		if err := readSubframe(&r, d.samples[c*h.length:][:h.length], depth); err != nil && !r.overran() {
			return h, 0, fmt.Errorf("channel %d of the frame is damaged: %w", c, err)
		}
	}
	if r.at += 16; r.overran() {
		return h, 0, io.ErrUnexpectedEOF
	}
	end = at + int((r.at+7)/8)
	if frameCRC.sum(d.data[at:end]) != 0 {
		return h, 0, errors.New("the frame is damaged: its checksum is wrong")
	}
	if h.layout >= leftAndSide {
		restoreStereo(d.samples[:h.length], d.samples[h.length:], h.layout)
	}
	return h, end, nil
}

func restoreStereo(first, second []int64, layout int) {
	for i, a := range first {
		switch b := second[i]; layout {
		case leftAndSide:
			second[i] = a - b
		case sideAndRight:
			first[i] = a + b
		default: // The bit that halving took from the sum is that of the difference.
			sum := a<<1 | b&1
			first[i], second[i] = (sum+b)>>1, (sum-b)>>1
		}
	}
}

// A crcTable is for a checksum of up to 16 bits that takes the highest bit first.
type crcTable [256]uint16

var headerCRC, frameCRC = newCRCTable(0x07 << 8), newCRCTable(0x8005)

func newCRCTable(polynomial uint16) (table crcTable) {
	for i := range table {
		sum := uint16(i) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*polynomial
		}
		table[i] = sum
	}
	return table
}

// sum is zero for bytes that end with their own checksum.
func (t *crcTable) sum(b []byte) (sum uint16) {
	for _, x := range b {
		sum = sum<<8 ^ t[byte(sum>>8)^x]
	}
	return sum
}
