package bc

import "encoding/binary"

// A candidate is a BC7 block before packing.
type candidate struct {
	mode, shape        int
	rotation, selector int
	ends               [3][2]pixel
	index, alphaIndex  [16]uint8
}

type bitWriter struct {
	low, high uint64
	n         uint
}

// put appends v, which must fit in n bits.
func (w *bitWriter) put(v uint64, n uint) {
	if w.n < 64 {
		w.low |= v << w.n
		w.high |= v >> (64 - w.n)
	} else {
		w.high |= v << (w.n - 64)
	}
	w.n += n
}

// stops appends the stops of 16 pixels, with the anchors a bit short.
func (w *bitWriter) stops(index *[16]uint8, width uint, anchors uint16) {
	var v uint64
	var n uint
	for _, stop := range index {
		v |= uint64(stop) << (n & 63)
		n += width - uint(anchors&1)
		anchors >>= 1
	}
	w.put(v, n)
}

// orient reverses a line, in the given channels, if its anchor is in its far half.
func orient(ends *[2]pixel, from, to int, index *[16]uint8, width uint, mask uint16, anchor uint8) {
	if index[anchor]>>(width-1) == 0 {
		return
	}
	for ch := from; ch < to; ch++ {
		ends[0][ch], ends[1][ch] = ends[1][ch], ends[0][ch]
	}
	last := uint8(1)<<width - 1
	for i := range index {
		index[i] ^= last & -uint8(mask>>i&1)
	}
}

func (c *candidate) pack() (block [16]byte) {
	m := &modes[c.mode]
	s := &shapes[m.subsets-1][c.shape]
	first, second := &c.index, &c.alphaIndex
	if m.secondIndexBits == 0 {
		for i := range m.subsets {
			orient(&c.ends[i], 0, 4, first, m.indexBits, s.masks[i], s.anchors[i])
		}
	} else {
		colorWidth, alphaWidth := m.indexBits, m.secondIndexBits
		if c.selector != 0 {
			first, second, colorWidth, alphaWidth = second, first, alphaWidth, colorWidth
		}
		orient(&c.ends[0], 0, 3, &c.index, colorWidth, 0xFFFF, 0)
		orient(&c.ends[0], 3, 4, &c.alphaIndex, alphaWidth, 0xFFFF, 0)
	}

	var w bitWriter
	w.put(1<<c.mode, uint(c.mode)+1)
	w.put(uint64(c.shape|c.rotation|c.selector<<2), m.shapeBits+m.rotationBits+m.selectorBits)
	lines := c.ends[:m.subsets]
	for ch, n := range m.channelBits() {
		for i := range lines {
			w.put(uint64(lines[i][0][ch]>>(8-n))|uint64(lines[i][1][ch]>>(8-n))<<n, 2*n)
		}
	}
	for i := range lines {
		for end := range m.lowBits {
			w.put(uint64(lines[i][end][0]>>(7-m.colorBits)&1), 1)
		}
	}
	w.stops(first, m.indexBits, s.anchorMask)
	if m.secondIndexBits != 0 {
		w.stops(second, m.secondIndexBits, 1)
	}
	binary.LittleEndian.PutUint64(block[:], w.low)
	binary.LittleEndian.PutUint64(block[8:], w.high)
	return block
}
