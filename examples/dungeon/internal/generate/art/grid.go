package art

import (
	"image"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
)

// cells returns the cells of one terrain, row by row.
func cells(p *plan.Plan, terrain byte) (found []image.Point) {
	for y := range p.Height {
		for x := range p.Width {
			if p.At(x, y) == terrain {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	return found
}

// indicator returns a function that is 1 for the cells of one terrain, and 0 for the others.
func indicator(p *plan.Plan, terrain byte) func(column, row int) float64 {
	return func(column, row int) float64 {
		if p.At(column, row) == terrain {
			return 1
		}
		return 0
	}
}

// interpolate returns a mix of the values at the four whole places round a point.
func interpolate(x, y float64, value func(column, row int) float64) float64 {
	column, row := floor(x), floor(y)
	across, down := x-float64(column), y-float64(row)
	upper := value(column, row)*(1-across) + value(column+1, row)*across
	lower := value(column, row+1)*(1-across) + value(column+1, row+1)*across
	return upper*(1-down) + lower*down
}

// inset holds, for each pixel of a region, how many pixels it is from the outside: 1 at the edge, and 0 outside.
type inset struct {
	width, height int
	depths        []int
}

func newInset(width, height int, inside func(x, y int) bool) inset {
	in := inset{width, height, make([]int, width*height)}
	for i := range in.depths {
		if inside(i%width, i/width) {
			in.depths[i] = width + height
		}
	}
	// One sweep down and one back up carry the distances from every side.
	relax := func(i, step int) {
		if in.depths[i] > 0 {
			x, y := i%width, i/width
			nearest := min(in.at(x-step, y), in.at(x-1, y-step), in.at(x, y-step), in.at(x+1, y-step))
			in.depths[i] = min(in.depths[i], nearest+1)
		}
	}
	for i := range in.depths {
		relax(i, 1)
	}
	for i := range in.depths {
		relax(len(in.depths)-1-i, -1)
	}
	return in
}

func (in inset) at(x, y int) int {
	return in.depths[min(max(y, 0), in.height-1)*in.width+min(max(x, 0), in.width-1)]
}
