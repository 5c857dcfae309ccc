package nav

import (
	"image"
	"math"

	"github.com/sortie/sortie/geom"
)

// tracer follows straight lines over a layer, and smooths paths with them.
type tracer struct {
	// work counts the cells that lines have crossed.
	work int
	// cells is the path that is being smoothed, and points has the place in each that the agent heads for.
	cells  []image.Point
	points []geom.Vec
}

// crosses reports whether a line between two local points stays in open cells that cost no more than dearest.
func (t *tracer) crosses(l *layer, from, to geom.Vec, dearest Cost) bool {
	g := l.grid
	p := g.pointAt(from)
	along := to.Sub(from)
	// Only half of the sides face the way that the line goes. For each, leaving is the fraction of the line
	// at which it passes that side of the current cell, and moving by a cell changes each of those by a constant.
	var exits [3]*direction
	var rates, leaving [3]float32
	count := 0
	offset := from.Sub(g.center(p))
	for i := range g.sides {
		d := &g.directions[i]
		if rate := along.Dot(d.normal); rate > 0 && count < len(exits) {
			exits[count], rates[count] = d, rate
			leaving[count] = (d.distance - offset.Dot(d.normal)) / rate
			count++
		}
	}
	if !l.isOpen(p) || !(along.Dot(along) <= math.MaxFloat32) {
		return false
	}
	for index := g.index(p); ; {
		t.work++
		if cost := l.costs[index]; cost == Blocked || cost > dearest {
			return false
		}
		first := 0
		for i := 1; i < count; i++ {
			if leaving[i] < leaving[first] {
				first = i
			}
		}
		if count == 0 || leaving[first] >= 1 {
			return true
		}
		index += exits[first].offset
		for i := range count {
			leaving[i] += exits[first].toward.Dot(exits[i].normal) / rates[i]
		}
	}
}

// isClear is crosses for a strip that reaches margin to each side. That is narrower than a cell, so none fits between its three lines.
func (t *tracer) isClear(l *layer, from, to geom.Vec, margin float32, dearest Cost) bool {
	// An agent that is pressed against a wall can still move along it.
	const leeway = 0.98
	aside := to.Sub(from).Unit().Perp().Scale(leeway * margin)
	return t.crosses(l, from, to, dearest) &&
		t.crosses(l, from.Add(aside), to.Add(aside), dearest) &&
		t.crosses(l, from.Sub(aside), to.Sub(aside), dearest)
}

// appendTurns appends the points of the world at which the path that a search found turns, and then its end.
func (t *tracer) appendTurns(path []geom.Vec, s *search, from, to geom.Vec, radius float32) []geom.Vec {
	l, g := s.layer, s.layer.grid
	margin := l.margin(radius)
	// The two ends are points of their own, before and after the centres of their cells.
	t.cells = append(s.appendCells(append(t.cells[:0], s.start)), s.goal)
	t.points = t.points[:0]
	for _, p := range t.cells {
		t.points = append(t.points, g.center(p))
	}
	last := len(t.points) - 1
	t.points[0] = l.local(from)
	t.points[last] = l.roomNear(s.goal, l.local(to), margin)
	t.work += last

	// even is the last point of the stretch of equal cost that the path is in. No shortcut leaves such a stretch.
	even := 0
	for at := t.farthest(l, 0, &even, margin); at < last; at = t.farthest(l, at, &even, margin) {
		path = append(path, l.world(t.points[at]))
	}
	if t.points[last] == l.local(to) {
		return append(path, to)
	}
	return append(path, l.world(t.points[last]))
}

// farthest returns a point, as far on from at as a few lines can find, that the agent can go straight to.
func (t *tracer) farthest(l *layer, at int, even *int, margin float32) int {
	g, last := l.grid, len(t.cells)-1
	costAt := func(i int) Cost { return l.costs[g.index(t.cells[i])] }
	*even = max(*even, at)
	for *even < last && costAt(*even+1) == costAt(at) {
		*even++
	}
	// A run of equal steps from a cell's centre needs no test.
	reached := at + 1
	step := t.cells[reached].Sub(t.cells[at])
	for at > 0 && reached < last-1 && t.cells[reached+1].Sub(t.cells[reached]) == step {
		reached++
	}
	if g.noDiagonals && !g.hex {
		return reached
	}
	// Double the stride while lines are clear, and then halve it.
	stride, growing := 1, true
	for stride > 0 && reached < *even {
		next := min(reached+stride, *even)
		if t.isClear(l, t.points[at], t.points[next], margin, costAt(at)) {
			reached = next
		} else {
			growing = false
		}
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	return reached
}
