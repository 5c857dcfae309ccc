package bc

import "encoding/binary"

// The block of one channel, in BC3, BC4 and BC5: two 8-bit ends and 3 bits for
// each pixel. A first end that is not above the second means six stops, 0 and
// 255, instead of eight stops.

var (
	eightStops = lazyFormat([]uint{8}, nil, 8, evenStops(8))
	sixStops   = lazyFormat([]uint{8}, nil, 6, evenStops(6))
)

func decodeBC4(pixels []byte, stride int, block []byte) {
	for i, v := range decodeChannel(block) {
		binary.LittleEndian.PutUint32(pixels[i/4*stride+i%4*4:], uint32(v)*0x010101|opaqueBlack)
	}
}

func decodeBC5(pixels []byte, stride int, block []byte) {
	green := decodeChannel(block[8:])
	for i, red := range decodeChannel(block) {
		binary.LittleEndian.PutUint32(pixels[i/4*stride+i%4*4:], uint32(red)|uint32(green[i])<<8|opaqueBlack)
	}
}

func decodeChannel(block []byte) (values [16]uint8) {
	a, b := uint(block[0]), uint(block[1])
	palette := [8]uint8{block[0], block[1], 7: 255}
	if a > b {
		for i := range uint(6) {
			palette[i+2] = uint8((a*(6-i) + b*(i+1)) / 7)
		}
	} else {
		for i := range uint(4) {
			palette[i+2] = uint8((a*(4-i) + b*(i+1)) / 5)
		}
	}
	codes := binary.LittleEndian.Uint64(block) >> 16
	for i := range values {
		values[i] = palette[codes&7]
		codes >>= 3
	}
	return values
}

func (e *encoder) bc4(block []byte) { e.channel(block, 0) }

func (e *encoder) bc5(block []byte) {
	e.channel(block, 0)
	e.channel(block[8:], 1)
}

func (e *encoder) channel(block []byte, channel int) {
	var index [16]uint8
	low, high := e.fitChannel(channel, 0xFFFF, eightStops(), e.older, &index)
	codes := [8]uint8{1, 7, 6, 5, 4, 3, 2, 0}
	if low == high {
		codes = [8]uint8{}
	}
	packChannel(block, high, low, &index, codes)

	var between uint16
	for i, p := range e.pixels {
		index[i] = 6 + p[channel]>>7
		if p[channel] != 0 && p[channel] != 255 {
			between |= 1 << i
		}
	}
	if between == 0 || between == 0xFFFF && !e.thorough {
		return
	}
	var other [8]byte
	low, high = e.fitChannel(channel, between, sixStops(), e.older, &index)
	packChannel(other[:], low, high, &index, [8]uint8{0, 2, 3, 4, 5, 1, 6, 7})
	if e.channelError(other[:], channel) < e.channelError(block, channel) {
		copy(block, other[:])
	}
}

func packChannel(block []byte, first, second uint8, index *[16]uint8, codes [8]uint8) {
	packed := uint64(first) | uint64(second)<<8
	for i, stop := range index {
		packed |= uint64(codes[stop&7]) << (16 + 3*i)
	}
	binary.LittleEndian.PutUint64(block, packed)
}

func (e *encoder) channelError(block []byte, channel int) (sum int) {
	for i, v := range decodeChannel(block) {
		d := int(v) - int(e.pixels[i][channel])
		sum += d * d
	}
	return sum
}
