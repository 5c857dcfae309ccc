package astc

// insets lists where to put the first and the last step of the weights, in
// steps inwards from the extremes. Each pair rounds the texels differently.
var insets = [...][2]float32{
	{0.25, 0.25}, {0, 0}, {0.6, 0}, {0, 0.6}, {0.6, 0.6}, {0.3, 0}, {0, 0.3}, {0.3, 0.75},
	{0.75, 0.3}, {0.95, 0}, {0, 0.95}, {0.45, 0.45}, {0.95, 0.7}, {0.7, 0.95}, {0.15, 0.45}, {0.45, 0.15},
}

// halfStep indexes rounding's tables by a weight counted in half steps.
func halfStep(x float32) uint8 { return uint8(min(max(int32(x), 0), 2*maxWeight)) }

// seedWeights rounds the ideal weights of a plane to the plan's grid and level.
func (e *encoder) seedWeights(p *plan, plane int) {
	points := e.downsample(p.mode.grid, &e.layout.ideal[plane])
	nearest, weights := &e.nearestWeight[p.mode.level], &e.trial.weights[plane]
	lo, hi := float32(0), float32(1)
	if !p.lattice.full {
		const precision = 1024
		least, most := int32(precision), int32(0)
		for _, x := range points {
			least = min(least, int32(x*precision))
			most = max(most, int32(x*precision))
		}
		lo = mul(float32(max(least, 0)), 1.0/precision)
		hi = mul(float32(min(most, precision)), 1.0/precision)
	}
	step := (hi - lo) / float32(radices[p.mode.level].values()+1)
	span := func(inset [2]float32) (start, scale float32) {
		start = lo + mul(inset[0], step)
		return start, 2 * maxWeight / (hi - mul(inset[1], step) - start + tiny)
	}

	// The endpoints will be fitted to the weights, so the best rounding is the
	// one that correlates best with the ideal.
	best := insets[0]
	if e.insets > 1 {
		var mean float32
		for _, x := range points {
			mean += x
		}
		count, most := float32(len(points)), float32(0)
		mean /= count
		for _, inset := range insets[:e.insets] {
			start, scale := span(inset)
			var sum, squares int32
			var product float32
			for _, x := range points {
				w := int32(nearest[halfStep((x-start)*scale)])
				sum += w
				squares += w * w
				product += mul(x-mean, float32(w))
			}
			if score := product * product / (float32(squares) - float32(sum*sum)/count + tiny); score > most {
				best = inset
				most = score
			}
		}
	}
	start, scale := span(best)
	for i, x := range points {
		weights[uint8(i)] = nearest[halfStep((x-start)*scale)]
	}
}

// refineWeights moves the weights of a plane to suit the trial's endpoints,
// and reports whether any moved.
func (e *encoder) refineWeights(p *plan, plane int) bool {
	l, t := &e.layout, &e.trial
	nearest, weights := &e.nearestWeight[p.mode.level], &t.weights[plane]
	// A texel pulls on its weight by the squared length of its line.
	pull, stiffness := &e.scratch[0], &e.scratch[1]
	var moved uint8
	for k := range l.subsets {
		line := t.lines[k].hi.sub(t.lines[k].lo).times(l.masks[plane])
		length := line.dot(line) + tiny
		if p.lattice.full {
			line = line.scale(2 * maxWeight / length)
			start := t.lines[k].lo.dot(line)
			for _, i := range l.subsets[k].texels {
				w := nearest[halfStep(e.colors[i].dot(line)-start)]
				moved |= w ^ weights[i]
				weights[i] = w
			}
			continue
		}
		line = line.scale(maxWeight)
		start, current := t.lines[k].lo.dot(line), e.infilled[plane]
		for _, i := range l.subsets[k].texels {
			pull[i] = e.colors[i].dot(line) - start - mul(float32(current[i]), length)
			stiffness[i] = length
		}
	}
	if p.lattice.full {
		return moved != 0
	}

	// Points share texels, so each one that moves changes the pull on the next.
	for point, taps := range p.lattice.taps {
		var force, resistance float32
		for _, tap := range taps {
			force += mul(tap.share, pull[tap.texel])
			resistance += mul(tap.share*tap.share, stiffness[tap.texel])
		}
		old := weights[uint8(point)]
		w := nearest[halfStep(2*(float32(old)+force/resistance))]
		if w == old {
			continue
		}
		moved = 1
		weights[uint8(point)] = w
		change := float32(int32(w) - int32(old))
		for _, tap := range taps {
			pull[tap.texel] -= mul(change*tap.share, stiffness[tap.texel])
		}
	}
	return moved != 0
}
