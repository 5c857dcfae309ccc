package imagefile

import "encoding/binary"

// The filters of PNG: what each byte of a row is stored as its difference from.
const (
	filterNone = iota
	filterLeft
	filterUp
	filterAverage
	filterPaeth
)

// unfilter undoes a row's filter in place, where a pixel is step bytes.
func unfilter(filter byte, row, above []byte, step int) {
	above = above[:len(row)]
	switch filter {
	case filterLeft:
		for i := step; i < len(row); i++ {
			row[i] += row[i-step]
		}
	case filterUp:
		for i := range row {
			row[i] += above[i]
		}
	case filterAverage:
		for i := range step {
			row[i] += above[i] / 2
		}
		for i := step; i < len(row); i++ {
			row[i] += byte((int(row[i-step]) + int(above[i])) / 2)
		}
	case filterPaeth:
		for i := range step {
			row[i] += above[i]
		}
		for i := step; i < len(row); i++ {
			row[i] += byte(paeth(uint64(row[i-step]), uint64(above[i]), uint64(above[i-step])))
		}
	}
}

// unfilterPixels is [unfilter] for 8-bit RGB and RGBA, a whole pixel at a time.
// It writes NRGBA to dst, and above is NRGBA too. It reads one byte past a row of RGB.
func unfilterPixels(filter byte, dst, row, above []byte, step int) {
	le := binary.LittleEndian
	var opaque, left, corner uint32
	if step == 3 {
		opaque = 0xFF000000
	}
	dst, above = dst[:len(dst):len(dst)], above[:len(dst):len(dst)]
	stored := func(x int) uint32 { return le.Uint32(row[x/4*step:]) }
	switch filter {
	case filterNone:
		for x := 0; x < len(dst); x += 4 {
			le.PutUint32(dst[x:x+4], stored(x)|opaque)
		}
	case filterLeft:
		for x := 0; x < len(dst); x += 4 {
			left = addBytes(stored(x), left)
			le.PutUint32(dst[x:x+4], left|opaque)
		}
	case filterUp:
		for x := 0; x < len(dst); x += 4 {
			le.PutUint32(dst[x:x+4], addBytes(stored(x), le.Uint32(above[x:x+4]))|opaque)
		}
	case filterAverage:
		for x := 0; x < len(dst); x += 4 {
			top := le.Uint32(above[x : x+4])
			left = addBytes(stored(x), left&top+(left^top)&0xFEFEFEFE>>1)
			le.PutUint32(dst[x:x+4], left|opaque)
		}
	case filterPaeth:
		for x := 0; x < len(dst); x += 4 {
			top := le.Uint32(above[x : x+4])
			if top != corner { // Otherwise left is the nearest, as it is in most of any drawn art.
				left = narrow(paeth(spread(left), spread(top), spread(corner)))
			}
			left, corner = addBytes(stored(x), left)|opaque, top
			le.PutUint32(dst[x:x+4], left)
		}
	}
}

// addBytes makes four sums, with no carry between them.
func addBytes(a, b uint32) uint32 {
	const high = 0x80808080
	return (a&^high + b&^high) ^ (a^b)&high
}

// eachLane has a 1 in each of four lanes of 16 bits.
const eachLane = 0x0001_0001_0001_0001

// spread gives each byte a lane, and narrow undoes that.
func spread(v uint32) uint64 { return (uint64(v) | uint64(v)<<24) & (0xFF * eachLane) }
func narrow(v uint64) uint32 { return uint32(v | v>>24) }

// paeth returns, in each lane, the first of the neighbours that is nearest to
// left + top - corner. That is the corner if it lies in the middle third between
// the other two, and otherwise whichever of those is farther from it.
func paeth(left, top, corner uint64) uint64 {
	swap := (left ^ top) & atLeast(left, top)
	low, high, thrice := left^swap, top^swap, 3*corner
	far := corner ^ (corner^low)&atLeast(thrice, low+2*high)
	return far ^ (far^high)&atLeast(2*low+high, thrice)
}

// atLeast returns a mask of the lanes in which a >= b, which must be below 2^15.
func atLeast(a, b uint64) uint64 {
	const top = 0x8000 * eachLane
	signs := (a + top - b) & top
	return signs - signs>>15
}
