package astc

// A palette is a choice of endpoint formats for all subsets.
type palette struct {
	formats     [maxSplit]format
	mixed       bool
	pairs, bits int     // bits is what the weights and endpoints share
	loss        float32 // from colours that the formats cannot hold
	noise       float32 // times the colorNoise of the endpoints' level
}

// formatCost is what storing one subset in a format would cost; see palette.
type formatCost struct {
	format      format
	loss, noise float32
}

// formatCosts returns the best format of each size, from one pair to four.
func (e *encoder) formatCosts(s *subset) [4]formatCost {
	l := &e.layout
	mean := s.mean.add(e.origin)
	color, axis := mean.rgb(), s.axis.rgb()
	// A channel that stays at 0 or 255 survives any rounding.
	var live [4]float32
	squares := s.scatter.squares.array()
	for c, v := range mean.array() {
		if squares[c] > 0.1 || v > 0.1 && v < 254.9 {
			live[c] = s.count
		}
	}
	colorNoise, alphaNoise := live[0]+live[1]+live[2], mul(live[3], alphaShare)
	direct := mul(colorNoise, directShare)
	if s.length[0] < offsetReach {
		direct = mul(colorNoise, offsetShare) // offsets will do, at twice the precision
	}

	gray := formatCost{grayDirect, infinity, mul(colorNoise, grayShare)}
	scaled := formatCost{rgbScaled, infinity, mul(colorNoise, scaledShare)}
	if l.planes == 1 || l.channel == 3 {
		brightness := color.dot(color) + tiny
		tint := brightness - mul(color.sum(), color.sum())/3
		gray.loss = mul(s.count, tint) + mul(s.spread, axis.dot(axis)-mul(axis.sum(), axis.sum())/3)
		// A scaled line must aim at black. It pivots between the mean and the axis.
		along := mul(axis.dot(color), axis.dot(color)) / brightness
		anchor := mul(s.count, brightness)
		scaled.loss = mul(s.spread*(axis.dot(axis)-along), anchor/(anchor+mul(s.spread, along)))
		scaled.loss += mul(s.count, 0.1) // its dark end is never exact, nor as bright as the other
	}
	if live[3] == 0 && mean.a > 1 {
		return [4]formatCost{gray, scaled, {rgbDirect, 0, direct}, {rgbaDirect, 0, direct}}
	}
	return [4]formatCost{
		{grayDirect, infinity, 0},
		{grayAlphaDirect, gray.loss, gray.noise + alphaNoise},
		{rgbaScaled, scaled.loss, scaled.noise + alphaNoise},
		{rgbaDirect, 0, direct + alphaNoise},
	}
}

// choosePalettes returns the best palette of each size that improves on the
// smaller ones and loses less than limit.
func (e *encoder) choosePalettes(limit float32) []palette {
	l := &e.layout
	n := len(l.subsets)
	var costs [maxSplit][4]formatCost
	for k := range l.subsets {
		costs[k] = e.formatCosts(&l.subsets[k])
	}
	palettes := e.palettes[:0]
	// The subsets' sizes may differ by one pair at most, so a total fixes the
	// smaller size, and the larger goes to the subsets that gain most by it.
	for pairs := n; pairs <= min(4*n, maxPairs); pairs++ {
		p := palette{pairs: pairs, bits: 128 - int(headerBits(n)) - 2*(l.planes-1)}
		class := pairs/n - 1
		var larger [maxSplit]int
		for range pairs % n {
			neediest, most := 0, float32(-2*infinity)
			for k := range n {
				if gain := costs[k][class].loss - costs[k][class+1].loss; larger[k] == 0 && gain > most {
					neediest = k
					most = gain
				}
			}
			larger[neediest] = 1
		}
		for k := range n {
			cost := &costs[k][class+larger[k]]
			p.formats[k] = cost.format
			p.loss += cost.loss
			p.noise += cost.noise
			p.mixed = p.mixed || cost.format != p.formats[0]
		}
		if p.mixed {
			p.bits -= int(mixedFormatBits(n))
		}
		if p.loss < limit {
			palettes = append(palettes, p)
			limit = p.loss
		}
	}
	return palettes
}
