package astc

// maxSplit is the most subsets that the encoder uses. With four, too few bits
// are left for their endpoints.
const maxSplit = 3

// A layout is one way to lay lines through a block's colours: one line, a line
// for each subset of a pattern, or one line and a channel apart in a second plane.
type layout struct {
	subsets []subset
	seed    uint
	planes  int
	channel uint
	masks   [2]vec         // the channels of each plane
	ideal   [2]texelFloats // each texel's place on its line, from 0 to 1
	spread  float32        // the squared distance along the lines
	stray   float32        // the squared distance from them, which no weights can mend

	storage [maxSplit]subset
}

// A subset is texels that share two endpoints.
type subset struct {
	texels  []uint8
	count   float32
	mean    vec // from the encoder's origin
	scatter scatter
	axis    vec // of the first plane's line
	spread  float32
	// clear and solid say whether some texel has alpha 0, and alpha 255.
	clear, solid bool
	length       [2]float32 // of each plane's line
}

func (e *encoder) measure(texels []uint8) moments {
	var sum, squares vec
	var rg, rb, ra, gb, ga, ba float32
	for _, i := range texels {
		c := e.colors[i]
		sum.r, sum.g, sum.b = sum.r+c.r, sum.g+c.g, sum.b+c.b
		squares.r += mul(c.r, c.r)
		squares.g += mul(c.g, c.g)
		squares.b += mul(c.b, c.b)
		rg += mul(c.r, c.g)
		rb += mul(c.r, c.b)
		gb += mul(c.g, c.b)
	}
	if !e.opaque {
		for _, i := range texels {
			c := e.colors[i]
			sum.a, squares.a = sum.a+c.a, squares.a+mul(c.a, c.a)
			ra += mul(c.r, c.a)
			ga += mul(c.g, c.a)
			ba += mul(c.b, c.a)
		}
	}
	return moments{float32(len(texels)), sum, scatter{squares, rg, rb, ra, gb, ga, ba}}
}

// begin empties the layout and gives it one plane.
func (l *layout) begin(seed uint) {
	l.subsets = l.storage[:0]
	l.seed = seed
	l.planes = 1
	l.masks[0] = allChannels
	l.spread = 0
	l.stray = 0
}

// setApart gives a channel a plane of its own.
func (l *layout) setApart(channel uint) {
	l.planes = 2
	l.channel = channel
	l.masks = [2]vec{allChannels.sub(oneChannel[channel]), oneChannel[channel]}
}

// addSubset fits lines through more texels of the layout.
func (e *encoder) addSubset(texels []uint8, m *moments) {
	l := &e.layout
	l.subsets = l.subsets[:len(l.subsets)+1]
	s := &l.subsets[len(l.subsets)-1]
	s.texels = texels
	s.count = m.count
	s.mean = m.sum.over(splat(m.count))
	s.scatter = m.scatter()
	s.axis, s.spread = s.scatter.principal(l.masks[0], 3)
	s.length[0] = e.project(&l.ideal[0], texels, s.axis)
	s.clear = false
	s.solid = e.opaque
	if !e.opaque {
		least, most := int32(255), int32(0)
		for _, i := range texels {
			alpha := int32(e.colors[i].a + e.origin.a)
			least, most = min(least, alpha), max(most, alpha)
		}
		s.clear = least == 0
		s.solid = most == 255
	}
	spread := s.spread
	if l.planes == 2 {
		s.length[1] = e.project(&l.ideal[1], texels, l.masks[1])
		spread += s.scatter.squares.dot(l.masks[1])
	}
	l.spread += spread
	l.stray += s.scatter.squares.sum() - spread
}

// project places texels along an axis, from 0 to 1, and returns the length covered.
func (e *encoder) project(places *texelFloats, texels []uint8, axis vec) float32 {
	// Integers find their extremes without branches.
	const precision = 256
	axis = axis.scale(precision)
	lo, hi := int32(1<<30), int32(-1<<30)
	for _, i := range texels {
		place := int32(e.colors[i].dot(axis))
		places[i] = float32(place)
		lo = min(lo, place)
		hi = max(hi, place)
	}
	if lo == hi {
		for _, i := range texels {
			places[i] = 0.5
		}
		return 0
	}
	start, scale := float32(lo), 1/float32(hi-lo)
	for _, i := range texels {
		places[i] = (places[i] - start) * scale
	}
	return float32(hi-lo) / precision
}
