package bc

import "encoding/binary"

// The colour block of BC1, BC2 and BC3: two 5:6:5 ends and 2 bits for each
// pixel. In BC1, a first end that is not above the second means three colours
// and clear, instead of four colours.

const opaqueBlack = 0xFF000000

var (
	fourColors  = lazyFormat([]uint{5, 6, 5}, nil, 4, evenStops(4))
	threeColors = lazyFormat([]uint{5, 6, 5}, nil, 3, evenStops(3))
)

func decodeBC1(pixels []byte, stride int, block []byte) { decodeColor(pixels, stride, block, true) }

func decodeBC2(pixels []byte, stride int, block []byte) {
	decodeColor(pixels, stride, block[8:], false)
	for i := range 16 {
		pixels[i/4*stride+i%4*4+3] = block[i/2] >> (i % 2 * 4) & 15 * 17
	}
}

func decodeBC3(pixels []byte, stride int, block []byte) {
	decodeColor(pixels, stride, block[8:], false)
	for i, alpha := range decodeChannel(block) {
		pixels[i/4*stride+i%4*4+3] = alpha
	}
}

func decodeColor(pixels []byte, stride int, block []byte, cutOut bool) {
	first, second := uint32(binary.LittleEndian.Uint16(block)), uint32(binary.LittleEndian.Uint16(block[2:]))
	r0, g0, b0 := expand(first>>11, 5), expand(first>>5&63, 6), expand(first&31, 5)
	r1, g1, b1 := expand(second>>11, 5), expand(second>>5&63, 6), expand(second&31, 5)
	rgb := func(r, g, b uint32) uint32 { return r | g<<8 | b<<16 | opaqueBlack }
	palette := [4]uint32{rgb(r0, g0, b0), rgb(r1, g1, b1)}
	if first > second || !cutOut {
		palette[2] = rgb((2*r0+r1)/3, (2*g0+g1)/3, (2*b0+b1)/3)
		palette[3] = rgb((r0+2*r1)/3, (g0+2*g1)/3, (b0+2*b1)/3)
	} else {
		palette[2] = rgb((r0+r1)/2, (g0+g1)/2, (b0+b1)/2)
	}
	for y, codes := range block[4:8] {
		row := pixels[y*stride:][:16]
		binary.LittleEndian.PutUint32(row, palette[codes&3])
		binary.LittleEndian.PutUint32(row[4:], palette[codes>>2&3])
		binary.LittleEndian.PutUint32(row[8:], palette[codes>>4&3])
		binary.LittleEndian.PutUint32(row[12:], palette[codes>>6])
	}
}

func (e *encoder) bc1(block []byte) {
	visible := uint16(0xFFFF)
	if !e.opaque {
		for i, p := range e.pixels {
			visible ^= uint16(^p[3]>>7) << i
		}
	}
	e.cloud.gather(&e.pixels, &evenWeights, visible, 3)
	if visible != 0xFFFF {
		e.packColor(block, e.cloud.fit(threeColors(), e.older), true)
		return
	}
	four := e.cloud.fit(fourColors(), e.older)
	if e.thorough && !four.flat {
		if three := e.cloud.fit(threeColors(), e.older); three.cost < four.cost {
			e.packColor(block, three, true)
			return
		}
	}
	e.packColor(block, four, false)
}

func (e *encoder) bc2(block []byte) {
	for i, p := range e.pixels {
		block[i/2] |= byte((int(p[3])+8)/17) << (i % 2 * 4)
	}
	e.weightedColor(block[8:])
}

func (e *encoder) bc3(block []byte) {
	e.channel(block, 3)
	e.weightedColor(block[8:])
}

func (e *encoder) weightedColor(block []byte) {
	e.cloud.gather(&e.pixels, &e.weights, 0xFFFF, 3)
	e.packColor(block, e.cloud.fit(fourColors(), e.older), false)
}

// packColor writes a line through the current cloud. Pixels outside that are clear.
func (e *encoder) packColor(block []byte, l line, three bool) {
	pack := func(p pixel) uint16 { return uint16(p[0]>>3)<<11 | uint16(p[1]>>2)<<5 | uint16(p[2]>>3) }
	first, second := pack(l.ends[0]), pack(l.ends[1])
	format, codes := fourColors, [4]uint32{0, 2, 3, 1}
	switch {
	case three && first > second:
		format = threeColors
		first, second = second, first
		codes = [4]uint32{1, 2, 0, 3}
	case three:
		format = threeColors
		codes = [4]uint32{0, 2, 1, 3}
	case first < second:
		first, second = second, first
		codes = [4]uint32{1, 3, 2, 0}
	case first == second:
		codes = [4]uint32{}
	}
	index := [16]uint8{3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}
	e.cloud.index(l, format(), &index)
	var packed uint32
	for i, stop := range index {
		packed |= codes[stop&3] << (2 * i)
	}
	binary.LittleEndian.PutUint64(block, uint64(first)|uint64(second)<<16|uint64(packed)<<32)
}
