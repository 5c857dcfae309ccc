package nav

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sortie/sortie/internal/resize"
)

// maxCost is the cost beyond which a path is not followed, so that sums stay within 32 bits.
const maxCost = math.MaxUint32 - 1<<23

// search is an A* search that can be paused. How it goes follows from its question alone,
// so one that is begun again comes to the same end after the same work.
type search struct {
	question
	// work counts the cells that have been expanded.
	work        int
	over, found bool

	estimator estimator
	open      queue
	nodes     []node
	// visit marks the nodes that this search has reached.
	visit uint16
}

// question is all that a search depends on.
type question struct {
	layer       *layer
	digest      uint64
	start, goal image.Point
}

type node struct {
	cost  uint32
	visit uint16
	// from is the direction of the step that reached the cell.
	from   uint8
	closed bool
}

// ask begins a search between two open cells, unless it is the one that is already under way or over.
func (s *search) ask(l *layer, start, goal image.Point) {
	q := question{l, l.grid.digest, start, goal}
	if s.question == q {
		return
	}
	s.question = q
	s.work = 0
	s.over, s.found = false, false
	s.visit++
	if s.visit == 0 || len(s.nodes) != len(l.costs) {
		s.nodes = resize.Scratch(s.nodes, len(l.costs))
		clear(s.nodes)
		s.visit = 1
	}
	s.nodes[l.grid.index(start)] = node{visit: s.visit}
	s.estimator = l.grid.estimator()
	least := s.estimator.between(start.Sub(goal))
	s.open.reset(least)
	s.open.push(least, pack(start))
}

// pack and unpack keep a cell in the queue by its coordinates, which saves dividing its index.
func pack(p image.Point) uint32   { return uint32(p.Y)<<16 | uint32(p.X) }
func unpack(v uint32) image.Point { return image.Pt(int(v&0xffff), int(v>>16)) }

// estimator gives the cost of a way over plain ground, which no path beats.
type estimator struct {
	// rising and falling are what one step saves over a step along each axis, where x and y have the same sign and where they have not.
	rising, falling int
}

func (g *Grid) estimator() estimator {
	switch {
	case g.hex:
		return estimator{falling: unitCost}
	case g.noDiagonals:
		return estimator{}
	}
	const saving = 2*unitCost - 2*diagonalLength
	return estimator{saving, saving}
}

func (e estimator) between(apart image.Point) uint32 {
	saving := e.rising
	if apart.X^apart.Y < 0 {
		saving = e.falling
	}
	x, y := max(apart.X, -apart.X), max(apart.Y, -apart.Y)
	return uint32(unitCost*(x+y) - saving*min(x, y))
}

// run goes on until the search is over, or has done at least so much work in all.
func (s *search) run(limit int) {
	g := s.layer.grid
	nodes, costs, allMoves := s.nodes, s.layer.costs, s.layer.moves
	estimator, visit, goal := s.estimator, s.visit, s.goal
	for !s.over && s.work < limit {
		if s.open.count == 0 {
			s.over = true
			return
		}
		p := unpack(s.open.pop())
		index := g.index(p)
		current := &nodes[index]
		if current.closed {
			continue
		}
		current.closed = true
		s.work++
		if p == goal || current.cost > maxCost {
			s.over = true
			s.found = p == goal
			return
		}
		soFar, here := current.cost, uint32(costs[index])
		for moves := allMoves[index]; moves != 0; moves &= moves - 1 {
			i := bits.TrailingZeros8(moves) & 7
			d := &g.directions[i]
			next := index + d.offset
			cost := soFar + d.length*(here+uint32(costs[next]))
			if nodes[next].visit == visit && nodes[next].cost <= cost {
				continue
			}
			nodes[next] = node{cost: cost, visit: visit, from: uint8(i)}
			if onward := allMoves[next] &^ d.back; onward&(onward-1) == 0 {
				s.followPassage(p.Add(d.step), onward, soFar+longestPassage)
				continue
			}
			to := p.Add(d.step)
			s.open.push(cost+estimator.between(to.Sub(goal)), pack(to))
		}
	}
}

// longestPassage is the cost for which a passage is followed at a time. Twice that and the dearest step fit in the queue's span.
const longestPassage = 4096

// followPassage goes on from a cell that has just been reached, for as long as there is only one move
// onward, and queues the cell where that ends. A dead end is never queued. This is most of the work in a maze.
func (s *search) followPassage(p image.Point, onward uint8, costLimit uint32) {
	g := s.layer.grid
	nodes, costs, allMoves := s.nodes, s.layer.costs, s.layer.moves
	index, goal := g.index(p), g.index(s.goal)
	cost := nodes[index].cost
	for onward&(onward-1) == 0 && index != goal && cost < costLimit {
		if onward == 0 {
			return
		}
		s.work++
		i := bits.TrailingZeros8(onward) & 7
		d := &g.directions[i]
		next := index + d.offset
		cost += d.length * (uint32(costs[index]) + uint32(costs[next]))
		if nodes[next].visit == s.visit && nodes[next].cost <= cost {
			return
		}
		nodes[next] = node{cost: cost, visit: s.visit, from: uint8(i)}
		index, p = next, p.Add(d.step)
		onward = allMoves[index] &^ d.back
	}
	s.open.push(cost+s.estimator.between(p.Sub(s.goal)), pack(p))
}

// appendCells appends the path that was found, from its start to its goal.
func (s *search) appendCells(path []image.Point) []image.Point {
	g, first := s.layer.grid, len(path)
	p := s.goal
	for p != s.start {
		path = append(path, p)
		p = p.Sub(g.directions[s.nodes[g.index(p)].from].step)
	}
	path = append(path, p)
	slices.Reverse(path[first:])
	return path
}
