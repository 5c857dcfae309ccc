package astc

// A line runs between two endpoint colours, measured from the encoder's origin.
type line struct{ lo, hi vec }

// A regression relates a subset's colours to its weights, channel by channel.
// It gives the squared error of any endpoints without another pass over the texels.
type regression struct {
	count    float32
	color    vec     // the mean, from the encoder's origin
	weight   vec     // the mean, from 0 to 1
	variance vec     // of the weights, summed
	slope    vec     // of the least-squares line
	floor    float32 // its error
}

func (e *encoder) regress(r *regression, s *subset) {
	l := &e.layout
	var products vec
	r.count = s.count
	r.color = s.mean
	r.weight = vec{}
	r.variance = vec{}
	for plane, weights := range e.infilled[:l.planes] {
		var sum, squares int32
		var product vec
		for _, i := range s.texels {
			w := int32(weights[i])
			sum += w
			squares += w * w
			product = product.add(e.colors[i].scale(float32(w)))
		}
		mask := l.masks[plane].scale(1.0 / maxWeight)
		r.weight = r.weight.add(mask.scale(float32(sum) / s.count))
		variance := float32(tiny) // equal weights say nothing of the slope
		if scaled := int32(len(s.texels))*squares - sum*sum; scaled != 0 {
			variance = float32(scaled) / (s.count * maxWeight)
			products = products.add(product.sub(s.mean.scale(float32(sum))).times(mask))
		}
		r.variance = r.variance.add(mask.scale(variance))
	}
	r.slope = products.over(r.variance)
	r.floor = s.scatter.squares.sub(r.slope.times(products)).sum()
}

func (r *regression) errorOf(l line) float32 {
	slope := l.hi.sub(l.lo)
	tilt, shift := slope.sub(r.slope), l.lo.add(slope.times(r.weight)).sub(r.color)
	return r.floor + tilt.times(tilt).dot(r.variance) + mul(r.count, shift.dot(shift))
}

// An endpointSearch looks for the stored values that suit a regression best.
type endpointSearch struct {
	regression
	origin  vec
	nearest *[512]uint8
	// lo and hi are the ideal endpoints, in 0..255. If one is off by some
	// amount, the other should be off by carry times that, the other way.
	lo, hi, carry [4]float32

	format format
	values [8]uint8
	line   line
	err    float32
}

// fitEndpoints improves the endpoints of the trial's subset for its weights,
// and returns the subset's squared error.
func (e *encoder) fitEndpoints(p *plan, k int, again bool) float32 {
	s, t := &e.search, &e.trial
	e.regress(&s.regression, &e.layout.subsets[k])
	s.origin = e.origin
	s.nearest = &e.nearestColor[p.colorLevel]
	s.err = infinity
	if again {
		s.format = t.formats[k]
		s.values = t.values[k]
		s.line = t.lines[k]
		s.err = s.errorOf(s.line)
	}
	s.aim()
	s.snapAlpha(&e.layout.subsets[k])
	switch f := p.formats[k]; f {
	case grayDirect, grayAlphaDirect:
		s.tryGray(f)
	case rgbScaled, rgbaScaled:
		s.tryScaled(f)
	default:
		s.tryDirect(f)
		if p.colorLevel == maxColorLevel {
			break
		}
		s.tryPairs(f, true)
		// Subsets of different formats cost bits, which only a mixed plan has set aside.
		if len(e.layout.subsets) == 1 || p.mixed {
			offset := f + 1
			s.tryPairs(offset, false)
			s.tryPairs(offset, true)
		}
	}
	t.formats[k] = s.format
	t.values[k] = s.values
	t.lines[k] = s.line
	return s.err
}

// snapAlpha moves an endpoint to full transparency or opacity if it is close and
// the subset has such texels. A faint haze round a sprite shows more than its
// squared error suggests.
func (s *endpointSearch) snapAlpha(texels *subset) {
	const near = 16
	fainter, stronger := &s.lo[3], &s.hi[3]
	if *fainter > *stronger {
		fainter, stronger = stronger, fainter
	}
	if texels.clear && *fainter < near {
		*fainter = 0
	}
	if texels.solid && *stronger > 255-near {
		*stronger = 255
	}
}

// aim finds the ideal endpoints.
func (s *endpointSearch) aim() {
	lo := s.color.add(s.origin).sub(s.slope.times(s.weight))
	s.lo, s.hi = lo.array(), lo.add(s.slope).array()
	rest := allChannels.sub(s.weight)
	shared := s.weight.times(rest).scale(s.count).sub(s.variance)
	s.carry = shared.over(s.weight.times(s.weight).scale(s.count).add(s.variance)).array()
	for c := range 4 {
		lo, hi := s.lo[c], s.hi[c]
		if lo >= 0 && lo <= 255 && hi >= 0 && hi <= 255 {
			continue
		}
		back := shared.over(rest.times(rest).scale(s.count).add(s.variance)).array()[c]
		s.lo[c] = clamp(lo+mul(hi-clamp(hi, 0, 255), back), 0, 255)
		s.hi[c] = clamp(hi+mul(lo-s.lo[c], s.carry[c]), 0, 255)
	}
}

