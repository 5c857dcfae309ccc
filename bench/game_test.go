package main

import (
	"math"
	"slices"
	"testing"
)

func TestSlowestHalfSecond(t *testing.T) {
	quick := slices.Repeat([]float64{5}, 100)
	for name, c := range map[string]struct {
		lengths []float64
		want    float64
	}{
		"quick frames":           {quick, 60},
		"a slow second":          {slices.Concat(quick, slices.Repeat([]float64{25}, 40), quick), 40},
		"one stall":              {slices.Concat(quick, []float64{255}, quick), 16 / 0.505},
		"a stall of two seconds": {slices.Concat(quick, []float64{2000}, quick), 0.5},
	} {
		if got := slowestHalfSecond(c.lengths); math.Abs(got-c.want) > 0.01 {
			t.Errorf("%s: got %.2f frames a second, want %.2f", name, got, c.want)
		}
	}
}
