package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// The broad phase has two structures. A [tree] answers for one area or path at a
// time. This file finds all pairs at once, by sweep and prune: it sorts the
// bounds from left to right, copies them into horizontal strips a few bodies
// high, and scans each strip for bounds that overlap. It does so one layer at
// a time, matching those that seek the layer with those that are on it, so that
// a crowd which ignores itself costs nothing.

type pair struct{ a, b int32 }

// entry is the bounds of one body, and the rows of strips that they span.
type entry struct {
	left, right       int32 // see ordered
	top, bottom       float32
	firstRow, lastRow int32
	body              int32
	layer, hits       Layers
}

// ordered returns an integer that sorts as x does.
func ordered(x float32) int32 {
	b := int32(math.Float32bits(x))
	return b&math.MaxInt32 ^ b>>31 - b>>31
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

type sweepAndPrune struct {
	unsorted, entries []entry
	order, spare      []uint64
	strips            strips
	seekers, targets  stripLists
	found             []pair
	totals
	// tests counts the pairs of bounds that the scans have compared.
	tests int
}

// totals sums up the entries as they are added.
type totals struct {
	sought, occupied Layers
	// mixed holds the layers whose seekers are not exactly their occupants.
	mixed Layers
	// logSum adds up the bits of the sizes, which stand for their logarithms. sized counts those above zero.
	logSum, sized uint64
}

// strips maps a height to a strip. They repeat downwards, so that empty space is free.
type strips struct {
	perUnit float32
	mask    int32
}

func (s strips) row(y float32) int32 {
	const limit = 1 << 29
	y *= s.perUnit
	switch {
	case y < -limit:
		return -limit
	case y > limit:
		return limit
	}
	return int32(y)
}

// stripEntry is what the scan needs of an entry.
type stripEntry struct {
	left, right    int32
	top, bottom    float32
	firstRow, rank int32
}

// stripLists holds entries grouped by strip, still sorted within each.
type stripLists struct {
	items []stripEntry
	ends  []int32
}

// reset forgets the entries.
func (p *sweepAndPrune) reset() {
	p.unsorted = p.unsorted[:0]
	p.totals = totals{}
	p.tests = 0
}

// add enters a body, unless its bounds are not finite.
func (p *sweepAndPrune) add(body int32, bounds geom.Rect, layer, hits Layers) {
	if !finite(bounds) {
		return
	}
	n := len(p.unsorted)
	p.unsorted = slices.Grow(p.unsorted, 1)[:n+1]
	e := &p.unsorted[n]
	e.left, e.right = ordered(bounds.Min.X), ordered(bounds.Max.X)
	e.top, e.bottom = bounds.Min.Y, bounds.Max.Y
	e.body = body
	e.layer, e.hits = layer, hits

	p.sought |= hits
	p.occupied |= layer
	p.mixed |= hits ^ layer
	extent := bounds.Size().X + bounds.Size().Y
	p.logSum += uint64(math.Float32bits(extent))
	p.sized += uint64(oneIf(extent > 0))
}

// pairs returns, once each, the bodies whose layers match and whose bounds
// overlap. It gives up, and reports false, once it has compared more than budget pairs.
func (p *sweepAndPrune) pairs(budget int) ([]pair, bool) {
	p.found = p.found[:0]
	sought := p.sought & p.occupied
	if sought == 0 {
		return nil, true
	}
	p.sort()
	p.findRows()
	for ; sought != 0; sought &= sought - 1 {
		layer := sought & -sought
		mixed := p.mixed&layer != 0
		p.distribute(&p.targets, layer, 0)
		seekers := &p.targets
		if mixed {
			seekers = &p.seekers
			p.distribute(seekers, 0, layer)
		}
		var s, t int32
		for strip := range p.strips.mask + 1 {
			seeking, onLayer := seekers.items[s:seekers.ends[strip]], p.targets.items[t:p.targets.ends[strip]]
			s, t = seekers.ends[strip], p.targets.ends[strip]
			p.scan(seeking, onLayer, strip, layer, false, budget)
			if mixed {
				p.scan(onLayer, seeking, strip, layer, true, budget)
			}
		}
	}
	return p.found, p.tests <= budget
}

// sort orders the entries by their left edges, with a radix sort.
func (p *sweepAndPrune) sort() {
	n := len(p.unsorted)
	p.order, p.spare = resize.Scratch(p.order, n), resize.Scratch(p.spare, n)
	p.entries = resize.Scratch(p.entries, n)
	var places [4][256]int32
	for i := range p.unsorted {
		key := uint32(p.unsorted[i].left) ^ 1<<31
		p.order[i] = uint64(key)<<32 | uint64(i)
		for digit := range places {
			places[digit][uint8(key>>(8*digit))]++
		}
	}
	for digit := range places {
		place := &places[digit]
		startsFromCounts(place[:])
		for _, item := range p.order {
			value := uint8(item >> (32 + 8*digit))
			p.spare[place[value]] = item
			place[value]++
		}
		p.order, p.spare = p.spare, p.order
	}
	for rank, item := range p.order {
		p.entries[rank] = p.unsorted[uint32(item)]
	}
}

// findRows notes the rows that each entry spans, with no strip twice. It
// widens the strips if that would make too many copies.
func (p *sweepAndPrune) findRows() {
	// Strips fit the geometric mean of the sizes, which a few giants cannot drag far.
	typical := max(math.Float32frombits(uint32(p.logSum/max(p.sized, 1))), 1e-9)
	p.strips = strips{perUnit: 0.5 / typical, mask: 1<<bits.Len(uint(len(p.entries)/8)) - 1}
	for {
		copies := 0
		for i := range p.entries {
			e := &p.entries[i]
			e.firstRow = p.strips.row(e.top)
			e.lastRow = min(p.strips.row(e.bottom), e.firstRow+p.strips.mask)
			copies += int(e.lastRow - e.firstRow)
		}
		if copies <= 4*len(p.entries) {
			return
		}
		p.strips.perUnit /= 4
	}
}

// distribute fills d with the entries that are on one of layer or seek one of hits.
func (p *sweepAndPrune) distribute(d *stripLists, layer, hits Layers) {
	mask := p.strips.mask
	d.ends = zeroed(d.ends, int(mask)+1)
	for i := range p.entries {
		if e := &p.entries[i]; e.layer&layer|e.hits&hits != 0 {
			// The processor cannot predict whether there is a second row, so that takes no branch.
			d.ends[e.firstRow&mask]++
			d.ends[(e.firstRow+1)&mask] += int32(oneIf(e.lastRow > e.firstRow))
			for row := e.firstRow + 2; row <= e.lastRow; row++ {
				d.ends[row&mask]++
			}
		}
	}
	d.items = resize.Scratch(d.items, int(startsFromCounts(d.ends)))
	for i := range p.entries {
		if e := &p.entries[i]; e.layer&layer|e.hits&hits != 0 {
			for row := e.firstRow; row <= e.lastRow; row++ {
				end := &d.ends[row&mask]
				c := &d.items[*end]
				c.left, c.right = e.left, e.right
				c.top, c.bottom = e.top, e.bottom
				c.firstRow, c.rank = e.firstRow, int32(i)
				*end++
			}
		}
	}
}

// scan matches each of lefts with those of rights that begin after it does and before it ends.
func (p *sweepAndPrune) scan(lefts, rights []stripEntry, strip int32, layer Layers, rightsSeek bool, budget int) {
	found := p.found
	mask := p.strips.mask
	start := len(found)
	for i := 0; i < len(lefts) && p.tests <= budget; i++ {
		l := &lefts[i]
		for len(rights) > 0 && rights[0].rank <= l.rank {
			rights = rights[1:]
		}
		j := 0
		for ; j < len(rights) && rights[j].left <= l.right; j++ {
			// A pair belongs to the first strip that it shares.
			r := &rights[j]
			keep := oneIf(l.top <= r.bottom) & oneIf(r.top <= l.bottom) & oneIf(max(l.firstRow, r.firstRow)&mask == strip)
			found = append(found, pair{l.rank, r.rank})
			found = found[:len(found)-1+keep]
		}
		p.tests += j
	}
	p.found = found[:start]
	for _, ranks := range found[start:] {
		// A pair belongs to the lowest layer that the left one seeks in the right, or failing that the reverse.
		l, r := &p.entries[ranks.a], &p.entries[ranks.b]
		forward, backward := l.hits&r.layer, r.hits&l.layer
		switch {
		case rightsSeek && (forward != 0 || backward&-backward != layer):
		case !rightsSeek && forward&-forward != layer:
		case backward == 0:
			p.found = append(p.found, pair{l.body, r.body})
		case forward == 0:
			p.found = append(p.found, pair{r.body, l.body})
		default:
			p.found = append(p.found, pair{min(l.body, r.body), max(l.body, r.body)})
		}
	}
}
