package collide

import (
	"math"
	"math/bits"
)

// The broad phase sorts the bodies from left to right, deals them into
// horizontal strips a few bodies high, and scans each strip for bounds that
// overlap. It does so one layer at a time, matching those that seek the layer
// with those that are on it, so that a crowd which ignores itself costs nothing.

type pair struct{ a, b int32 }

// entry is the bounds of a body's path.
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

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

type broadPhase struct {
	unsorted, entries []entry
	order, spare      []uint64
	strips            strips
	seekers, targets  dealt
	found             []pair
}

// strips maps a height to a strip. They repeat downwards, so that empty space is free.
type strips struct {
	perUnit float32
	mask    int32
}

func (s strips) row(y float32) int32 {
	const limit = 1 << 29
	switch y *= s.perUnit; {
	case y < -limit:
		return -limit
	case y > limit:
		return limit
	}
	return int32(y)
}

// card is what the scan needs of an entry.
type card struct {
	left, right    int32
	top, bottom    float32
	firstRow, rank int32
}

// dealt holds cards grouped by strip, still sorted within each.
type dealt struct {
	cards []card
	ends  []int32
}

// pairs returns, once each, the bodies whose layers match and whose paths have overlapping bounds.
func (p *broadPhase) pairs(bodies []Body) []pair {
	p.found = p.found[:0]
	sought, mixed := p.collect(bodies)
	if sought == 0 {
		return nil
	}
	p.sort()
	p.findRows()
	for ; sought != 0; sought &= sought - 1 {
		layer := sought & -sought
		p.deal(&p.targets, layer, 0)
		seekers := &p.targets
		if mixed&layer != 0 {
			seekers = &p.seekers
			p.deal(seekers, 0, layer)
		}
		var s, t int32
		for strip := range p.strips.mask + 1 {
			seeking, onLayer := seekers.cards[s:seekers.ends[strip]], p.targets.cards[t:p.targets.ends[strip]]
			s, t = seekers.ends[strip], p.targets.ends[strip]
			p.scan(seeking, onLayer, strip, layer, false)
			if mixed&layer != 0 {
				p.scan(onLayer, seeking, strip, layer, true)
			}
		}
	}
	return p.found
}

// collect measures the bodies. It returns the layers that are both sought and
// occupied, and those whose seekers are not exactly their occupants.
func (p *broadPhase) collect(bodies []Body) (sought, mixed Layers) {
	var occupied Layers
	var logSum, sized uint64
	p.unsorted = resized(p.unsorted, len(bodies))
	n := 0
	for i := range bodies {
		b := &bodies[i]
		if r := b.bounds(); finite(r) {
			lo, hi, extent := r.Min, r.Max, r.Size().X+r.Size().Y
			e := &p.unsorted[n]
			e.left, e.right, e.top, e.bottom = ordered(lo.X), ordered(hi.X), lo.Y, hi.Y
			e.body, e.layer, e.hits = int32(i), b.Layer, b.Hits
			sought, occupied, mixed = sought|b.Hits, occupied|b.Layer, mixed|(b.Hits^b.Layer)
			logSum, sized = logSum+uint64(math.Float32bits(extent)), sized+uint64(one(extent > 0))
			n++
		}
	}
	p.unsorted = p.unsorted[:n]
	// Strips fit the geometric mean of the sizes, which a few giants cannot drag far.
	typical := max(math.Float32frombits(uint32(logSum/max(sized, 1))), 1e-9)
	p.strips = strips{perUnit: 0.5 / typical, mask: 1<<bits.Len(uint(n/8)) - 1}
	return sought & occupied, mixed
}

// sort orders the entries by their left edges, with a radix sort.
func (p *broadPhase) sort() {
	n := len(p.unsorted)
	p.order, p.spare, p.entries = resized(p.order, n), resized(p.spare, n), resized(p.entries, n)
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
// widens the strips if that would deal out too many copies.
func (p *broadPhase) findRows() {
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

// deal fills d with the entries that are on one of layer or seek one of hits.
func (p *broadPhase) deal(d *dealt, layer, hits Layers) {
	mask := p.strips.mask
	d.ends = zeroed(d.ends, int(mask)+1)
	for i := range p.entries {
		if e := &p.entries[i]; e.layer&layer|e.hits&hits != 0 {
			// Whether there is a second row is a coin toss, so it is not left to a branch.
			d.ends[e.firstRow&mask]++
			d.ends[(e.firstRow+1)&mask] += int32(one(e.lastRow > e.firstRow))
			for row := e.firstRow + 2; row <= e.lastRow; row++ {
				d.ends[row&mask]++
			}
		}
	}
	d.cards = resized(d.cards, int(startsFromCounts(d.ends)))
	for i := range p.entries {
		if e := &p.entries[i]; e.layer&layer|e.hits&hits != 0 {
			for row := e.firstRow; row <= e.lastRow; row++ {
				end := &d.ends[row&mask]
				c := &d.cards[*end]
				c.left, c.right, c.top, c.bottom, c.firstRow, c.rank = e.left, e.right, e.top, e.bottom, e.firstRow, int32(i)
				*end++
			}
		}
	}
}

// scan matches each of lefts with those of rights that begin after it does and before it ends.
func (p *broadPhase) scan(lefts, rights []card, strip int32, layer Layers, rightsSeek bool) {
	found, mask := p.found, p.strips.mask
	start := len(found)
	for i := range lefts {
		l := &lefts[i]
		for len(rights) > 0 && rights[0].rank <= l.rank {
			rights = rights[1:]
		}
		for j := 0; j < len(rights) && rights[j].left <= l.right; j++ {
			// A pair belongs to the first strip that it shares.
			r := &rights[j]
			keep := one(l.top <= r.bottom) & one(r.top <= l.bottom) & one(max(l.firstRow, r.firstRow)&mask == strip)
			found = append(found, pair{l.rank, r.rank})
			found = found[:len(found)-1+keep]
		}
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
