package astc

// A format says how stored values become a subset's two endpoint colours. The
// numbers left out are HDR formats.
type format uint8

const (
	grayDirect      format = 0
	grayOffset      format = 1
	grayAlphaDirect format = 4
	grayAlphaOffset format = 5
	rgbScaled       format = 6
	rgbDirect       format = 8
	rgbOffset       format = 9
	rgbaScaled      format = 10
	rgbaDirect      format = 12
	rgbaOffset      format = 13
)

// pairs returns how many pairs of values the format stores.
func (f format) pairs() int { return int(f>>2) + 1 }

// rgba is a colour with channels in 0..255.
type rgba struct{ r, g, b, a int32 }

// errorColor, magenta, is what illegal and HDR data decode to.
var errorColor = rgba{255, 0, 255, 255}

// contracted moves red and green halfway to blue, which gives colours near
// grey another bit of precision.
func (c rgba) contracted() rgba { return rgba{(c.r + c.b) >> 1, (c.g + c.b) >> 1, c.b, c.a} }

func (c rgba) clamped() rgba {
	return rgba{min(max(c.r, 0), 255), min(max(c.g, 0), 255), min(max(c.b, 0), 255), min(max(c.a, 0), 255)}
}

// baseAndEnd reads a pair that holds a base and a signed offset from it.
func baseAndEnd(first, second uint8) (base, end int32) {
	base = int32(first>>1 | second&0x80)
	return base, base + int32(int8(second<<1)>>2)
}

// endpoints returns the colours that the first values of v stand for.
func (f format) endpoints(v *[8]uint8) (lo, hi rgba) {
	lo.a, hi.a = 255, 255
	switch f {
	case rgbaDirect:
		lo.a, hi.a = int32(v[6]), int32(v[7])
		fallthrough
	case rgbDirect:
		lo.r, lo.g, lo.b = int32(v[0]), int32(v[2]), int32(v[4])
		hi.r, hi.g, hi.b = int32(v[1]), int32(v[3]), int32(v[5])
		if hi.r+hi.g+hi.b < lo.r+lo.g+lo.b {
			return hi.contracted(), lo.contracted()
		}
		return lo, hi
	case rgbaOffset:
		lo.a, hi.a = baseAndEnd(v[6], v[7])
		fallthrough
	case rgbOffset:
		lo.r, hi.r = baseAndEnd(v[0], v[1])
		lo.g, hi.g = baseAndEnd(v[2], v[3])
		lo.b, hi.b = baseAndEnd(v[4], v[5])
		if hi.r+hi.g+hi.b < lo.r+lo.g+lo.b {
			return hi.contracted().clamped(), lo.contracted()
		}
		return lo, hi.clamped()
	case rgbaScaled:
		lo.a, hi.a = int32(v[4]), int32(v[5])
		fallthrough
	case rgbScaled:
		scale := int32(v[3])
		hi.r, hi.g, hi.b = int32(v[0]), int32(v[1]), int32(v[2])
		lo.r, lo.g, lo.b = hi.r*scale>>8, hi.g*scale>>8, hi.b*scale>>8
		return lo, hi
	case grayAlphaDirect:
		lo.a, hi.a = int32(v[2]), int32(v[3])
		fallthrough
	case grayDirect:
		lo.r, hi.r = int32(v[0]), int32(v[1])
	case grayOffset:
		lo.r = int32(v[0]>>2 | v[1]&0xC0)
		hi.r = lo.r + int32(v[1]&0x3F)
	case grayAlphaOffset:
		lo.r, hi.r = baseAndEnd(v[0], v[1])
		lo.a, hi.a = baseAndEnd(v[2], v[3])
	default:
		return errorColor, errorColor
	}
	return rgba{lo.r, lo.r, lo.r, lo.a}, rgba{hi.r, hi.r, hi.r, hi.a}.clamped()
}
