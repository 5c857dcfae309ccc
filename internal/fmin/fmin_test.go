package fmin_test

import (
	"math"
	"testing"

	"github.com/sortie/sortie/internal/fmin"
)

func TestOfHasTheSameBitsAsMin(t *testing.T) {
	var values []float32
	for _, x := range []float64{0, math.SmallestNonzeroFloat32, 1, 1.5, math.MaxFloat32, math.Inf(1), math.NaN()} {
		values = append(values, float32(x), -float32(x))
	}
	for _, a := range values {
		for _, b := range values {
			got, want := fmin.Of(a, b), min(a, b)
			bothNaN := math.IsNaN(float64(got)) && math.IsNaN(float64(want))
			if !bothNaN && math.Float32bits(got) != math.Float32bits(want) {
				t.Errorf("Of(%v, %v) = %v, want %v", a, b, got, want)
			}
		}
	}
}
