package nav

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/sortie/sortie/internal/resize"
)

// unreached is the cost at a cell from which there is no way to a goal.
const unreached = math.MaxUint32

// flood holds the cost from every cell of a layer to the nearest of some goals. Once it is complete, the
// costs follow from the layer and the goals alone, however it was paused or repaired on the way.
type flood struct {
	layer *layer
	// goals are sorted indexes. One that is blocked counts for nothing while it is.
	goals []int32
	costs []uint32
	open  queue
	// work counts the cells that have been expanded since it began.
	work int
	// seen is how many of the layer's changes it has been repaired for.
	seen uint64

	// doubted and restarts are the buffers of a repair.
	doubted  []int32
	restarts []restart
}

// restart is a cell from which a repair spreads.
type restart struct {
	cost uint32
	cell int32
}

func (f *flood) isFor(l *layer, goals []int32) bool {
	return f.layer == l && slices.Equal(f.goals, goals)
}

// begin forgets the costs, and starts from the goals.
func (f *flood) begin(l *layer, goals []int32) {
	f.layer = l
	f.goals = append(f.goals[:0], goals...)
	f.costs = resize.Scratch(f.costs, len(l.costs))
	for i := range f.costs {
		f.costs[i] = unreached
	}
	f.work = 0
	f.seen = l.forgotten + uint64(len(l.journal))
	f.open.reset(0)
	for _, goal := range goals {
		if uint(goal) < uint(len(l.costs)) && l.costs[goal] != Blocked {
			f.costs[goal] = 0
			f.open.push(0, uint32(goal))
		}
	}
}

// run spreads the costs until they are everywhere, or it has done so much work in all.
func (f *flood) run(limit int) {
	for f.open.count > 0 && f.work < limit {
		f.expandNext()
	}
}

func (f *flood) expandNext() {
	l, costs := f.layer, f.costs
	index := int32(f.open.pop())
	soFar := costs[index]
	if soFar != f.open.key || soFar > maxCost {
		return
	}
	f.work++
	directions := &l.grid.directions
	for moves := l.moves[index]; moves != 0; moves &= moves - 1 {
		d := &directions[bits.TrailingZeros8(moves)&7]
		next := index + d.offset
		// No step is cheaper than one over plain ground, which rules most neighbours out.
		if costs[next] <= soFar+2*d.length {
			continue
		}
		if cost := soFar + l.stepCost(index, d); cost < costs[next] {
			costs[next] = cost
			f.open.push(cost, uint32(next))
		}
	}
}

// complete makes every cost right for the layer as it is now.
func (f *flood) complete() {
	l := f.layer
	if f.seen < l.forgotten {
		f.begin(l, f.goals)
	}
	f.run(math.MaxInt)
	if changed := l.journal[f.seen-l.forgotten:]; len(changed) > 0 {
		f.seen += uint64(len(changed))
		f.repair(changed)
	}
}

// bestStep returns the direction in which a cell's cheapest way starts, and that way's cost. Of equal ones it takes the longest step.
func (f *flood) bestStep(index int32) (best *direction, least uint32) {
	l := f.layer
	least = unreached
	for moves := l.moves[index]; moves != 0; moves &= moves - 1 {
		d := &l.grid.directions[bits.TrailingZeros8(moves)&7]
		rest := f.costs[index+d.offset]
		if cost := rest + l.stepCost(index, d); rest <= maxCost && cost <= least {
			best, least = d, cost
		}
	}
	return best, least
}

// supported returns the cost that a cell should have, going by its neighbours.
func (f *flood) supported(index int32) uint32 {
	if _, isGoal := slices.BinarySearch(f.goals, index); isGoal && f.layer.costs[index] != Blocked {
		return 0
	}
	_, cost := f.bestStep(index)
	return cost
}

// repair corrects the costs after cells have changed. It visits only the cells whose cost changes, and their neighbours.
func (f *flood) repair(changed []int32) {
	l := f.layer
	f.doubted = f.doubted[:0]
	for _, index := range changed {
		f.doubted = append(f.doubted, index)
		for i := range l.grid.directions {
			f.doubted = append(f.doubted, index+l.grid.directions[i].offset)
		}
	}
	// First forget each cost that no neighbour bears out any longer, which puts those that rested on it in doubt.
	for i := 0; i < len(f.doubted); i++ {
		index := f.doubted[i]
		old := f.costs[index]
		if old == unreached || f.supported(index) <= old {
			continue
		}
		f.costs[index] = unreached
		for moves := l.moves[index]; moves != 0; moves &= moves - 1 {
			next := index + l.grid.directions[bits.TrailingZeros8(moves)&7].offset
			if f.costs[next] != unreached && f.costs[next] > old {
				f.doubted = append(f.doubted, next)
			}
		}
	}
	// Then spread from each of those cells that can now do better.
	f.restarts = f.restarts[:0]
	for _, index := range f.doubted {
		if cost := f.supported(index); cost < f.costs[index] {
			f.restarts = append(f.restarts, restart{cost, index})
		}
	}
	slices.SortFunc(f.restarts, func(a, b restart) int { return cmp.Compare(a.cost, b.cost) })
	for _, r := range f.restarts {
		// The queue holds only a span of keys, so each waits its turn.
		for f.open.count > 0 && r.cost-f.open.key >= queueSpan {
			f.expandNext()
		}
		if f.open.count == 0 {
			f.open.reset(r.cost)
		}
		if r.cost < f.costs[r.cell] {
			f.costs[r.cell] = r.cost
			f.open.push(r.cost, uint32(r.cell))
		}
	}
	f.run(math.MaxInt)
}
