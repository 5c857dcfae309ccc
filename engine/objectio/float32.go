package objectio

import (
	"math"
	"strconv"
)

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
	dst = strconv.AppendUint(dst, value>>shift, 10)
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
