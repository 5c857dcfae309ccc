package igxi

import (
	"encoding/binary"
	"math"
)

// unpackTexels turns uncompressed texels into RGBA with big-endian channels of
// dstBytes (1 or 2), the layout of package image.
func unpackTexels(dst []byte, dstBytes int, src []byte, f Format) {
	channels, size, kind := f.Channels(), f.ChannelBytes(), f.Kind()
	top := float64(int(1)<<(8*dstBytes) - 1)
	for len(src) > 0 {
		texel := [4]uint16{3: uint16(top)}
		for c := range channels {
			if v := channelValue(src[:size], kind, top); v > 0 { // false for NaN
				texel[c] = uint16(min(v, top) + 0.5)
			}
			src = src[size:]
		}
		if channels == 1 {
			texel[1], texel[2] = texel[0], texel[0]
		}
		for _, v := range texel {
			dst[0] = byte(v >> 8)
			dst[dstBytes-1] = byte(v)
			dst = dst[dstBytes:]
		}
	}
}

// channelValue returns a stored channel on a scale from 0 to top, not clamped.
func channelValue(b []byte, kind Kind, top float64) float64 {
	var word [8]byte
	copy(word[:], b)
	raw, spare := binary.LittleEndian.Uint64(word[:]), 64-8*len(b)
	signed := float64(int64(raw<<spare) >> spare)
	switch {
	case kind == Unorm:
		return float64(raw) * top / float64(uint64(math.MaxUint64)>>spare)
	case kind == Snorm:
		return (signed/float64(int64(math.MaxInt64)>>spare) + 1) * top / 2
	case kind == Uint:
		return float64(raw)
	case kind == Sint:
		return signed
	case len(b) == 2:
		return fromHalf(uint16(raw)) * top
	case len(b) == 4:
		return float64(math.Float32frombits(uint32(raw))) * top
	}
	return math.Float64frombits(raw) * top
}

// fromHalf converts an IEEE 754 binary16 number.
func fromHalf(h uint16) float64 {
	exponent, fraction := int(h>>10&31), float64(h&1023)
	v := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		v = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction != 0:
		v = math.NaN()
	}
	if h>>15 != 0 {
		return -v
	}
	return v
}
