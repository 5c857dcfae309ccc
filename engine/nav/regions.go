package nav

import "math/bits"

// regions labels the open cells of a layer, so that two have the same label if there is a way between them.
// The numbers depend on the order of changes, so nothing but their equality may reach a result.
type regions struct {
	layer *layer
	// labels is 0 for a blocked cell.
	labels []int32
	// sizes has the number of cells with each label, and unused lists the labels that have none.
	sizes  []int32
	unused []int32
	// floods hold the cells that two floods have reached.
	floods [2][]int32
}

func (r *regions) init(l *layer) {
	*r = regions{layer: l, labels: make([]int32, len(l.costs)), sizes: []int32{0}}
	for i := range int32(len(r.labels)) {
		if l.costs[i] != Blocked && r.labels[i] == 0 {
			r.relabel(i, r.newLabel())
		}
	}
}

func (r *regions) newLabel() int32 {
	if last := len(r.unused) - 1; last >= 0 {
		label := r.unused[last]
		r.unused = r.unused[:last]
		return label
	}
	r.sizes = append(r.sizes, 0)
	return int32(len(r.sizes) - 1)
}

// give moves a cell to a label.
func (r *regions) give(cell, label int32) {
	old := r.labels[cell]
	r.labels[cell] = label
	r.sizes[label]++
	r.sizes[old]--
	if old != 0 && r.sizes[old] == 0 {
		r.unused = append(r.unused, old)
	}
}

// sideMoves returns the moves of a cell that cross a side. No diagonal joins what those do not.
func (r *regions) sideMoves(cell int32) uint8 {
	return r.layer.moves[cell] & (1<<r.layer.grid.sides - 1)
}

func (r *regions) neighbor(cell int32, moves uint8) int32 {
	return cell + r.layer.grid.directions[bits.TrailingZeros8(moves)&7].offset
}

// relabel gives a label to all that is joined to a cell and has the same label as it.
func (r *regions) relabel(first, label int32) {
	old := r.labels[first]
	r.give(first, label)
	reached := r.floods[0][:0]
	reached = append(reached, first)
	for i := 0; i < len(reached); i++ {
		for moves := r.sideMoves(reached[i]); moves != 0; moves &= moves - 1 {
			if next := r.neighbor(reached[i], moves); r.labels[next] == old {
				r.give(next, label)
				reached = append(reached, next)
			}
		}
	}
	r.floods[0] = reached
}

// unblock joins the regions round a cell that has become open. The largest keeps its label.
func (r *regions) unblock(cell int32) {
	var largest int32
	for moves := r.sideMoves(cell); moves != 0; moves &= moves - 1 {
		if label := r.labels[r.neighbor(cell, moves)]; largest == 0 || r.sizes[label] > r.sizes[largest] {
			largest = label
		}
	}
	if largest == 0 {
		largest = r.newLabel()
	}
	r.give(cell, largest)
	for moves := r.sideMoves(cell); moves != 0; moves &= moves - 1 {
		if next := r.neighbor(cell, moves); r.labels[next] != largest {
			r.relabel(next, largest)
		}
	}
}

// block gives new labels to whatever a newly blocked cell has cut off.
func (r *regions) block(cell int32) {
	label := r.labels[cell]
	r.give(cell, 0)
	g := r.layer.grid
	// kept is a neighbour that still has the old label, or 0.
	var kept int32
	for i := range g.sides {
		next := cell + g.directions[i].offset
		if r.labels[next] != label {
			continue
		}
		if kept != 0 {
			r.separate(kept, next)
		}
		if r.labels[next] == label {
			kept = next
		}
	}
}

// separate floods from two cells of one label by turns, until the floods meet or one
// runs out. That one is cut off, and gets a new label. So the work follows the smaller part.
func (r *regions) separate(a, b int32) {
	label := r.labels[a]
	// While a flood runs, its cells have the label -1 or -2.
	for side, first := range [...]int32{a, b} {
		r.labels[first] = int32(-1 - side)
		r.floods[side] = append(r.floods[side][:0], first)
	}
	cutOff := r.race(label)
	for _, flood := range r.floods {
		for _, cell := range flood {
			r.labels[cell] = label
		}
	}
	if len(cutOff) > 0 {
		fresh := r.newLabel()
		for _, cell := range cutOff {
			r.give(cell, fresh)
		}
	}
}

// race returns the cells of the flood that runs out first, or none if the two meet.
func (r *regions) race(label int32) []int32 {
	for i := 0; ; i++ {
		for side := range r.floods {
			if i == len(r.floods[side]) {
				return r.floods[side]
			}
			cell, mark := r.floods[side][i], int32(-1-side)
			for moves := r.sideMoves(cell); moves != 0; moves &= moves - 1 {
				switch next := r.neighbor(cell, moves); r.labels[next] {
				case mark:
				case label:
					r.labels[next] = mark
					r.floods[side] = append(r.floods[side], next)
				default:
					return nil
				}
			}
		}
	}
}
