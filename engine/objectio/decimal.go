package objectio

import (
	"math"
	"strconv"
)

// Nearly every number in a game's files is short and has no exponent. These
// functions take such numbers in a fraction of strconv's time, with the same result.

// exactDigits is how many decimal digits a float64 always holds exactly.
const exactDigits = 15

var powersOfTen = [exactDigits]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

// shortDecimal returns the JSON number at the start of s, fit to be rounded to a
// float32, and its length. That is 0 unless the number is short.
func shortDecimal(s string) (x float64, length int) {
	start := 0
	if s != "" && s[0] == '-' {
		start = 1
	}
	digits, point := int64(0), -1
	for length = start; length < len(s); length++ {
		if digit := s[length] - '0'; digit < 10 {
			digits = digits*10 + int64(digit)
		} else if s[length] == '.' && point < 0 {
			point = length
		} else {
			break
		}
	}
	whole, decimals := length-start, 0
	if point >= 0 {
		whole, decimals = point-start, length-point-1
	}
	if whole == 0 || whole > 1 && s[start] == '0' || point == length-1 || whole+decimals > exactDigits || length < len(s) && s[length]|0x20 == 'e' {
		return 0, 0
	}
	// Both are exact, so the quotient is rounded once. Rounding it again to a
	// float32 can only go wrong if it has landed half way between two.
	if x = float64(digits) / powersOfTen[decimals]; math.Float64bits(x)&(1<<29-1) == 1<<28 {
		return 0, 0
	}
	if start == 1 {
		x = -x
	}
	return x, length
}

func appendInt(dst []byte, i int64) []byte {
	switch u := uint(i); {
	case i < 0 || i >= 10000:
		return strconv.AppendInt(dst, i, 10)
	case u < 10:
		return append(dst, '0'+byte(u))
	case u < 100:
		return append(dst, '0'+byte(u/10), '0'+byte(u%10))
	case u < 1000:
		return append(dst, '0'+byte(u/100), '0'+byte(u/10%10), '0'+byte(u%10))
	default:
		return append(dst, '0'+byte(u/1000), '0'+byte(u/100%10), '0'+byte(u/10%10), '0'+byte(u%10))
	}
}

// appendFloat32 is appendFinite for the commonest number in a game. A fraction
// of ordinary size fits in 64 bits with its margin of error, so its digits can be
// taken one by one until no other float is as near, in under half of strconv's time.
func appendFloat32(dst []byte, f float32) ([]byte, bool) {
	const implicit = 1 << 23
	bits := math.Float32bits(f)
	// In units of half the gap between floats, of which 1<<shift make 1.
	value, shift := uint64(bits&(implicit-1)|implicit)<<1, 151-bits>>23&0xff
	if shift < 2 || shift > 42 || value == implicit<<1 { // below a power of two the gap is narrower
		return appendFinite(dst, float64(f), 32)
	}
	shift &= 63 // which spares each shift a test
	if f < 0 {
		dst = append(dst, '-')
	}
	one := uint64(1) << shift
	dst = appendInt(dst, int64(value>>shift))
	if value &= one - 1; value == 0 {
		return dst, true
	}
	dst = append(dst, '.')
	for margin := uint64(10); ; margin *= 10 {
		digit := '0' + byte(value*10>>shift)
		value = value * 10 & (one - 1)
		if down, up := value < margin, value+margin > one; down || up {
			if up && (!down || 2*value+uint64(digit&1) > one) { // a tie goes to the even digit
				digit++
			}
			return append(dst, digit), true
		}
		dst = append(dst, digit)
	}
}
