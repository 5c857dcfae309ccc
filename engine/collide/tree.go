package collide

import (
	"math"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// path is a rectangle that moves in a straight line during a tick.
type path struct{ from, to geom.Rect }

// slack is the share of a coordinate by which a path is widened. It is far more than a sweep's rounding.
const slack = 1.0 / (1 << 17)

// widened returns p with room for the rounding errors of the tests that follow.
func (p path) widened() path {
	largest := func(r geom.Rect) float32 {
		return geom.Abs(r.Min.X) + geom.Abs(r.Min.Y) + geom.Abs(r.Max.X) + geom.Abs(r.Max.Y)
	}
	margin := geom.Mul(slack, largest(p.from)+largest(p.to)+1)
	return path{p.from.Grow(margin), p.to.Grow(margin)}
}

// meets reports whether p and q overlap at some time from 0 to latest.
func (p *path) meets(q *path, latest float32) bool {
	left := gap{p.from.Min.X - q.from.Max.X, p.to.Min.X - q.to.Max.X}
	right := gap{q.from.Min.X - p.from.Max.X, q.to.Min.X - p.to.Max.X}
	above := gap{p.from.Min.Y - q.from.Max.Y, p.to.Min.Y - q.to.Max.Y}
	below := gap{q.from.Min.Y - p.from.Max.Y, q.to.Min.Y - p.to.Max.Y}
	if left.staysOpen()|right.staysOpen()|above.staysOpen()|below.staysOpen() != 0 {
		return false
	}
	start, end := left.narrow(0, latest)
	start, end = right.narrow(start, end)
	start, end = above.narrow(start, end)
	start, end = below.narrow(start, end)
	return !(start > end)
}

// gap is the distance between a side of one path and the facing side of another, which changes steadily over a tick.
type gap struct{ first, last float32 }

func (g gap) staysOpen() int { return oneIf(g.first > 0) & oneIf(g.last > 0) }

// narrow returns the part of a span of time in which the gap is closed.
func (g gap) narrow(start, end float32) (float32, float32) {
	if g.first > 0 {
		return -min(-start, g.first/(g.last-g.first)), end
	}
	if g.last > 0 {
		return start, min(end, g.first/(g.first-g.last))
	}
	return start, end
}

// tree is a hierarchy of paths, in which a probe skips what it does not come near.
// Items that move alike share branches, so motion that they have in common costs nothing.
type tree struct {
	// nodes is in depth-first order: a branch is followed by its two subtrees, or by a few leaves.
	nodes []node
	// leaves and keys are what add has collected for build.
	leaves []node
	keys   []treeKey
}

type node struct {
	path
	layers Layers
	item   int32 // or -1 in a branch
	skip   int32 // the index of the node after this one's subtree
}

// treeKey places a leaf by where it is and how it moves.
type treeKey struct {
	at   [4]float32
	leaf int32
}

// keyRange holds the keys of a subtree.
type keyRange struct{ lo, hi [4]float32 }

func (t *tree) clear() {
	t.nodes, t.leaves, t.keys = t.nodes[:0], t.leaves[:0], t.keys[:0]
}

// add collects an item for the next build.
func (t *tree) add(item int32, p path, layers Layers) {
	from, to := p.from.Center(), p.to.Center()
	middle, motion := from.Lerp(to, 0.5), to.Sub(from)
	t.keys = append(t.keys, treeKey{[4]float32{middle.X, middle.Y, motion.X, motion.Y}, int32(len(t.leaves))})
	t.leaves = append(t.leaves, node{path: p, layers: layers, item: item})
}

func (t *tree) build() {
	t.nodes = resize.Scratch(t.nodes, 3*len(t.keys))
	if len(t.keys) > 0 {
		t.nodes = t.nodes[:t.fill(0, t.keys, rangeOf(t.keys), 0)]
	}
}

func rangeOf(keys []treeKey) keyRange {
	r := keyRange{keys[0].at, keys[0].at}
	for i := range keys {
		for axis, x := range keys[i].at {
			if x < r.lo[axis] {
				r.lo[axis] = x
			}
			if x > r.hi[axis] {
				r.hi[axis] = x
			}
		}
	}
	return r
}

// maxUnevenDepth is the depth after which subtrees are simply halved, so that no layout makes the tree deep.
const maxUnevenDepth = 64

// maxLeaves is the most leaves that a branch holds itself.
const maxLeaves = 8

// fill writes the subtree of keys at nodes[at], and returns the index after it.
func (t *tree) fill(at int32, keys []treeKey, within keyRange, depth int) (end int32) {
	end = at + 1
	if len(keys) <= maxLeaves {
		for i := range keys {
			t.nodes[end] = t.leaves[keys[i].leaf]
			t.nodes[end].skip = end + 1
			end++
		}
	} else {
		count, lower, upper := split(keys, within, depth)
		end = t.fill(end, keys[:count], lower, depth+1)
		end = t.fill(end, keys[count:], upper, depth+1)
	}
	branch := t.nodes[at+1]
	for i := branch.skip; i < end; i = t.nodes[i].skip {
		child := &t.nodes[i]
		branch.from, branch.to = branch.from.Union(child.from), branch.to.Union(child.to)
		branch.layers |= child.layers
	}
	branch.item, branch.skip = -1, end
	t.nodes[at] = branch
	return end
}

// split orders keys into two parts that are not empty. It returns the size of the first, and the ranges of both.
func split(keys []treeKey, within keyRange, depth int) (count int, lower, upper keyRange) {
	for tries := 0; tries < 2 && depth < maxUnevenDepth; tries++ {
		lower, upper = within, within
		if count = partition(keys, &lower, &upper); count > 0 && count < len(keys) {
			return count, lower, upper
		}
		within = rangeOf(keys) // It was far larger than the keys need.
	}
	return len(keys) / 2, within, within
}

// partition cuts a range in half across its widest axis, moves the keys of the
// lower half to the front, and returns how many those are. Lower and upper start as the whole range.
func partition(keys []treeKey, lower, upper *keyRange) (count int) {
	axis := 0
	for i := range lower.lo {
		if lower.hi[i]-lower.lo[i] > lower.hi[axis]-lower.lo[axis] {
			axis = i
		}
	}
	middle := geom.Lerp(lower.lo[axis], lower.hi[axis], 0.5)
	lower.hi[axis], upper.lo[axis] = middle, middle
	for i := range keys {
		// Swapping every time is faster than a branch that cannot be predicted.
		below := keys[i].at[axis&3] < middle
		keys[i], keys[count] = keys[count], keys[i]
		count += oneIf(below)
	}
	return count
}

// treeSearch walks a tree for the items that a path meets.
type treeSearch struct {
	path
	layers Layers
	// latest is the time after which meetings are of no interest. It may be lowered on the way.
	latest float32
	// at is the next node to test, and tests how many have been.
	at, tests int
}

// next returns the next item that the search meets, or -1.
func (s *treeSearch) next(t *tree) int32 {
	for s.at < len(t.nodes) {
		n := &t.nodes[s.at]
		s.tests++
		if n.layers&s.layers == 0 || !n.meets(&s.path, s.latest) {
			s.at = int(n.skip)
			continue
		}
		s.at++
		if n.item >= 0 {
			return n.item
		}
	}
	return -1
}

// appendMet appends the items that a probe meets and keep approves, in a tree where nothing moves. Reach is all that the probe covers.
func (t *tree) appendMet(ids []int32, probe *path, reach geom.Rect, layers Layers, keep func(int32) bool) []int32 {
	moves := probe.from != probe.to
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if !n.from.Touches(reach) || n.layers&layers == 0 || moves && !n.meets(probe, 1) {
			at = int(n.skip)
			continue
		}
		at++
		if n.item >= 0 && keep(n.item) {
			ids = append(ids, n.item)
		}
	}
	return ids
}

func finite(r geom.Rect) bool {
	size := r.Size()
	return size.X >= 0 && size.Y >= 0 && size.X+size.Y <= math.MaxFloat32
}
