package astc

// The estimate's constants, found by experiment on photographs and sprites.
const (
	gridMargin = 1.2 // a grid loses more than in theory, as weights cannot overshoot

	// Refitted endpoints move inwards, which shortens the weights' steps as if
	// there were this many more.
	modelledInset = 1.1
	measuredInset = 0.5

	// The share of an endpoint's rounding error that reaches a texel, by format.
	grayShare   = 0.4
	scaledShare = 0.6
	directShare = 0.28
	offsetShare = 0.14
	alphaShare  = 0.3

	offsetReach = 40 // the longest line that offsets are likely to hold
)

// A plan is a mode and endpoint formats that look good for a layout.
type plan struct {
	lattice    *lattice
	mode       *mode
	formats    [maxSplit]format // a direct format stands for its offset twin too
	colorLevel uint8
	mixed      bool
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
	rounded, lattices := e.levelLosses(), e.lattices
	var across, down sideLosses
	if len(e.texels) == 16 && len(l.subsets) == 1 && l.planes == 1 {
		lattices = lattices[:1] // there are bits enough for the full grid
	} else {
		e.gridLosses(&across, &down)
	}
	overlap := 1 / (l.spread + tiny)
	for i := range lattices {
		g := &lattices[i]
		x, y := across[g.width], down[g.height]
		coarse := l.stray + mul(x+y-mul(x*y, overlap), gridMargin)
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
				if score := weights + p.loss + mul(p.noise, e.colorNoise[level]); score < e.ranking.limit {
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

// gridLosses estimates the squared error from each grid width and height.
func (e *encoder) gridLosses(across, down *sideLosses) {
	l := &e.layout
	rows, columns := &e.scratch[0], &e.scratch[1]
	for plane := range l.planes {
		for k := range l.subsets {
			length, ideal, transposed := l.subsets[k].length[plane], &l.ideal[plane], &e.transposed
			for _, i := range l.subsets[k].texels {
				v := (ideal[i] - 0.5) * length
				rows[i] = v
				columns[transposed[i]] = v
			}
		}
		across.add(columns, e.width, e.height, &e.across)
		down.add(rows, e.height, e.width, &e.down)
	}
}

// levelLosses estimates the squared error from each weight level.
func (e *encoder) levelLosses() (rounded [weightLevels]float32) {
	l := &e.layout
	var reach float32
	var measured vec
	for plane := range l.planes {
		for k := range l.subsets {
			s := &l.subsets[k]
			square, ideal, errors := mul(s.length[plane], s.length[plane]), &l.ideal[plane], &e.coarseErrors
			var coarse vec
			for _, i := range s.texels {
				coarse = coarse.add(errors[uint8(int32(ideal[i]*(2*maxWeight)))])
			}
			reach += mul(s.count, square)
			measured = measured.add(coarse.scale(square))
		}
	}
	for level := range rounded {
		steps := float32(radices[level].values()-1) + modelledInset
		rounded[level] = reach / (12 * steps * steps)
	}
	// Flat-shaded art may fall exactly on a few steps.
	for level, loss := range measured.array() {
		share := float32(level+1) / (float32(level+1) + measuredInset)
		rounded[level] = mul(loss, share*share)
	}
	return rounded
}
