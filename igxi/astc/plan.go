package astc

// A plan is a mode and endpoint formats that look good for a layout.
type plan struct {
	lattice    *lattice
	mode       *mode
	formats    [maxSplit]format // a direct format stands for its offset twin too
	colorLevel uint8
	mixed      bool
}

// A palette is a choice of endpoint formats for all subsets.
type palette struct {
	formats     [maxSplit]format
	mixed       bool
	pairs, bits int     // bits is what the weights and endpoints share
	loss        float32 // from colours that the formats cannot hold
	noise       float32 // times the squared step of the endpoints' level
}

// plan ranks the ways to store the layout by an estimate of their squared
// error, as the sum of four independent parts: texels off the lines, a grid
// coarser than the block, rounded weights and rounded endpoints.
func (e *encoder) plan(count int, limit float32) []ranked[plan] {
	l := &e.layout
	e.ranking.reset(count, limit)
	if l.stray >= limit {
		return nil
	}
	palettes := e.choosePalettes(limit - l.stray)
	if len(palettes) == 0 {
		return nil
	}
	across, down, rounded := e.weightLosses()
	overlap := 1 / (l.spread + tiny)
	for i := range e.lattices {
		g := &e.lattices[i]
		x, y := across[g.width], down[g.height]
		coarse := l.stray + mul(x+y-mul(x*y, overlap), K[0])
		if coarse >= e.ranking.limit {
			continue
		}
		for _, m := range g.modes[l.planes-1] {
			weights := coarse + mul(rounded[m.level], g.gain)
			if weights >= e.ranking.limit {
				if !g.full { // on a full grid, coarser weights may happen to fit
					break
				}
				continue
			}
			finest := true
			for k := range palettes {
				p := &palettes[k]
				level := e.colorLevel[p.pairs][max(p.bits-int(m.bits), 0)]
				finest = finest && level == maxColorLevel
				if level < minColorLevel {
					continue
				}
				if score := weights + p.loss + mul(p.noise, colorSteps[level]); score < e.ranking.limit {
					e.ranking.insert(score, plan{g, m, p.formats, level, p.mixed})
				}
			}
			if finest && !g.full {
				break // coarser weights would buy nothing
			}
		}
	}
	return e.ranking.ranked()
}

// colorSteps is the squared step of each level.
var colorSteps = [...]float32{
	4: 2601, 1327, 803, 537, 289, 180, 123, 67.7, 42.8, 29.4, 16.4, 10.4, 7.2, 4.4, 3.2, 2.3, 1,
}

// weightLosses estimates the squared error from each grid width, each grid
// height and each weight level.
func (e *encoder) weightLosses() (across, down sideLosses, rounded [weightLevels]float32) {
	l := &e.layout
	var reach float32
	var measured vec
	rows, columns := &e.scratch[0], &e.scratch[1]
	for plane := range l.planes {
		for k := range l.subsets {
			s := &l.subsets[k]
			length, ideal := s.length[plane], &l.ideal[plane]
			var coarse vec
			for _, i := range s.texels {
				rows[i] = (ideal[i] - 0.5) * length
				coarse = coarse.add(e.coarseErrors[uint8(int32(ideal[i]*(2*maxWeight)))])
			}
			reach += mul(s.count, length*length)
			measured = measured.add(coarse.scale(length * length))
		}
		for y := range e.height {
			for x, v := range rows[y*e.width:][:e.width] {
				columns[uint8(x*e.height+y)] = v
			}
		}
		across.add(columns, e.width, e.height, &e.across)
		down.add(rows, e.height, e.width, &e.down)
	}
	// Refitted endpoints move inwards, which shortens the steps.
	for level := range rounded {
		steps := float32(radices[level].values()-1) + K[1]
		rounded[level] = reach / (12 * steps * steps)
	}
	// Flat-shaded art may fall exactly on a few steps.
	for level, loss := range measured.array() {
		share := float32(level+1) / (float32(level+1) + K[2])
		rounded[level] = mul(loss, share*share)
	}
	return across, down, rounded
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
	squares, limits := s.scatter.squares.array(), toWorking.scale(255).array()
	for c, v := range mean.array() {
		if squares[c] > 0.1 || v > 0.1 && v < limits[c]-0.1 {
			live[c] = s.count / 12
		}
	}
	colorNoise, alphaNoise := live[0]+live[1]+live[2], mul(live[3], alphaWeight*alphaWeight*0.3)
	direct := mul(colorNoise, K[3])
	if s.length[0] < K[4] {
		direct = mul(colorNoise, K[5]) // offsets will do, at twice the precision
	}

	gray := formatCost{grayDirect, infinity, mul(colorNoise, 0.4)}
	scaled := formatCost{rgbScaled, infinity, mul(colorNoise, K[6])}
	if l.planes == 1 || l.channel == 3 {
		brightness := color.dot(color) + tiny
		tint := brightness - mul(color.sum(), color.sum())/3
		gray.loss = mul(s.count, tint) + mul(s.spread, axis.dot(axis)-mul(axis.sum(), axis.sum())/3)
		// A scaled line must aim at black. It pivots between the mean and the axis.
		along := mul(axis.dot(color), axis.dot(color)) / brightness
		anchor := mul(s.count, brightness)
		scaled.loss = mul(s.spread*(axis.dot(axis)-along), anchor/(anchor+mul(s.spread, along)))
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
					neediest, most = k, gain
				}
			}
			larger[neediest] = 1
		}
		for k := range n {
			cost := &costs[k][class+larger[k]]
			p.formats[k], p.loss, p.noise = cost.format, p.loss+cost.loss, p.noise+cost.noise
			p.mixed = p.mixed || cost.format != p.formats[0]
		}
		if p.mixed {
			p.bits -= int(mixedFormatBits(n))
		}
		if p.loss < limit {
			palettes, limit = append(palettes, p), p.loss
		}
	}
	return palettes
}
