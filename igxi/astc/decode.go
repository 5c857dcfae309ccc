package astc

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"sync"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// Decode fills dst from data, which must be exactly the blocks of an image of
// that size. Illegal and HDR blocks come out magenta, as they do on a GPU.
// The srgb flag selects the rounding of an sRGB texture; it converts nothing.
func Decode(dst *image.NRGBA, data []byte, blockW, blockH int, srgb bool) error {
	size, err := findBlockSize(blockW, blockH)
	if err != nil {
		return err
	}
	shape := blocks.Shape{Width: blockW, Height: blockH, Bytes: blockBytes}
	err = blocks.Decode(dst, data, shape, func() blocks.Decoder {
		d := &decoder{footprint: size.forDecoding()}
		if !srgb {
			d.linear = linearBytes()
		}
		return d.decode
	})
	if err != nil {
		return fmt.Errorf("astc %dx%d: %w", blockW, blockH, err)
	}
	return nil
}

// blendBytes turns a blend of two endpoints, in 64ths, into a byte.
type blendBytes [256 * maxWeight]uint8

var linearBytes = sync.OnceValue(func() *blendBytes {
	table := new(blendBytes)
	for sum := range uint32(255*maxWeight + 1) {
		table[sum] = linearByte((sum*257 + 32) >> 6)
	}
	return table
})

// linearByte narrows a 16-bit channel the way a linear texture is sampled:
// through a half float, which keeps 11 significant bits.
func linearByte(v uint32) uint8 {
	lost := max(bits.Len32(v)-11, 0)
	return uint8((v>>lost<<lost*255 + 1<<15) >> 16)
}

type decoder struct {
	*footprint
	linear  *blendBytes // nil for sRGB
	block   block
	subsets texelBytes
	scratch [2]texelBytes
}

// lanes holds a colour's channels in 16 bits each, to blend them all at once.
// The order is red, blue, green, alpha, so that one shift folds it into a pixel.
type lanes uint64

var laneShifts = [4]uint{0, 32, 16, 48}

func (c rgba) lanes() lanes { return lanes(c.r) | lanes(c.b)<<16 | lanes(c.g)<<32 | lanes(c.a)<<48 }

// pixel narrows a blend in 64ths to four bytes.
func (l lanes) pixel(linear *blendBytes) uint32 {
	if linear == nil {
		l = (l + 0x0020002000200020) >> 6 & 0x00FF00FF00FF00FF
		return uint32(l | l>>24)
	}
	const mask = lanes(len(linear) - 1)
	return uint32(linear[l&mask]) | uint32(linear[l>>32&mask])<<8 |
		uint32(linear[l>>16&mask])<<16 | uint32(linear[l>>48&mask])<<24
}

// A ramp gives the blend start + weight*step for each plane's weight.
type ramp struct {
	start lanes
	step  [2]lanes
}

func (d *decoder) decode(pixels []byte, stride int, data []byte) {
	src, b := loadBits(data), &d.block
	if src.lo&solidMask == solidMark && isLegalSolid(src) {
		d.fill(pixels, stride, d.solidColor(src.hi))
		return
	}
	if !d.unpack(b, src) {
		d.fill(pixels, stride, (errorColor.lanes() * maxWeight).pixel(nil))
		return
	}

	first := b.mode.grid.infill(&b.weights[0], &d.scratch[0])
	second, apart := first, lanes(0)
	if b.mode.planes == 2 {
		second = b.mode.grid.infill(&b.weights[1], &d.scratch[1])
		apart = 0xFFFF << laneShifts[b.channel]
	}
	var ramps [maxSubsets]ramp
	for s, format := range b.formats[:b.subsets] {
		from, to := format.endpoints(&b.values[s])
		lo, hi := from.lanes(), to.lanes()
		ramps[s] = ramp{lo * maxWeight, [2]lanes{hi&^apart - lo&^apart, hi&apart - lo&apart}}
	}
	if b.subsets == 1 && apart == 0 {
		d.paintSimple(pixels, stride, ramps[0].start, ramps[0].step[0], first)
		return
	}

	if b.subsets == 1 {
		clear(d.subsets[:maxTexels])
	} else {
		d.partition(&d.subsets, b.subsets, b.seed)
	}
	i, linear := uint8(0), d.linear
	for y := range d.height {
		for row := pixels[y*stride:][:4*d.width]; len(row) >= 4; row = row[4:] {
			r := &ramps[d.subsets[i]%maxSubsets]
			blend := r.start + lanes(first[i])*r.step[0] + lanes(second[i])*r.step[1]
			binary.LittleEndian.PutUint32(row, blend.pixel(linear))
			i++
		}
	}
}

// paintSimple writes the commonest kind of block: one subset and one plane.
func (d *decoder) paintSimple(pixels []byte, stride int, start, step lanes, weights *texelBytes) {
	i, linear := uint8(0), d.linear
	for y := range d.height {
		for row := pixels[y*stride:][:4*d.width]; len(row) >= 4; row = row[4:] {
			binary.LittleEndian.PutUint32(row, (start + lanes(weights[i])*step).pixel(linear))
			i++
		}
	}
}

func (d *decoder) solidColor(channels uint64) (pixel uint32) {
	for c := range 4 {
		v := uint32(uint16(channels >> (16 * c)))
		if d.linear == nil {
			pixel |= v >> 8 << (8 * c)
		} else {
			pixel |= uint32(linearByte(v)) << (8 * c)
		}
	}
	return pixel
}

func (d *decoder) fill(pixels []byte, stride int, pixel uint32) {
	for y := range d.height {
		for row := pixels[y*stride:][:4*d.width]; len(row) >= 4; row = row[4:] {
			binary.LittleEndian.PutUint32(row, pixel)
		}
	}
}
