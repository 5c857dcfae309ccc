package bc

// A mode is one of the eight layouts of a BC7 block. After the mode come the
// shape, rotation and selector, the ends by channel, their shared low bits, and
// the stops of the pixels.
type mode struct {
	subsets              int // groups of pixels, each with its own line
	shapeBits            uint
	rotationBits         uint // which channel changes place with alpha
	selectorBits         uint // whether colour and alpha exchange their stops
	colorBits, alphaBits uint
	lowBits              uint // shared low bits for each line: one for both ends, or one each
	indexBits            uint
	secondIndexBits      uint // if alpha has stops of its own
}

var modes = [8]mode{
	{subsets: 3, shapeBits: 4, colorBits: 4, lowBits: 2, indexBits: 3},
	{subsets: 2, shapeBits: 6, colorBits: 6, lowBits: 1, indexBits: 3},
	{subsets: 3, shapeBits: 6, colorBits: 5, indexBits: 2},
	{subsets: 2, shapeBits: 6, colorBits: 7, lowBits: 2, indexBits: 2},
	{subsets: 1, rotationBits: 2, selectorBits: 1, colorBits: 5, alphaBits: 6, indexBits: 2, secondIndexBits: 3},
	{subsets: 1, rotationBits: 2, colorBits: 7, alphaBits: 8, indexBits: 2, secondIndexBits: 2},
	{subsets: 1, colorBits: 7, alphaBits: 7, lowBits: 2, indexBits: 4},
	{subsets: 2, shapeBits: 6, colorBits: 5, alphaBits: 5, lowBits: 2, indexBits: 2},
}

func (m *mode) channelBits() [4]uint {
	return [4]uint{m.colorBits, m.colorBits, m.colorBits, m.alphaBits}
}

// stopWeights[bits][index] is the position of a stop, out of 64.
var stopWeights = [5][16]uint8{
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}

// A shape divides the pixels of a block into subsets.
type shape struct {
	subsets uint32    // two bits for each pixel
	masks   [3]uint16 // the pixels of each subset
	// One pixel of each subset is stored without the top bit of its stop, which is 0.
	anchors    [3]uint8
	anchorMask uint16
}

// shapes[subsets-1] are the divisions that the BPTC specification lists.
var shapes = func() (all [3][64]shape) {
	halves := [64]uint16{
		0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80,
		0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000,
		0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE,
		0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C,
		0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A,
		0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660,
		0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6, 0x639C,
		0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22,
	}
	thirds := [64]uint32{
		0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
		0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
		0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
		0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
		0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
		0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
		0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
		0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254,
	}
	// The anchors after the first, which is pixel 0, as one hexadecimal digit for each shape.
	const (
		secondHalf  = "ffffffffffffffff" + "f282288f28228822" + "ff6828ff28222ff6" + "6268ff22fffff22f"
		secondThird = "33ff83ff88666533" + "338f336a588685ff" + "8f356a8ff3f5ffff" + "3f55585a5a8dfc33"
		lastThird   = "f883ff38fffffff8" + "f8f3f8f83f6affa8" + "f3faa89a6f8f3668" + "f3ffffffffff3ff8"
	)
	digit := func(c byte) uint8 { return c&15 + 9*(c>>6) }
	for i := range 64 {
		all[1][i].anchors[1] = digit(secondHalf[i])
		all[2][i] = shape{subsets: thirds[i], anchors: [3]uint8{0, digit(secondThird[i]), digit(lastThird[i])}}
		for p := range 16 {
			all[1][i].subsets |= uint32(halves[i]>>p&1) << (2 * p)
		}
		for n := range all {
			s := &all[n][i]
			s.anchorMask = 1 | 1<<s.anchors[1] | 1<<s.anchors[2]
			for p := range 16 {
				s.masks[s.subsets>>(2*p)&3] |= 1 << p
			}
		}
	}
	return all
}()
