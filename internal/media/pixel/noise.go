package pixel

import "math"

// Noise is a repeatable random field with values from 0 to 1.
type Noise struct {
	Seed int
	// Period is the number of cells after which the field repeats along x. Zero means never.
	Period int
	// PeriodY is the same along y.
	PeriodY int
}

// Cell returns the value of one cell, unrelated to those of its neighbours.
func (n Noise) Cell(x, y int) float64 {
	if n.Period > 0 {
		x = (x%n.Period + n.Period) % n.Period
	}
	if n.PeriodY > 0 {
		y = (y%n.PeriodY + n.PeriodY) % n.PeriodY
	}
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(n.Seed)*0xc2b2ae3d + 1
	for range 3 {
		h = (h ^ h>>15) * 0x2c1b3c6d
	}
	return float64(h>>8) / (1 << 24)
}

// Smooth blends between the cells round a point.
func (n Noise) Smooth(x, y float64) float64 {
	cx, cy := int(math.Floor(x)), int(math.Floor(y))
	blend := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	row := func(y int) float64 { return blend(n.Cell(cx, y), n.Cell(cx+1, y), x-float64(cx)) }
	return blend(row(cy), row(cy+1), y-float64(cy))
}

// Cloud sums octaves of [Noise.Smooth], each twice as fine and half as strong as the last.
func (n Noise) Cloud(x, y float64, octaves int) float64 {
	var sum, total float64
	for weight := 1.0; octaves > 0; octaves-- {
		sum += weight * n.Smooth(x, y)
		total += weight
		x = 2 * x
		y = 2 * y
		weight /= 2
		n = Noise{Seed: n.Seed + 101, Period: 2 * n.Period, PeriodY: 2 * n.PeriodY}
	}
	return sum / total
}
