package tiled

import "image"

// The steps to a cell's neighbours on the lattice, in order round the cell.
var (
	squareSteps   = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	diagonalSteps = [...]image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	hexagonSteps  = [...]image.Point{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
)

// ToLattice returns a cell in coordinates in which every cell has its neighbours at the
// same steps: (±1, 0) and (0, ±1), and for hexagons also (1, -1) and (-1, 1).
// In an orthogonal or isometric grid those are the cell's own coordinates.
func (g Grid) ToLattice(cell image.Point) image.Point {
	if g.Orientation < Staggered {
		return cell
	}
	if g.StaggerX {
		cell = swapPoint(cell)
	}
	halves := 2*cell.X + g.shift(cell.Y) - g.shift(0)
	return image.Pt((cell.Y+halves)/2, (cell.Y-halves)/2)
}

// FromLattice undoes [Grid.ToLattice].
func (g Grid) FromLattice(p image.Point) image.Point {
	if g.Orientation < Staggered {
		return p
	}
	row := p.X + p.Y
	cell := image.Pt((p.X-p.Y-g.shift(row)+g.shift(0))/2, row)
	if g.StaggerX {
		return swapPoint(cell)
	}
	return cell
}

// AppendNeighbors appends the cells that share a side with a cell, in order
// round it: six hexagons, or four of any other shape. They may lie outside the map.
func (g Grid) AppendNeighbors(list []image.Point, cell image.Point) []image.Point {
	if g.Orientation == Hexagonal {
		return g.appendSteps(list, cell, hexagonSteps[:])
	}
	return g.appendSteps(list, cell, squareSteps[:])
}

// AppendDiagonals appends the four cells that share only a corner with a cell.
// Each lies between the neighbour at its own index and the next. Hexagons have none.
func (g Grid) AppendDiagonals(list []image.Point, cell image.Point) []image.Point {
	if g.Orientation == Hexagonal {
		return list
	}
	return g.appendSteps(list, cell, diagonalSteps[:])
}

func (g Grid) appendSteps(list []image.Point, cell image.Point, steps []image.Point) []image.Point {
	from := g.ToLattice(cell)
	for _, step := range steps {
		list = append(list, g.FromLattice(from.Add(step)))
	}
	return list
}

// Distance returns the fewest steps between neighbours that lead from one cell to another.
func (g Grid) Distance(from, to image.Point) int {
	step := g.ToLattice(to).Sub(g.ToLattice(from))
	x, y := max(step.X, -step.X), max(step.Y, -step.Y)
	if g.Orientation == Hexagonal && step.X < 0 != (step.Y < 0) {
		return max(x, y)
	}
	return x + y
}