// try keeps the values if they are the best so far. It asks the decoder what
// they mean, so values that came out of rounding badly simply lose.
func (s *endpointSearch) try(f format, values *[8]uint8) {
	lo, hi := f.endpoints(values)
	l := line{lo.vec().sub(s.origin), hi.vec().sub(s.origin)}
	if err := s.errorOf(l); err < s.err {
		s.format = f
		s.values = *values
		s.line = l
		s.err = err
	}
}

func (s *endpointSearch) round(x float32) uint8 { return s.nearest[min(max(int32(x+x), 0), 511)] }

// roundPair rounds two endpoints so that their errors offset each other.
func (s *endpointSearch) roundPair(first, second, carry float32) (a, b uint8) {
	a = s.round(first)
	return a, s.round(second + mul(first-float32(a), clamp(carry, 0, 0.7)))
}

// roundOffset stores two endpoints as a base and an offset, if they are close enough.
func (s *endpointSearch) roundOffset(base, end float32) (a, b uint8, ok bool) {
	var top float32
	if base >= 127.5 {
		top = 128
	}
	a = s.round(mul(base-top, 2) + 0.5)
	offset := end - top - float32(a>>1)
	if offset < -33 || offset > 32 {
		return 0, 0, false
	}
	offset = clamp(offset, -32, 31)
	if offset < -0.5 {
		offset += 64
	}
	return a, s.round(top + clamp(offset+offset+0.5, 0, 127)), true
}

func (s *endpointSearch) tryGray(f format) {
	var v [8]uint8
	v[0], v[1] = s.roundPair((s.lo[0]+s.lo[1]+s.lo[2])/3, (s.hi[0]+s.hi[1]+s.hi[2])/3, s.carry[0])
	v[2], v[3] = s.roundPair(s.lo[3], s.hi[3], s.carry[3])
	s.try(f, &v)
}

func (s *endpointSearch) tryScaled(f format) {
	var v [8]uint8
	mean := s.color.add(s.origin).rgb()
	lo, hi := vec{s.lo[0], s.lo[1], s.lo[2], 0}, vec{s.hi[0], s.hi[1], s.hi[2], 0}
	v[3] = s.round(mul(256, clamp((lo.dot(mean)+mul(0.5, mean.sum()))/(hi.dot(mean)+tiny), 0, 1)))
	v[4], v[5] = s.roundPair(s.lo[3], s.hi[3], s.carry[3])
	// Each texel is now the bright endpoint times a known factor, less the half
	// that scaling rounds away. Solve for that endpoint.
	rise := 1 - mul(float32(v[3]), 1.0/256)
	rest := 1 - s.weight.r
	factor, tilt := 1-mul(rise, rest), mul(rise, s.variance.r)
	weight := mul(s.count, factor)
	bright := mean.add(splat(mul(rest, 0.5))).scale(weight).add(s.slope.sub(splat(0.5)).scale(tilt))
	bright = bright.scale(1 / (mul(weight, factor) + mul(tilt, rise)))
	v[0] = s.round(bright.r)
	v[1] = s.round(bright.g)
	v[2] = s.round(bright.b)
	s.try(f, &v)
	if s.floor < 1 { // flat colours, which the plain endpoint may match exactly
		v[0], v[1], v[2] = s.round(hi.r), s.round(hi.g), s.round(hi.b)
		s.try(f, &v)
	}
}

// tryDirect rounds each channel as it is. The first endpoint must not be the
// brighter, or the decoder would swap and contract them.
func (s *endpointSearch) tryDirect(f format) {
	var v [8]uint8
	for c := range 4 {
		v[2*c], v[2*c+1] = s.roundPair(s.lo[c], s.hi[c], s.carry[c])
	}
	for nudge := float32(0.5); int(v[0])+int(v[2])+int(v[4]) > int(v[1])+int(v[3])+int(v[5]); nudge += mul(nudge, 0.5) {
		for c := range 3 {
			v[2*c] = s.round(s.lo[c] - nudge)
			v[2*c+1] = s.round(s.hi[c] + nudge)
		}
	}
	s.try(f, &v)
}

// tryPairs tries a direct or an offset format, with or without contraction.
func (s *endpointSearch) tryPairs(f format, contract bool) {
	var v [8]uint8
	var blueFirst, blueSecond float32
	offset := f&1 == 1
	for _, c := range []int{2, 0, 1, 3}[:f.pairs()] {
		first, second := s.lo[c], s.hi[c]
		if contract {
			first, second = second, first
			if c < 2 {
				first = first + first - blueFirst + 0.5
				second = second + second - blueSecond + 0.5
			}
		}
		var a, b uint8
		ok := true
		if offset {
			a, b, ok = s.roundOffset(first, second)
		} else {
			a, b = s.roundPair(first, second, s.carry[c])
		}
		if !ok {
			return
		}
		v[2*c], v[2*c+1] = a, b
		if c == 2 {
			base, end := int32(a), int32(b)
			if offset {
				base, end = baseAndEnd(a, b)
			}
			blueFirst, blueSecond = float32(base), float32(end)
		}
	}
	s.try(f, &v)
}
