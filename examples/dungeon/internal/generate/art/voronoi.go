package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// patch tells where a point lies in a pattern of irregular cells, such as cobbles or a web.
type patch struct {
	dx, dy float64 // from the seed of its cell to the point
	gap    float64 // about twice the distance to the cell's edge
	random float64 // the same all over the cell
}

// nearestSeeds returns the patch at a point. There is a seed in each unit square, and they repeat after columns and rows.
func nearestSeeds(x, y float64, columns, rows int) patch {
	random := func(seed, column, row int) float64 {
		return px.Noise{Seed: seed, Period: columns, PeriodY: rows}.Cell(column, row)
	}
	// Working in the first repeat makes the others match it to the last bit.
	x -= float64(columns) * math.Floor(x/float64(columns))
	y -= float64(rows) * math.Floor(y/float64(rows))
	var found patch
	nearest, second := math.Inf(1), math.Inf(1)
	for i := range 9 {
		column, row := floor(x)+i%3-1, floor(y)+i/3-1
		dx := x - float64(column) - 0.15 - 0.7*random(1, column, row)
		dy := y - float64(row) - 0.15 - 0.7*random(2, column, row)
		distance := math.Sqrt(dx*dx + dy*dy)
		second = min(second, max(distance, nearest))
		if distance < nearest {
			nearest = distance
			found = patch{dx: dx, dy: dy, random: random(3, column, row)}
		}
	}
	found.gap = second - nearest
	return found
}
