package deep

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const odd1, odd2 = 0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9

// mix is one to one in each argument, so a single changed value always shows.
func mix(sum, v uint64) uint64 {
	v = (v + 1) * odd1
	return bits.RotateLeft64(sum^v^v>>32, 29) * odd2
}

// scramble makes the low bits of a sum depend on the high ones.
func scramble(sum uint64) uint64 { return sum ^ sum>>32 }

func firstWord(data []byte) uint64 { return binary.LittleEndian.Uint64(data) }

// mixBytes mixes in four lanes, so that the processor can work on them at once.
func mixBytes(sum uint64, data []byte) uint64 {
	if len(data) >= 64 {
		var b, c, d uint64
		for ; len(data) >= 32; data = data[32:] {
			sum = mix(sum, firstWord(data))
			b = mix(b, firstWord(data[8:]))
			c = mix(c, firstWord(data[16:]))
			d = mix(d, firstWord(data[24:]))
		}
		sum = mix(mix(mix(sum, b), c), d)
	}
	for ; len(data) >= 8; data = data[8:] {
		sum = mix(sum, firstWord(data))
	}
	if len(data) == 0 {
		return sum
	}
	var last uint64
	for _, b := range data {
		last = last<<8 | uint64(b)
	}
	return mix(sum, last)
}

func mixText(sum uint64, s string) uint64 { return mixBytes(mix(sum, uint64(len(s))), textBytes(s)) }

// isNumber reports whether [gather] reads values of t.
func (t *Type) isNumber() bool { return t.kind >= kindSigned && t.kind <= kindFloatPair }

// isFixedInteger reports whether the bytes of a t are its value on every platform.
func (t *Type) isFixedInteger() bool {
	return (t.kind == kindSigned || t.kind == kindUnsigned) && t.Size < 4
}

// gather fills words from numbers of type t that lie stride bytes apart. A number
// gives the same word on every platform, and all NaNs give one, as processors
// differ in the bits that they choose.
func gather(words []uint64, t *Type, p pointer, stride uintptr) {
	switch {
	case t.kind == kindFloatPair:
		gatherFloatPairs(words, p, stride)
	case t.kind == kindFloat && t.Size == 4:
		for i := range words {
			words[i] = float32Word(*(*uint32)(add(p, uintptr(i)*stride)))
		}
	case t.kind == kindFloat:
		gatherFloat64(words, p, stride)
	case t.Size == 8:
		gatherIntegers[uint64](words, p, stride)
	case t.Size == 4 && t.kind == kindSigned:
		gatherIntegers[int32](words, p, stride)
	case t.Size == 4:
		gatherIntegers[uint32](words, p, stride)
	case t.Size == 2:
		gatherIntegers[uint16](words, p, stride)
	default:
		gatherIntegers[uint8](words, p, stride)
	}
}

func gatherIntegers[T uint8 | uint16 | uint32 | int32 | uint64](words []uint64, p pointer, stride uintptr) {
	for i := range words {
		words[i] = uint64(*(*T)(add(p, uintptr(i)*stride)))
	}
}

const (
	infinity32 = 0x7f800000
	infinity64 = 0x7ff0000000000000
)

func float32Word(v uint32) uint64 {
	if v&math.MaxInt32 > infinity32 {
		return infinity32 + 1
	}
	return uint64(v)
}

func gatherFloat64(words []uint64, p pointer, stride uintptr) {
	var largest uint64
	for i := range words {
		v := *(*uint64)(add(p, uintptr(i)*stride))
		largest = max(largest, v<<1)
		words[i] = v
	}
	for i := 0; largest > infinity64<<1 && i < len(words); i++ {
		if words[i]&math.MaxInt64 > infinity64 {
			words[i] = infinity64 + 1
		}
	}
}

func gatherFloatPairs(words []uint64, p pointer, stride uintptr) {
	// Only the magnitude of a NaN carries into the sign when this is added.
	const signs, toCarry = 0x80000000_80000000, 0x007fffff_007fffff
	var carries uint64
	for i := range words {
		v := binary.LittleEndian.Uint64((*[8]byte)(add(p, uintptr(i)*stride))[:])
		carries |= v&^signs + toCarry
		words[i] = v
	}
	if carries&signs != 0 {
		for i, v := range words {
			words[i] = float32Word(uint32(v)) | float32Word(uint32(v>>32))<<32
		}
	}
}
