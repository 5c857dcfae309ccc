package bc

import (
	"encoding/binary"
	"math/bits"
)

// A cloud is the weighted pixels that one line must serve.
//
// Its arithmetic is in integers, but for lone products and quotients, which no
// compiler can fuse, so that every machine finds the same line. Two channels
// share a word, one in each half, and one multiplication serves both.
type cloud struct {
	points [16]point
	n      int

	weight  int64
	sum     [4]int64
	scatter [4][4]int64 // the covariance, times the square of weight
}

type point struct {
	rg, ba                 uint64
	weightedRG, weightedBA uint64
	weight                 uint64
	at                     uint8 // its place in the block
}

func halves(v uint64) (low, high int64) { return int64(uint32(v)), int64(v >> 32) }

// gather takes the first channels of the pixels in mask.
func (c *cloud) gather(pixels *[16]pixel, weights *[16]uint8, mask uint16, channels int) {
	keep := ^uint32(0) >> (32 - 8*channels)
	var weight, sumRG, sumBA, rRG, gRG, rBA, gBA, bBA, aBA uint64
	n := 0
	for ; mask != 0; mask &= mask - 1 {
		at := bits.TrailingZeros16(mask) & 15
		v, w := uint64(binary.LittleEndian.Uint32(pixels[at][:])&keep), uint64(weights[at])
		r, g, b, a := v&255, v>>8&255, v>>16&255, v>>24
		p := &c.points[n&15]
		p.rg = r | g<<32
		p.ba = b | a<<32
		p.weight = w
		p.at = uint8(at)
		rg, ba := p.rg*w, p.ba*w
		p.weightedRG = rg
		p.weightedBA = ba
		weight += w
		sumRG += rg
		sumBA += ba
		rRG += r * rg
		gRG += g * rg
		rBA += r * ba
		gBA += g * ba
		bBA += b * ba
		aBA += a * ba
		n++
	}
	c.n = n
	c.weight = int64(weight)
	c.sum[0], c.sum[1] = halves(sumRG)
	c.sum[2], c.sum[3] = halves(sumBA)
	s := &c.scatter
	s[0][0], s[0][1] = halves(rRG)
	s[1][0], s[1][1] = halves(gRG)
	s[0][2], s[0][3] = halves(rBA)
	s[1][2], s[1][3] = halves(gBA)
	s[2][2], s[2][3] = halves(bBA)
	s[3][2], s[3][3] = halves(aBA)
	for i := range 4 {
		for j := i; j < 4; j++ {
			s[i][j] = s[i][j]*c.weight - c.sum[i]*c.sum[j]
			s[j][i] = s[i][j]
		}
	}
}

// axis returns the direction in which the cloud is longest, by power iteration.
func (c *cloud) axis() (r, g, b, a int64) {
	s, widest := &c.scatter, 0
	for i := range s {
		if s[i][i] > s[widest][widest] {
			widest = i
		}
	}
	r = s[widest][0] >> 8
	g = s[widest][1] >> 8
	b = s[widest][2] >> 8
	a = s[widest][3] >> 8
	if r|g|b|a == 0 {
		r = s[widest][0]
		g = s[widest][1]
		b = s[widest][2]
		a = s[widest][3]
	}
	for range 2 {
		r, g, b, a = r*s[0][0]+g*s[0][1]+b*s[0][2]+a*s[0][3], r*s[1][0]+g*s[1][1]+b*s[1][2]+a*s[1][3],
			r*s[2][0]+g*s[2][1]+b*s[2][2]+a*s[2][3], r*s[3][0]+g*s[3][1]+b*s[3][2]+a*s[3][3]
		shift := max(bits.Len64(uint64(max(r, -r)|max(g, -g)|max(b, -b)|max(a, -a)))-10, 0) & 63
		r, g, b, a = r>>shift, g>>shift, b>>shift, a>>shift
	}
	return r, g, b, a
}

// A ruler measures where points fall along a line.
type ruler struct {
	rg, ba        uint64 // the direction, with halves swapped to make a dot product
	origin, scale int64
}

func newRuler(r, g, b, a int64) ruler {
	return ruler{rg: uint64(r<<32 + g), ba: uint64(b<<32 + a)}
}

// dot is exact: the added half keeps the low word from borrowing from the high.
func (r *ruler) dot(p *point) int64 { return int64(p.rg*r.rg+p.ba*r.ba+1<<31) >> 32 }

// span makes the ruler run between two values of dot.
func (r *ruler) span(from, to int64) {
	r.origin = from
	r.scale = unit << 24 / max(to-from, 1)
}

func (r *ruler) position(p *point) uint8 {
	return uint8(min(max((r.dot(p)-r.origin)*r.scale>>24, 0), 255))
}

func rulerBetween(ends *[2]pixel) ruler {
	r0, g0, b0, a0 := int64(ends[0][0]), int64(ends[0][1]), int64(ends[0][2]), int64(ends[0][3])
	r, g, b, a := int64(ends[1][0])-r0, int64(ends[1][1])-g0, int64(ends[1][2])-b0, int64(ends[1][3])-a0
	rule, from := newRuler(r, g, b, a), r0*r+g0*g+b0*b+a0*a
	rule.span(from, from+r*r+g*g+b*b+a*a)
	return rule
}

// index writes the stop of each point at its place in the block.
func (c *cloud) index(l line, f *lineFormat, index *[16]uint8) {
	rule := rulerBetween(&l.ends)
	for i := range c.points[:c.n] {
		p := &c.points[i]
		index[p.at&15] = 1
		if !l.flat {
			index[p.at&15] = f.nearest[rule.position(p)]
		}
	}
}

// spread returns the variance of the cloud, times the square of its weight.
func (c *cloud) spread() int64 {
	return c.scatter[0][0] + c.scatter[1][1] + c.scatter[2][2] + c.scatter[3][3]
}
