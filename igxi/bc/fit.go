package bc

import "math"

// A line is two stored colours, between which each pixel picks a stop.
type line struct {
	ends [2]pixel
	flat bool  // every pixel takes the second stop
	cost int64 // the squared error, less a constant of the cloud
}

// A search refines each of its first guesses for a number of rounds.
// Refinement only finds the nearest minimum, so they start near different ones.
type search struct {
	guesses []guess
	rounds  int
}

// A guess says how far to move each end inwards from the outermost pixel, in
// sixteenths of the way to the next stop.
type guess [2]int64

var (
	quickSearch = search{[]guess{{3, 3}}, 1}
	fairSearch  = search{[]guess{{0, 6}, {6, 0}}, 2}
	wideSearch  = search{[]guess{{0, 0}, {0, 6}, {6, 0}, {7, 7}, {-7, 2}, {2, -7}, {-7, -7}, {-15, 1}, {1, -15}}, 3}
)

// fit returns a line in format f that is close to the cloud. It alternates
// between giving each point its nearest stop and solving for the best ends.
func (c *cloud) fit(f *lineFormat, s search) line {
	if c.weight == 0 {
		return line{flat: true}
	}
	best := line{cost: math.MaxInt64}
	spread := c.spread()
	var t tally
	if f.flat[0] != nil && spread < 16*c.weight*c.weight { // narrower than the grid of ends
		for ch := range f.channels {
			ends := f.flat[ch][uint8((c.sum[ch]+c.weight/2)/c.weight)]
			best.ends[0][ch], best.ends[1][ch] = ends[0], ends[1]
		}
		best.flat = spread == 0
		if best.flat {
			return best
		}
		c.tally(&t, rulerBetween(&best.ends), f)
		best.cost = t.cost(&best.ends)
	}

	rule := newRuler(c.axis())
	from, to := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range c.points[:c.n] {
		if p := &c.points[i]; p.weight > 0 {
			from, to = min(from, rule.dot(p)), max(to, rule.dot(p))
		}
	}
	step := (to - from) / int64(f.nearest[255])
	for _, inset := range s.guesses {
		rule.span(from+step*inset[0]>>4, to-step*inset[1]>>4)
		c.tally(&t, rule, f)
		for range s.rounds {
			ends := t.solve(f)
			if ends == best.ends && best.cost != math.MaxInt64 {
				break
			}
			c.tally(&t, rulerBetween(&ends), f)
			if cost := t.cost(&ends); cost < best.cost {
				best.ends = ends
				best.cost = cost
			}
		}
	}
	return best
}

// A tally sums over the points, given the stop of each. With a point at a
// distance of near from the first end and far from the second, the error of any
// pair of ends follows from these alone.
type tally struct {
	farFar, farNear, nearNear int64
	farColor, nearColor       [4]int64
}

func (c *cloud) tally(t *tally, rule ruler, f *lineFormat) {
	var moments, rg, ba uint64
	for i := range c.points[:c.n] {
		p := &c.points[i]
		m := f.moments[rule.position(p)]
		moments += m * p.weight
		rg += uint64(uint32(m)) * p.weightedRG
		ba += uint64(uint32(m)) * p.weightedBA
	}
	near, nearNear := halves(moments)
	t.nearNear = nearNear
	t.farNear = unit*near - nearNear
	t.farFar = unit*unit*c.weight - 2*unit*near + nearNear
	t.nearColor[0], t.nearColor[1] = halves(rg)
	t.nearColor[2], t.nearColor[3] = halves(ba)
	for ch := range 4 {
		t.nearColor[ch] *= unit
		t.farColor[ch] = unit*unit*c.sum[ch] - t.nearColor[ch]
	}
}

func (t *tally) channelCost(ch int, first, second uint8) int64 {
	a, b := int64(first), int64(second)
	return a*(a*t.farFar+2*(b*t.farNear-t.farColor[ch])) + b*(b*t.nearNear-2*t.nearColor[ch])
}

func (t *tally) cost(ends *[2]pixel) (cost int64) {
	for ch := range 4 {
		cost += t.channelCost(ch, ends[0][ch], ends[1][ch])
	}
	return cost
}

// roundedByte returns n/d as a byte, given 2/d.
func roundedByte(n int64, twoOverD float64) uint8 {
	return uint8(min(max((int64(float64(n)*twoOverD)+1)>>1, 0), 255))
}

// solve returns the ends with least error that f can store. It rounds the first
// end of the least-squares answer, and lets the second make up for that.
func (t *tally) solve(f *lineFormat) (best [2]pixel) {
	var first, mean pixel
	det := t.farFar*t.nearNear - t.farNear*t.farNear
	overDet, overNear := 2/float64(max(det, 1)), 2/float64(max(t.nearNear, 1))
	for ch := range min(f.channels, 4) {
		first[ch] = roundedByte(t.nearNear*t.farColor[ch]-t.farNear*t.nearColor[ch], overDet)
		if det == 0 { // every point is at one stop
			mean[ch] = roundedByte(t.farColor[ch]+t.nearColor[ch], 2/float64(t.farFar+2*t.farNear+t.nearNear))
			first[ch] = mean[ch]
		}
	}
	least := int64(math.MaxInt64)
	for i := range f.grids {
		grid := &f.grids[i]
		var ends [2]pixel
		var cost int64
		for ch := range min(f.channels, 4) {
			a, second := grid[0][ch][first[ch]], mean[ch]
			if det != 0 {
				second = roundedByte(t.nearColor[ch]-t.farNear*int64(a), overNear)
			}
			b := grid[1][ch][second]
			ends[0][ch], ends[1][ch] = a, b
			cost += t.channelCost(ch, a, b)
		}
		if cost < least {
			best = ends
			least = cost
		}
	}
	return best
}
