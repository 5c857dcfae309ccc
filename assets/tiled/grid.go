package tiled

import (
	"image"

	"github.com/sortie/sortie/geom"
)

// Orientation is the shape and arrangement of a grid's cells.
type Orientation uint8

// The orientations.
const (
	// Orthogonal cells are rectangles.
	Orthogonal Orientation = iota
	// Isometric cells are diamonds. X runs down to the right, and y down to the left.
	Isometric
	// Staggered cells are diamonds, with every other row or column shifted by half a cell.
	Staggered
	// Hexagonal cells are hexagons, with every other row or column shifted by half a cell.
	Hexagonal
)

// Grid converts between the cells of a layer and its pixels, which leave out the layer's Offset.
type Grid struct {
	Orientation Orientation
	// Width and Height are those of the box around a cell, in pixels.
	// They are even in a staggered or hexagonal grid.
	Width, Height int
	// Side is the length of the two sides of a hexagon that lie along the edges of its box.
	Side int
	// StaggerX shifts columns down, in place of shifting rows to the right.
	// StaggerEven shifts the even ones, in place of the odd ones.
	StaggerX, StaggerEven bool
	// Left is the x of the top corner of isometric cell (0, 0).
	Left float32
}

// Size returns Width and Height.
func (g Grid) Size() geom.Vec { return geom.V(float32(g.Width), float32(g.Height)) }

// Corner returns the top left corner of the box around a cell.
func (g Grid) Corner(cell image.Point) geom.Vec {
	switch {
	case g.Orientation == Orthogonal:
		return geom.FromPoint(cell).Mul(g.Size())
	case g.Orientation == Isometric:
		return geom.FromPoint(image.Pt(cell.X-cell.Y-1, cell.X+cell.Y)).Mul(g.Size().Scale(0.5)).Add(geom.V(g.Left, 0))
	case g.StaggerX:
		return swapVec(g.transposed().Corner(swapPoint(cell)))
	}
	return geom.FromPoint(image.Pt(2*cell.X+g.shift(cell.Y), cell.Y)).Mul(geom.FromPoint(image.Pt(g.Width/2, g.rowHeight())))
}

// Center returns the middle of a cell.
func (g Grid) Center(cell image.Point) geom.Vec { return g.Corner(cell).Add(g.Size().Scale(0.5)) }

// CellAt returns the cell that holds a point. A far-off point, or one that
// is not a number, gives a cell outside any map.
func (g Grid) CellAt(p geom.Vec) image.Point {
	size := g.Size()
	switch {
	case g.Orientation == Orthogonal:
		return image.Pt(floor(p.X/size.X), floor(p.Y/size.Y))
	case g.Orientation == Isometric:
		across, down := (p.X-g.Left)/size.X, p.Y/size.Y
		return image.Pt(floor(down+across), floor(down-across))
	case g.StaggerX:
		return swapPoint(g.transposed().CellAt(swapVec(p)))
	}
	half := float32(g.Width / 2)
	inRow := func(row int) image.Point {
		return image.Pt(floor((p.X-geom.Mul(half, float32(g.shift(row))))/size.X), row)
	}
	cell := inRow(floor(p.Y / float32(g.rowHeight())))
	// The two upper corners of the cell's box belong to the row above.
	inBox := p.Sub(g.Corner(cell))
	if inBox.Y*half < geom.Abs(inBox.X-half)*float32(g.tipHeight()) {
		return inRow(cell.Y - 1)
	}
	return cell
}

// AppendOutline appends the corners of a cell, clockwise on screen.
func (g Grid) AppendOutline(points []geom.Vec, cell image.Point) []geom.Vec {
	w, h := float32(g.Width), float32(g.Height)
	middle := g.Size().Scale(0.5)
	corners := [6]geom.Vec{}
	count := len(corners)
	switch {
	case g.Orientation == Orthogonal:
		corners, count = [6]geom.Vec{{}, {X: w}, {X: w, Y: h}, {Y: h}}, 4
	case g.Orientation != Hexagonal || g.Side == 0:
		corners, count = [6]geom.Vec{{X: middle.X}, {X: w, Y: middle.Y}, {X: middle.X, Y: h}, {Y: middle.Y}}, 4
	case g.StaggerX:
		tip, step := float32(g.transposed().tipHeight()), float32(g.transposed().rowHeight())
		corners = [6]geom.Vec{{X: tip}, {X: step}, {X: step + tip, Y: middle.Y}, {X: step, Y: h}, {X: tip, Y: h}, {Y: middle.Y}}
	default:
		tip, step := float32(g.tipHeight()), float32(g.rowHeight())
		corners = [6]geom.Vec{{X: middle.X}, {X: w, Y: tip}, {X: w, Y: step}, {X: middle.X, Y: step + tip}, {Y: step}, {Y: tip}}
	}
	origin := g.Corner(cell)
	for _, corner := range corners[:count] {
		points = append(points, origin.Add(corner))
	}
	return points
}

// Area returns the pixels that a rectangle of cells covers.
func (g Grid) Area(cells image.Rectangle) geom.Rect {
	if cells.Empty() {
		return geom.Rect{}
	}
	first, last := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	// In a staggered grid, the second row or column may reach farther than the first.
	second := image.Pt(min(first.X+1, last.X), min(first.Y+1, last.Y))
	corners := geom.Rect{Min: g.Corner(first), Max: g.Corner(first)}
	for _, x := range [...]int{first.X, second.X, last.X} {
		for _, y := range [...]int{first.Y, second.Y, last.Y} {
			corner := g.Corner(image.Pt(x, y))
			corners = corners.Union(geom.Rect{Min: corner, Max: corner})
		}
	}
	size := g.Size()
	if g.Orientation == Hexagonal {
		size = size.Sub(g.slack())
	}
	return geom.Rect{Min: corners.Min, Max: corners.Max.Add(size)}
}

// slack is the pixel by which a hexagon with an odd Side falls short of its box.
func (g Grid) slack() geom.Vec {
	if g.StaggerX {
		return swapVec(g.transposed().slack())
	}
	return geom.V(0, float32(g.Height-g.rowHeight()-g.tipHeight()))
}

// transposed turns a grid with shifted columns into one with shifted rows, so that only those need code.
func (g Grid) transposed() Grid {
	g.Width, g.Height = g.Height, g.Width
	g.StaggerX = !g.StaggerX
	return g
}

// shift returns 1 for a row that is shifted, and otherwise 0.
func (g Grid) shift(row int) int {
	if g.StaggerEven {
		return 1 - row&1
	}
	return row & 1
}

// tipHeight is that of the pointed part at the top of a cell, which lies between two cells of the row above.
func (g Grid) tipHeight() int { return (g.Height - g.Side) / 2 }

// rowHeight is the distance from one row to the next.
func (g Grid) rowHeight() int { return g.tipHeight() + g.Side }

// floor rounds down, to a number that is small enough to add to another in 32 bits.
func floor(v float32) int {
	const far = 1 << 28
	if !(v > -far) {
		return -far
	}
	return int(geom.Floor(min(v, far)))
}

func ceil(v float32) int { return -floor(-v) }

func swapVec(v geom.Vec) geom.Vec         { return geom.V(v.Y, v.X) }
func swapPoint(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
