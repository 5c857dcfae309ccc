package bc

import (
	"encoding/binary"
	"math/bits"
)

// A bitReader holds what is left of a block.
type bitReader struct{ low, high uint64 }

// take removes and returns the next n bits, fewer than 64.
func (r *bitReader) take(n uint) uint64 {
	n &= 63
	v := r.low & (1<<n - 1)
	r.low = r.low>>n | r.high<<1<<(63-n)
	r.high >>= n
	return v
}

// stops removes the stops of 16 pixels, and gives the anchors their top bit back.
func (r *bitReader) stops(width uint, anchors uint16) uint64 {
	v := r.take(16*width - uint(bits.OnesCount16(anchors)))
	for ; anchors != 0; anchors &= anchors - 1 {
		below := uint64(1)<<((uint(bits.TrailingZeros16(anchors)+1)*width-1)&63) - 1
		v = v&below | v&^below<<1
	}
	return v
}

// While decoding, a colour is one word with 16 bits for each of red, blue, green
// and alpha, so that one multiplication interpolates all four.
const eachLane = 0x0001_0001_0001_0001

func lanesToRGBA(sum uint64) uint32 {
	v := sum >> 6 & (0xFF * eachLane)
	return uint32(v | v>>24)
}

func decodeBC7(pixels []byte, stride int, block []byte) {
	number := bits.TrailingZeros8(block[0])
	if number == len(modes) { // reserved: clear black
		for y := range 4 {
			clear(pixels[y*stride:][:16])
		}
		return
	}
	m := &modes[number]
	r := bitReader{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
	choices := r.take(uint(number)+1+m.shapeBits+m.rotationBits+m.selectorBits) >> (number + 1)
	var ends [8]uint64
	m.readEnds(&r, &ends)
	if m.secondIndexBits != 0 {
		m.decodeSeparateAlpha(pixels, stride, &r, ends[0], ends[1], choices)
		return
	}

	// Each pair becomes a base and a slope. A lane of the slope may borrow from
	// the next, which the base pays back.
	for i := 0; i < 2*m.subsets; i += 2 {
		ends[i&6], ends[i&6+1] = ends[i&6]<<6+32*eachLane, ends[i&6+1]-ends[i&6]
	}
	s := &shapes[m.subsets-1][choices&63]
	width, weights := m.indexBits&7, &stopWeights[m.indexBits]
	stops, mask, subsets := r.stops(width, s.anchorMask), (uint64(1)<<width-1)&15, s.subsets
	next := func() uint32 {
		line := subsets & 3 * 2
		v := lanesToRGBA(ends[line] + ends[line+1]*uint64(weights[stops&mask]))
		stops >>= width
		subsets >>= 2
		return v
	}
	for y := range 4 {
		row := pixels[y*stride:][:16]
		binary.LittleEndian.PutUint32(row, next())
		binary.LittleEndian.PutUint32(row[4:], next())
		binary.LittleEndian.PutUint32(row[8:], next())
		binary.LittleEndian.PutUint32(row[12:], next())
	}
}

// readEnds fills the start of ends with colours of 8 bits a lane.
func (m *mode) readEnds(r *bitReader, ends *[8]uint64) {
	n, colorBits, alphaBits := uint(2*m.subsets), m.colorBits&15, m.alphaBits&15
	red, green, blue, alpha := r.take(n*colorBits), r.take(n*colorBits), r.take(n*colorBits), r.take(n*alphaBits)
	low := r.take(uint(m.subsets) * m.lowBits)
	extra, endsPerBit := min(m.lowBits, 1), m.lowBits&1
	colorMask, alphaMask := uint64(1)<<colorBits-1, uint64(1)<<alphaBits-1
	for i := range n {
		shared := low >> (i >> endsPerBit & 7) & 1
		color := ((red&colorMask|blue&colorMask<<16|green&colorMask<<32)<<extra | shared*(eachLane>>16)) << ((8 - colorBits - extra) & 7)
		color |= color >> ((colorBits + extra) & 15) & (0xFF * eachLane)
		a := uint32(255)
		if alphaBits != 0 {
			a = expand(uint32(alpha&alphaMask<<extra|shared), alphaBits+extra)
		}
		ends[i&7] = color | uint64(a)<<48
		red >>= colorBits
		green >>= colorBits
		blue >>= colorBits
		alpha >>= alphaBits
	}
}

func (m *mode) decodeSeparateAlpha(pixels []byte, stride int, r *bitReader, first, second, choices uint64) {
	colorWidth, alphaWidth := m.indexBits, m.secondIndexBits
	colorStops, alphaStops := r.stops(colorWidth, 1), r.stops(alphaWidth, 1)
	if choices>>2 != 0 {
		colorWidth, colorStops, alphaWidth, alphaStops = alphaWidth, alphaStops, colorWidth, colorStops
	}
	lane := [4]uint{48, 0, 32, 16}[choices&3] // of the channel that is stored as alpha
	rotate := func(v uint64) uint64 {
		differ := (v>>48 ^ v>>lane) & 0xFF
		return v ^ differ<<48 ^ differ<<lane
	}
	first, second = rotate(first), rotate(second)
	alone := uint64(0xFFFF) << lane
	base, colorSlope, alphaSlope := first<<6+32*eachLane, second&^alone-first&^alone, second&alone-first&alone
	colorWeights, colorMask := &stopWeights[colorWidth], (uint64(1)<<colorWidth-1)&15
	alphaWeights, alphaMask := &stopWeights[alphaWidth], (uint64(1)<<alphaWidth-1)&15
	for i := range 16 {
		sum := base + colorSlope*uint64(colorWeights[colorStops&colorMask]) + alphaSlope*uint64(alphaWeights[alphaStops&alphaMask])
		binary.LittleEndian.PutUint32(pixels[i/4*stride+i%4*4:], lanesToRGBA(sum))
		colorStops >>= colorWidth & 7
		alphaStops >>= alphaWidth & 7
	}
}
