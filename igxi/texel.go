package igxi

import (
	"encoding/binary"
	"fmt"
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
			texel[c] = 0
			if v := channelValue(src[:size], kind, top); v > 0 { // false for NaN
				texel[c] = uint16(min(v, top) + 0.5)
			}
			src = src[size:]
		}
		if channels == 1 {
			texel[1], texel[2] = texel[0], texel[0]
		}
		for _, v := range texel {
			dst = putChannel(dst, v, dstBytes)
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

// putChannel writes a big-endian channel of 1 or 2 bytes, and returns the rest of dst.
func putChannel(dst []byte, v uint16, size int) []byte {
	dst[0] = byte(v >> 8)
	dst[size-1] = byte(v)
	return dst[size:]
}

// packTexels returns the first channels of a level in an uncompressed format.
// It undoes unpackTexels, and fails rather than clamp an integer.
func packTexels(r raster, f Format) ([]byte, error) {
	if f.Linear() == RGBA8 && r.channelBytes == 1 {
		return r.pix, nil
	}
	channels, size, kind, top := f.Channels(), f.ChannelBytes(), f.Kind(), uint64(r.top())
	most := uint64(math.MaxUint64) >> (64 - 8*size)
	if kind == Snorm || kind == Sint {
		most >>= 1
	}
	texels := r.width * r.height * r.length
	dst := make([]byte, 0, texels*channels*size+8)
	for i := range texels {
		for c := range channels {
			raw := uint64(r.channel(4*i + c))
			switch {
			case kind == Unorm:
				raw = (raw*most + top/2) / top
			case kind == Snorm:
				raw = (2*raw*most+top/2)/top - most
			case kind != Float && raw > most:
				return nil, fmt.Errorf("the value %d at %d,%d does not fit", raw, i%r.width, i/r.width)
			case kind != Float:
			case size == 2:
				raw = uint64(toHalf(float64(raw) / float64(top)))
			case size == 4:
				raw = uint64(math.Float32bits(float32(raw) / float32(top)))
			default:
				raw = math.Float64bits(float64(raw) / float64(top))
			}
			dst = binary.LittleEndian.AppendUint64(dst, raw)[:len(dst)+size]
		}
	}
	return dst, nil
}

// toHalf converts a number from 0 to 1 to IEEE 754 binary16.
func toHalf(v float64) uint16 {
	if v == 0 {
		return 0
	}
	_, exponent := math.Frexp(v)
	exponent = max(exponent, -13)
	// The leading 1 of a normal number, or a fraction that rounds up, carries into the exponent.
	return uint16(exponent+13)<<10 + uint16(math.RoundToEven(math.Ldexp(v, 11-exponent)))
}
