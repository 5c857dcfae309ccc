package astc

import (
	"encoding/binary"
)

// An encoder searches for one block at a time. It lays lines through the
// colours (layout), estimates the best ways to store them (plan), and tries
// those, fitting weights and endpoints to each other in turn. Nothing that it
// finds for one block affects the next.
type encoder struct {
	*catalog
	efforts *[styles]effort
	*effort // for the present block

	origin vec      // near the block's mean, to keep sums of squares precise
	colors [256]vec // from the origin
	opaque bool
	whole  moments
	single subset // the whole block on one line

	layout   layout
	trial    trial
	infilled [2]*texelBytes // the trial's weight for each texel
	best     block
	err      float32 // the best block's squared error

	search   endpointSearch
	ranking  shortlist[plan]
	matches  shortlist[int]
	splits   shortlist[*pattern]
	palettes [maxPairs]palette
	scratch  [2]texelFloats
	blended  [2]texelBytes
}

// A trial is a block in the making.
type trial struct {
	block
	lines [maxSplit]line
}

func (e *encoder) encode(dst, pixels []byte) {
	if solid := e.load(pixels); solid {
		var channels uint64
		for c, v := range pixels[:4] {
			channels |= uint64(v) * 257 << (16 * c)
		}
		bits128{solidHeader, channels}.store(dst)
		return
	}
	e.err = infinity
	e.layout.begin(0)
	e.addSubset(e.texels, &e.whole)
	e.tryLayout()
	if stray := e.layout.stray; stray >= mul(e.stray, e.err)-1 && !e.satisfied() {
		e.single = e.layout.subsets[0]
		e.tryTwoPlanes(stray)
		e.trySubsets()
	}
	e.pack(&e.best).store(dst)
}

// load takes in a block's pixels, unless they are all the same.
func (e *encoder) load(pixels []byte) (solid bool) {
	var sum lanes
	every, some := ^uint32(0), uint32(0)
	previous, repeats := binary.LittleEndian.Uint32(pixels), -1
	for rest := pixels; len(rest) >= 4; rest = rest[4:] {
		p := binary.LittleEndian.Uint32(rest)
		every &= p
		some |= p
		if p == previous {
			repeats++
		}
		previous = p
		sum += (lanes(p) | lanes(p)<<24&^0xFFFFFFFF) & 0x00FF00FF00FF00FF
	}
	if every == some {
		return true
	}
	mean := func(c int) int32 { return int32(uint32(uint16(sum>>laneShifts[c])) / uint32(len(e.texels))) }
	origin := rgba{mean(0), mean(1), mean(2), mean(3)}
	e.origin = origin.vec()
	e.opaque = every>>24 == 255
	e.effort = &e.efforts[photograph]
	if !e.opaque || 3*repeats >= len(e.texels) {
		e.effort = &e.efforts[drawing]
	}
	for _, i := range e.texels {
		p := (*[4]byte)(pixels[4*int(i):])
		e.colors[i] = rgba{int32(p[0]) - origin.r, int32(p[1]) - origin.g, int32(p[2]) - origin.b, int32(p[3]) - origin.a}.vec()
	}
	e.whole = e.measure(e.texels)
	return false
}

func (e *encoder) satisfied() bool { return e.err <= e.enough*e.whole.count }

// tryTwoPlanes sets apart the channel that strays most from the others.
func (e *encoder) tryTwoPlanes(stray float32) {
	spread := &e.single.scatter
	channel, least := 0, float32(infinity)
	for c, square := range spread.squares.array() {
		if square == 0 {
			continue
		}
		_, along := spread.principal(allChannels.sub(oneChannel[c]), 1)
		if left := spread.squares.sum() - square - along; left < least {
			channel = c
			least = left
		}
	}
	// A second plane halves the bits for each weight, so the error along the line grows.
	if e.opaque && least+mul(e.err-stray, 3) > e.err*e.estimateSlack {
		return
	}
	e.layout.begin(0)
	e.layout.setApart(uint(channel))
	e.addSubset(e.texels, &e.whole)
	e.tryLayout()
}

func (e *encoder) trySubsets() {
	for subsets := 2; subsets <= e.subsets && !e.satisfied(); subsets++ {
		before := e.err
		for _, split := range e.choosePatterns(subsets) {
			if split.score > e.err*e.estimateSlack {
				break
			}
			var parts [maxSplit]moments
			e.measureSubsets(parts[:subsets], split.item)
			e.layout.begin(split.item.seed)
			for s := range subsets {
				e.addSubset(split.item.texels[s], &parts[s])
			}
			e.tryLayout()
		}
		if e.opaque && e.err == before {
			return // more subsets would do no better
		}
	}
}

func (e *encoder) tryLayout() {
	plans := e.plan(e.plans, e.err*e.estimateSlack)
	for i := range plans {
		if i > 0 && (plans[i].score > e.err*e.estimateSlack || e.satisfied()) {
			return
		}
		e.try(&plans[i].item)
	}
}

// try codes the block by a plan, and keeps the result if it is the best so far.
func (e *encoder) try(p *plan) {
	l, t := &e.layout, &e.trial
	t.mode = p.mode
	t.subsets = len(l.subsets)
	t.seed = l.seed
	t.channel = l.channel
	for plane := range l.planes {
		e.seedWeights(p, plane)
	}
	for round := 0; ; round++ {
		for plane := range l.planes {
			e.infilled[plane] = p.lattice.infill(&t.weights[plane], &e.blended[plane])
		}
		var err float32
		for k := range l.subsets {
			err += e.fitEndpoints(p, k, round > 0)
		}
		if err < e.err {
			e.best = t.block
			e.err = err
		}
		// A round seldom gains a tenth, except the first with several subsets,
		// whose weights were seeded as if all mattered equally.
		if round == e.rounds || err > e.err*1.1 && (round > 0 || len(l.subsets) == 1) {
			return
		}
		moved := false
		for plane := range l.planes {
			moved = e.refineWeights(p, plane) || moved
		}
		if !moved {
			return
		}
	}
}
