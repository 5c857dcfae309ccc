package bc

// effort is what a quality means to each search.
type effort struct {
	older search // a line of BC1 to BC5
	line  search // a line of BC7

	thorough bool // also try the kinds of block that seldom win

	// BC7 stops, and adds its slower modes, by the squared error of the best block so far.
	goodEnough, poor int64
	partitions       int // the likeliest shapes to try in each mode
}

var efforts = map[Quality]effort{
	Fast:    {older: quickSearch, line: quickSearch, goodEnough: 800, poor: 1 << 30, partitions: 1},
	Default: {older: fairSearch, line: quickSearch, goodEnough: 160, poor: 1500, partitions: 1},
	Best:    {older: wideSearch, line: fairSearch, thorough: true, partitions: 4},
}

// fullWeight is how much the colour of an opaque pixel matters.
const fullWeight = 16

type pixel = [4]uint8

// An encoder holds one block of pixels, and scratch space for compressing it.
type encoder struct {
	effort
	unweighted bool

	pixels  [16]pixel
	weights [16]uint8 // how much each colour matters
	opaque  bool

	cloud  cloud
	shapes shapeSums
}

var evenWeights = [16]uint8{16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16}

func (e *encoder) load(pixels *[64]byte) {
	alphas := uint8(255)
	for i := range e.pixels {
		e.pixels[i] = pixel(pixels[4*i:])
		alphas &= pixels[4*i+3]
	}
	e.opaque = alphas == 255
	e.weights = evenWeights
	if e.opaque || e.unweighted {
		return
	}
	for i, p := range e.pixels {
		// An error in colour shows in proportion to alpha, and errors are squared.
		e.weights[i] = uint8((int(p[3])*int(p[3])*fullWeight + 255*255 - 1) / (255 * 255))
	}
}

// fitChannel fits a line to one channel of the pixels in mask. An end reaches
// 0 or 255 if a pixel does.
func (e *encoder) fitChannel(channel int, mask uint16, f *lineFormat, s search, index *[16]uint8) (low, high uint8) {
	var values [16]pixel
	least, most := uint8(255), uint8(0)
	for i := range values {
		v := e.pixels[i][channel]
		values[i][0] = v
		if mask>>i&1 != 0 {
			least, most = min(least, v), max(most, v)
		}
	}
	e.cloud.gather(&values, &evenWeights, mask, 1)
	l := e.cloud.fit(f, s)
	if l.ends[0][0] > l.ends[1][0] && !l.flat {
		l.ends[0], l.ends[1] = l.ends[1], l.ends[0]
	}
	if least == 0 {
		l.ends[0][0] = 0
	}
	if most == 255 {
		l.ends[1][0] = 255
	}
	e.cloud.index(l, f, index)
	return l.ends[0][0], l.ends[1][0]
}
