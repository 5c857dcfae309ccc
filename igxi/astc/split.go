package astc

// choosePatterns ranks patterns with the given number of subsets. It groups
// the block's colours in a few plausible ways, finds the patterns that look most
// like each grouping, and scores those by how well lines fit their subsets.
func (e *encoder) choosePatterns(subsets, count int) []ranked[*pattern] {
	spread := e.whole.scatter()
	axis, along := spread.principal(allChannels, 2)
	var storage [3]sampleMasks
	groupings := append(storage[:0], e.cluster(subsets, axis))
	if subsets == 2 {
		rest := spread.plus(axis, -along)
		sideways, _ := rest.principal(allChannels, 2)
		groupings = append(groupings, e.divide(sideways, e.whole.sum.dot(sideways)/e.whole.count))
		if !e.opaque { // invisible texels apart
			groupings = append(groupings, e.divide(oneChannel[3], 0.5-e.origin.a))
		}
	}

	set := &e.patterns[subsets]
	e.splits.reset(count, infinity)
	var scored [1 << seedBits / 64]uint64
	for _, grouping := range groupings {
		if grouping[0] == 0 || grouping[1] == 0 {
			continue
		}
		e.matches.reset(e.patternsMatched, float32(len(e.samples)))
		set.match(&e.matches, grouping, len(e.samples))
		for _, match := range e.matches.ranked() {
			if i := match.item; scored[i/64]>>(i%64)&1 == 0 {
				scored[i/64] |= 1 << (i % 64)
				e.splits.offer(e.scorePattern(&set.patterns[i], subsets), &set.patterns[i])
			}
		}
	}
	return e.splits.ranked()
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
	kept := 1 - clamp(mul(e.whole.count, K[7]), 0, 0.4)
	for s := range subsets {
		spread := parts[s].scatter()
		_, along := spread.principal(allChannels, 1)
		score += spread.squares.sum() - mul(along, kept)
	}
	return score
}

// divide groups the samples by the side of a plane on which they lie.
func (e *encoder) divide(normal vec, distance float32) sampleMasks {
	var beyond uint64
	for bit, i := range e.samples {
		var side uint64
		if e.colors[i].dot(normal) > distance {
			side = 1
		}
		beyond |= side << (bit & 63)
	}
	return sampleMasks{beyond, ^beyond & (1<<len(e.samples) - 1)}
}

// cluster groups the samples by k-means, starting from colours far apart.
func (e *encoder) cluster(subsets int, axis vec) (groups sampleMasks) {
	var centers [maxSplit]vec
	lo, hi := float32(infinity), float32(-infinity)
	for _, i := range e.samples {
		place := e.colors[i].dot(axis)
		if place < lo {
			lo, centers[0] = place, e.colors[i]
		}
		if place > hi {
			hi, centers[1] = place, e.colors[i]
		}
	}
	if subsets == 2 {
		return e.divide(axis, mul(lo+hi, 0.25)+e.whole.sum.dot(axis)/(2*e.whole.count))
	}
	var farthest float32
	for _, i := range e.samples {
		if _, distance := nearestCenter(centers[:2], e.colors[i]); distance > farthest {
			farthest, centers[2] = distance, e.colors[i]
		}
	}
	for range 2 {
		var sums [maxSplit]vec
		var counts [maxSplit]float32
		groups = sampleMasks{}
		for bit, i := range e.samples {
			s, _ := nearestCenter(centers[:], e.colors[i])
			groups[s], sums[s], counts[s] = groups[s]|1<<bit, sums[s].add(e.colors[i]), counts[s]+1
		}
		for s := range centers {
			centers[s] = sums[s].scale(1 / (counts[s] + tiny))
		}
	}
	return groups
}

func nearestCenter(centers []vec, color vec) (nearest int, distance float32) {
	distance = infinity
	for s, center := range centers {
		if d := color.sub(center); d.dot(d) < distance {
			nearest, distance = s, d.dot(d)
		}
	}
	return nearest, distance
}
