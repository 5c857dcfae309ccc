package bc

import "math"

func bc7Format(bits []uint, shared sharedBits, indexBits uint) func() *lineFormat {
	return lazyFormat(bits, shared, 1<<indexBits, func(a, b, i int) int {
		w := int(stopWeights[indexBits][i])
		return (a*(64-w) + b*w + 32) >> 6
	})
}

var (
	// jointFormats are those of the modes whose channels share their stops.
	jointFormats = [8]func() *lineFormat{
		0: bc7Format([]uint{4, 4, 4}, bitPerEnd, 3),
		1: bc7Format([]uint{6, 6, 6}, bitPerLine, 3),
		2: bc7Format([]uint{5, 5, 5}, nil, 2),
		3: bc7Format([]uint{7, 7, 7}, bitPerEnd, 2),
		6: bc7Format([]uint{7, 7, 7, 7}, bitPerEnd, 4),
		7: bc7Format([]uint{5, 5, 5, 5}, bitPerEnd, 2),
	}
	// Mode 6 reaches an alpha of 255 only with both its low bits set.
	opaqueMode6 = bc7Format([]uint{7, 7, 7}, bitsSet, 4)

	separateFormats = [...]separateFormat{
		{5, 0, bc7Format([]uint{7, 7, 7}, nil, 2), bc7Format([]uint{8}, nil, 2)},
		{4, 0, bc7Format([]uint{5, 5, 5}, nil, 2), bc7Format([]uint{6}, nil, 3)},
		{4, 1, bc7Format([]uint{5, 5, 5}, nil, 3), bc7Format([]uint{6}, nil, 2)},
	}
)

// A separateFormat is a way to store one channel with stops of its own.
type separateFormat struct {
	mode, selector int
	color, alpha   func() *lineFormat
}

// A contest keeps the best of the ways tried to store one block.
type contest struct {
	*encoder
	block [16]byte
	err   int64
}

// bc7 tries modes from the likeliest and cheapest, until the block is good enough.
func (e *encoder) bc7(block []byte) {
	c := contest{encoder: e, err: math.MaxInt64}
	if e.opaque {
		c.searchOpaque()
	} else {
		c.searchTranslucent()
	}
	copy(block, c.block[:])
}

func (c *contest) searchOpaque() {
	c.joint(6, 0, opaqueMode6())
	if c.cloud.spread() == 0 { // mode 5 holds any one colour exactly
		c.separate(&separateFormats[0], 0)
	}
	if c.err <= c.goodEnough {
		return
	}
	c.shapes.load(&c.pixels, false)
	eight, four := c.shapes.rank(2)
	c.shaped(1, &eight)
	if c.err > c.goodEnough {
		c.shaped(3, &four)
	}
	if c.err <= c.poor {
		return
	}
	eight, four = c.shapes.rank(3)
	c.shaped(2, &four)
	c.shaped(0, &eight)
	for rotation := 0; rotation < 4 && c.thorough; rotation++ {
		for i := range separateFormats {
			c.separate(&separateFormats[i], rotation)
		}
	}
}

func (c *contest) searchTranslucent() {
	c.separate(&separateFormats[0], 0)
	if c.err <= c.goodEnough/8 {
		return
	}
	// Lines through all four channels have no use for weights. Hidden colours
	// move to the middle of the visible ones instead, where they pull least.
	c.cloud.gather(&c.pixels, &c.weights, 0xFFFF, 3)
	for i, w := range c.weights {
		for ch := 0; ch < 3 && w == 0; ch++ {
			c.pixels[i][ch] = uint8(c.cloud.sum[ch] / c.cloud.weight)
		}
	}
	c.joint(6, 0, jointFormats[6]())
	if c.err <= c.goodEnough {
		return
	}
	// Mode 4 gives eight stops to alpha or to colour. Hard edges need only two.
	soft := 0
	for _, p := range c.pixels {
		if p[3] != 0 && p[3] != 255 {
			soft++
		}
	}
	if soft > 1 || c.thorough {
		c.separate(&separateFormats[1], 0)
	}
	if soft < 4 || c.thorough {
		c.separate(&separateFormats[2], 0)
	}
	if c.err > 2*c.goodEnough {
		c.shapes.load(&c.pixels, true)
		_, four := c.shapes.rank(2)
		c.shaped(7, &four)
	}
}

func (c *contest) shaped(mode int, likeliest *ranking) {
	for i := range c.partitions {
		c.joint(mode, likeliest.shape(i), jointFormats[mode]())
	}
}

func (c *contest) joint(mode, shape int, f *lineFormat) {
	try, subsets := candidate{mode: mode, shape: shape}, modes[mode].subsets
	for i, mask := range shapes[subsets-1][shape].masks[:subsets] {
		c.cloud.gather(&c.pixels, &evenWeights, mask, f.channels)
		l := c.cloud.fit(f, c.line)
		c.cloud.index(l, f, &try.index)
		if f.channels == 3 {
			l.ends[0][3], l.ends[1][3] = 255, 255
		}
		try.ends[i] = l.ends
	}
	c.enter(&try)
}

func (c *contest) separate(f *separateFormat, rotation int) {
	try := candidate{mode: f.mode, selector: f.selector, rotation: rotation}
	alone, rotated := (rotation+3)%4, c.pixels
	for i := range rotated {
		rotated[i][alone] = rotated[i][3]
	}
	c.cloud.gather(&rotated, &c.weights, 0xFFFF, 3)
	l := c.cloud.fit(f.color(), c.line)
	c.cloud.index(l, f.color(), &try.index)
	l.ends[0][3], l.ends[1][3] = c.fitChannel(alone, 0xFFFF, f.alpha(), c.line, &try.alphaIndex)
	try.ends[0] = l.ends
	c.enter(&try)
}

// enter decodes a candidate, and keeps it if it is the closest so far. One that
// changes an alpha of 0 or 255 is refused; the first of each search never does.
func (c *contest) enter(try *candidate) {
	block := try.pack()
	var decoded [64]byte
	decodeBC7(decoded[:], 16, block[:])
	var err int64
	for i := range c.pixels {
		want, got := &c.pixels[i], (*pixel)(decoded[4*i:])
		r, g, b, a := int32(want[0])-int32(got[0]), int32(want[1])-int32(got[1]), int32(want[2])-int32(got[2]), int32(want[3])-int32(got[3])
		if a != 0 && (want[3] == 0 || want[3] == 255) {
			return
		}
		// An error in alpha shows in all three channels, at less than full strength.
		err += int64((r*r+g*g+b*b)*int32(c.weights[i]) + a*a*2*fullWeight)
	}
	if err = (err + fullWeight - 1) / fullWeight; err < c.err {
		c.block = block
		c.err = err
	}
}
