package tiled

import (
	"image"

	"github.com/sortie/sortie/geom"
)

// Row is a run of cells that are level on the screen, from left to right.
type Row struct {
	// Step leads from each cell to the next.
	First, Step image.Point
	Count       int
}

// CellsIn returns a rectangle that holds every cell whose box reaches into an area.
// In an orthogonal grid it holds no others.
func (g Grid) CellsIn(area geom.Rect) image.Rectangle {
	size := g.Size()
	switch {
	case g.Orientation == Orthogonal:
		return image.Rectangle{
			Min: image.Pt(floor(area.Min.X/size.X), floor(area.Min.Y/size.Y)),
			Max: image.Pt(ceil(area.Max.X/size.X), ceil(area.Max.Y/size.Y)),
		}
	case g.Orientation == Isometric:
		least, most := g.diagonalsIn(area)
		return image.Rectangle{
			Min: image.Pt((least.Y+least.X+1)>>1, (least.Y-most.X+1)>>1),
			Max: image.Pt((most.Y+most.X)>>1+1, (most.Y-least.X)>>1+1),
		}
	case g.StaggerX:
		cells := g.transposed().CellsIn(geom.Rect{Min: swapVec(area.Min), Max: swapVec(area.Max)})
		return image.Rectangle{Min: swapPoint(cells.Min), Max: swapPoint(cells.Max)}
	}
	rowHeight := float32(g.rowHeight())
	return image.Rectangle{
		Min: image.Pt(floor(area.Min.X/size.X-0.5), floor((area.Min.Y-size.Y)/rowHeight)+1),
		Max: image.Pt(ceil(area.Max.X/size.X), ceil(area.Max.Y/rowHeight)),
	}
}

// diagonalsIn returns the least and the most (x-y, x+y) of the isometric cells whose boxes reach into an area.
func (g Grid) diagonalsIn(area geom.Rect) (least, most image.Point) {
	half := g.Size().Scale(0.5)
	least = image.Pt(floor((area.Min.X-g.Left)/half.X), floor(area.Min.Y/half.Y)-1)
	most = image.Pt(ceil((area.Max.X-g.Left)/half.X), ceil(area.Max.Y/half.Y)-1)
	return least, most
}

// AppendRows appends rows that hold every cell within bounds whose box reaches
// into an area. They go from the top of the screen down, as tiles are drawn.
func (g Grid) AppendRows(rows []Row, area geom.Rect, bounds image.Rectangle) []Row {
	cells := g.CellsIn(area).Intersect(bounds)
	if cells.Empty() {
		return rows
	}
	if g.Orientation == Isometric {
		return g.appendIsometricRows(rows, area, cells)
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		if g.Orientation == Orthogonal || !g.StaggerX {
			rows = append(rows, Row{image.Pt(cells.Min.X, y), image.Pt(1, 0), cells.Dx()})
			continue
		}
		// The columns that are shifted down make a row of their own.
		for shift := range 2 {
			x := cells.Min.X + (g.shift(cells.Min.X) ^ shift)
			rows = append(rows, Row{image.Pt(x, y), image.Pt(2, 0), (cells.Max.X - x + 1) / 2})
		}
	}
	return rows
}

func (g Grid) appendIsometricRows(rows []Row, area geom.Rect, cells image.Rectangle) []Row {
	least, most := g.diagonalsIn(area)
	lastCell := cells.Max.Sub(image.Pt(1, 1))
	for sum := max(least.Y, cells.Min.X+cells.Min.Y); sum <= min(most.Y, lastCell.X+lastCell.Y); sum++ {
		first := max((sum+least.X+1)>>1, cells.Min.X, sum-lastCell.Y)
		last := min((sum+most.X)>>1, lastCell.X, sum-cells.Min.Y)
		if first <= last {
			rows = append(rows, Row{image.Pt(first, sum-first), image.Pt(1, -1), last - first + 1})
		}
	}
	return rows
}
