package astc

import "math"

// A grouping is a way to guess which colours of a block belong together.
type grouping uint8

const (
	byLength  grouping = 1 << iota // the two ends of the block's line
	bySide                         // the two sides of that line
	byCorners                      // three clusters, to be joined by two lines
)

// choosePatterns ranks patterns with the given number of subsets. It groups
// the block's colours, finds the patterns that look most like each grouping,
// and scores those by how well lines fit their subsets.
func (e *encoder) choosePatterns(subsets int) []ranked[*pattern] {
	set, samples := &e.patterns[subsets], len(e.samples)
	e.splits.reset(e.patternsTried, infinity)
	e.matches.reset(e.patternsMatched, wholeLimit)
	var scored [1 << seedBits / 64]uint64
	scoreMatches := func() {
		for _, match := range e.matches.ranked() {
			if i := match.item; scored[i/64]>>(i%64)&1 == 0 {
				scored[i/64] |= 1 << (i % 64)
				e.splits.offer(e.scorePattern(&set.patterns[i], subsets), &set.patterns[i])
			}
		}
		e.matches.reset(e.patternsMatched, wholeLimit)
	}

	if subsets == 3 {
		groups, _ := e.cluster()
		set.matchThree(&e.matches, &groups, samples)
		scoreMatches()
		return e.splits.ranked()
	}
	if e.groupings&byLength != 0 {
		set.matchTwo(&e.matches, e.divide(e.single.axis), samples)
		scoreMatches()
	}
	if e.groupings&bySide != 0 {
		rest := e.single.scatter.plus(e.single.axis, -e.single.spread)
		sideways, _ := rest.principal(allChannels, 2)
		set.matchTwo(&e.matches, e.divide(sideways), samples)
		scoreMatches()
	}
	if e.groupings&byCorners != 0 {
		groups, corners := e.cluster()
		set.matchLines(&e.matches, &groups, cornerCosts(&corners))
		scoreMatches()
	}
	return e.splits.ranked()
}

// cornerCosts compares the squared heights of a triangle's corners over their
// opposite sides. The longer the side, the lower the corner.
func cornerCosts(c *[maxSplit]vec) triple {
	side := func(a, b vec) float32 { return a.sub(b).dot(a.sub(b)) + 1 }
	x, y, z := side(c[1], c[2]), side(c[0], c[2]), side(c[0], c[1])
	unit := 1024 * min(x, y, z)
	return triple{int(unit/x) + 1, int(unit/y) + 1, int(unit/z) + 1}
}

// measureSubsets fills parts with the moments of a pattern's subsets.
func (e *encoder) measureSubsets(parts []moments, p *pattern) {
	largest := 0
	for s := range parts {
		if len(p.texels[s]) > len(p.texels[largest]) {
			largest = s
		}
	}
	parts[largest] = e.whole
	for s := range parts {
		if s != largest {
			parts[s] = e.measure(p.texels[s])
			parts[largest] = parts[largest].minus(&parts[s])
		}
	}
}

// scorePattern estimates a pattern's squared error: all of the distance from
// its lines, and a share of the distance along them that grows with the block.
func (e *encoder) scorePattern(p *pattern, subsets int) (score float32) {
	var parts [maxSplit]moments
	e.measureSubsets(parts[:subsets], p)
	kept := 1 - mul(e.whole.count, 0.0003)
	for s := range subsets {
		spread := parts[s].scatter()
		_, along := spread.principal(allChannels, 1)
		score += spread.squares.sum() - mul(along, kept)
	}
	return score
}

// divide returns the samples that lie beyond the block's mean in a direction.
func (e *encoder) divide(direction vec) (beyond uint64) {
	mean := e.single.mean.dot(direction)
	for bit, i := range e.samples {
		beyond |= above(e.colors[i].dot(direction), mean) << (bit & 63)
	}
	return beyond
}

// above is 1 if a > b, and otherwise 0, without a branch.
func above(a, b float32) uint64 { return uint64(math.Float32bits(b-a) >> 31) }

// cluster groups the samples round three colours: the ends of the block's
// line, and the one farthest from the line between those. It also returns
// those corners, relative to the first.
func (e *encoder) cluster() (groups sampleMasks, corners [maxSplit]vec) {
	// A key is a measure over a texel's index, so that max finds both at once.
	key := func(measure float32, i uint8) int32 { return int32(measure)<<8 | int32(i) }
	lo, hi, far := int32(math.MaxInt32), int32(math.MinInt32), int32(math.MinInt32)
	axis := e.single.axis.scale(16)
	for _, i := range e.samples {
		k := key(e.colors[i].dot(axis), i)
		lo, hi = min(lo, k), max(hi, k)
	}
	a, b := e.colors[uint8(lo)], e.colors[uint8(hi)]
	axis = b.sub(a).scale(1 / sqrt(b.sub(a).dot(b.sub(a))+tiny))
	for _, i := range e.samples {
		d := e.colors[i].sub(a)
		far = max(far, key(d.dot(d)-mul(d.dot(axis), d.dot(axis)), i))
	}
	c := e.colors[uint8(far)]

	// The nearest corner p has the largest color.p - p.p/2, which is 0 for a.
	b = b.sub(a)
	c = c.sub(a)
	halfB, halfC := mul(b.dot(b), 0.5), mul(c.dot(c), 0.5)
	for bit, i := range e.samples {
		d := e.colors[i].sub(a)
		toB, toC := d.dot(b)-halfB, d.dot(c)-halfC
		inC := above(toC, toB) & above(toC, 0)
		groups[2] |= inC << (bit & 63)
		groups[1] |= above(toB, 0) &^ inC << (bit & 63)
	}
	groups[0] = (1<<len(e.samples) - 1) &^ (groups[1] | groups[2])
	return groups, [maxSplit]vec{{}, b, c}
}
