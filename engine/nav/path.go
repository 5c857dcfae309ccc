package nav

import (
	"image"
	"math"

	"github.com/sortie/sortie/geom"
)

// AppendCells appends a cheapest path between two cells, with both of them, and returns its cost: 1 for each step over
// the side of plain cells, and 1.414 for a diagonal. If there is none, which takes no search to tell, it returns path as it was.
//
// Size is how many cells across the agent is. Each cell of the path is then the middle of those
// that it covers or, for an even size, the one above and to the left of the middle. It panics if size is below 1.
//
//sortie:tick
func (g *Grid) AppendCells(path []image.Point, from, to image.Point, size int) (cells []image.Point, cost float32, ok bool) {
	if size < 1 {
		panic("nav: AppendCells needs a size of at least 1, which is an agent that fits in a cell")
	}
	g.refresh()
	if !from.In(g.bounds) || !to.In(g.bounds) {
		return path, 0, false
	}
	l, start, goal := g.layerFor(size), g.fromCell(from), g.fromCell(to)
	if !l.joins(start, goal) || !g.find(l, start, goal) {
		return path, 0, false
	}
	cells = g.search.appendCells(path)
	for i := len(path); i < len(cells); i++ {
		cells[i] = g.toCell(cells[i])
	}
	return cells, float32(g.search.nodes[g.index(goal)].cost) / unitCost, true
}

func (g *Grid) find(l *layer, start, goal image.Point) bool {
	g.search.ask(l, start, goal)
	g.search.run(math.MaxInt)
	return g.search.found
}

// AppendPath appends the points at which a round agent turns on its way between two points of the world, ending
// with its goal. The way is a cheapest path over cells, pulled straight wherever that is clear and no dearer.
// If there is none, which takes no search to tell, it returns path as it was.
//
// A start or goal in a wall, or too near one, stands for the nearest place within the agent's own width that has room.
//
//sortie:tick
func (g *Grid) AppendPath(path []geom.Vec, from, to geom.Vec, radius float32) ([]geom.Vec, bool) {
	g.refresh()
	l := g.layerFor(g.sizeFor(radius))
	start, goal, ok := l.ends(l.local(from), l.local(to))
	if !ok || !g.find(l, start, goal) {
		return path, false
	}
	return g.tracer.appendTurns(path, &g.search, from, to, radius), true
}

// Reachable reports whether [Grid.AppendPath] would find a way. It takes no search.
//
//sortie:tick
func (g *Grid) Reachable(from, to geom.Vec, radius float32) bool {
	g.refresh()
	l := g.layerFor(g.sizeFor(radius))
	_, _, ok := l.ends(l.local(from), l.local(to))
	return ok
}

// IsClear reports whether a round agent can go in a straight line between two points without passing over a blocked cell.
//
//sortie:tick
func (g *Grid) IsClear(from, to geom.Vec, radius float32) bool {
	g.refresh()
	l := g.layerFor(g.sizeFor(radius))
	return g.tracer.isClear(l, l.local(from), l.local(to), l.margin(radius), anyCost)
}
