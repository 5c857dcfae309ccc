package collide

import (
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// Index is the broad phase of a [Space] for things that last from tick to tick,
// of which few may move: it finds numbered rectangles that are near an area, a
// path or each other. What stays where it is costs nothing.
//
// Results come in order of their numbers, and depend only on the rectangles, not
// on the order of changes. So an Index may be a cache outside the world.
// The zero value is empty. Goroutines may not share one.
type Index struct {
	items []indexItem
	// settled holds the items as they were when it was built. Those that have changed since are listed
	// in changed, and held in recent; but those that have changed since that was built are only listed, in fresh.
	settled, recent tree
	changed, fresh  []int32
	// scanned counts the items looked at in fresh since recent was built, and built
	// those that were put in recent since settled was.
	scanned, built int
	sweep          sweepAndPrune
	found          []int32
	keys           []uint64
}

type indexItem struct {
	bounds      geom.Rect
	layer, hits Layers
	// changed and fresh mean that it is in those lists of the Index. chosen marks the arguments of AppendPairs.
	changed, fresh, chosen bool
}

// Set places item id, a small number from 0, on some layers. It pairs with those
// on the layers of hits. An item on no layer is absent.
func (x *Index) Set(id int32, bounds geom.Rect, layer, hits Layers) {
	x.items = resize.AtLeast(x.items, int(id)+1)
	if layer == 0 || !finite(bounds) {
		bounds, layer, hits = geom.Rect{}, 0, 0
	}
	item := &x.items[id]
	if item.bounds == bounds && item.layer == layer && item.hits == hits {
		return
	}
	item.bounds = bounds
	item.layer, item.hits = layer, hits
	if !item.changed {
		item.changed = true
		x.changed = append(x.changed, id)
	}
	if !item.fresh {
		item.fresh = true
		x.fresh = append(x.fresh, id)
	}
}

// Truncate removes the items from number n on.
func (x *Index) Truncate(n int) {
	for id := n; id < len(x.items); id++ {
		x.Set(int32(id), geom.Rect{}, 0, 0)
	}
}

// buildCost is about how many items can be scanned in the time that it takes to put one in a tree.
const buildCost = 12

// refresh builds a tree of the changed items once scanning the fresh ones has cost
// as much as that does, and of all items once those trees have cost as much as the whole.
func (x *Index) refresh() {
	x.scanned += len(x.fresh)
	if x.scanned <= buildCost*len(x.changed) {
		return
	}
	for _, id := range x.fresh {
		x.items[id].fresh = false
	}
	x.fresh = x.fresh[:0]
	x.scanned = 0
	x.built += len(x.changed)
	x.recent.clear()
	if x.built < len(x.items) {
		for _, id := range x.changed {
			x.addTo(&x.recent, id)
		}
		x.recent.build()
		return
	}
	x.settled.clear()
	for id := range x.items {
		x.items[id].changed = false
		x.addTo(&x.settled, int32(id))
	}
	x.settled.build()
	x.changed = x.changed[:0]
	x.built = 0
}

func (x *Index) addTo(t *tree, id int32) {
	if item := &x.items[id]; item.layer != 0 {
		t.add(id, path{item.bounds, item.bounds}, item.layer)
	}
}

// AppendNear appends the items on any of layers that area touches as it moves by motion.
func (x *Index) AppendNear(ids []int32, area geom.Rect, motion geom.Vec, layers Layers) []int32 {
	if !finite(area.Union(area.Move(motion))) {
		return ids
	}
	start := len(ids)
	ids = x.search(ids, path{area, area.Move(motion)}.widened(), layers)
	slices.Sort(ids[start:])
	return ids
}

func (x *Index) search(ids []int32, probe path, layers Layers) []int32 {
	x.refresh()
	reach := probe.from.Union(probe.to)
	ids = x.settled.appendMet(ids, &probe, reach, layers, func(id int32) bool { return !x.items[id].changed })
	ids = x.recent.appendMet(ids, &probe, reach, layers, func(id int32) bool { return !x.items[id].fresh })
	for _, id := range x.fresh {
		if item := &x.items[id]; item.bounds.Touches(reach) && item.layer&layers != 0 && (&path{item.bounds, item.bounds}).meets(&probe, 1) {
			ids = append(ids, id)
		}
	}
	return ids
}

// searchCost is about how many items can be swept in the time of one search.
const searchCost = 6

// AppendPairs appends each pair of items that touch, of which each is on a layer
// that the other hits, at least one is among chosen, and keep approves.
// The lower number comes first in a pair, and in the call of keep.
func (x *Index) AppendPairs(pairs [][2]int32, chosen []int32, keep func(a, b int32) bool) [][2]int32 {
	x.keys = x.keys[:0]
	for _, id := range chosen {
		x.items[id].chosen = true
	}
	consider := func(a, b int32) {
		a, b = min(a, b), max(a, b)
		if p, q := &x.items[a], &x.items[b]; (p.chosen || q.chosen) && p.hits&q.layer != 0 && q.hits&p.layer != 0 && keep(a, b) {
			x.keys = append(x.keys, uint64(a)<<32|uint64(b))
		}
	}
	if len(chosen)*searchCost > len(x.items) {
		x.sweep.reset()
		for id := range x.items {
			if item := &x.items[id]; item.layer != 0 {
				x.sweep.add(int32(id), item.bounds, item.layer, item.hits)
			}
		}
		found, _ := x.sweep.pairs(math.MaxInt)
		for _, p := range found {
			consider(p.a, p.b)
		}
	} else {
		for _, id := range chosen {
			item := &x.items[id]
			x.found = x.search(x.found[:0], path{item.bounds, item.bounds}, item.hits)
			for _, other := range x.found {
				if other > id || !x.items[other].chosen {
					consider(id, other)
				}
			}
		}
	}
	for _, id := range chosen {
		x.items[id].chosen = false
	}
	slices.Sort(x.keys)
	for _, key := range x.keys {
		pairs = append(pairs, [2]int32{int32(key >> 32), int32(key)})
	}
	return pairs
}
