package runtimetest_test

import (
	"fmt"
	"image/color"

	"github.com/sortie/sortie/runtime/runtimetest"
)

func ExampleDifference() {
	want, got := runtimetest.Pattern(10, 10), runtimetest.Pattern(10, 10)
	got.Set(5, 5, color.NRGBA{R: 255, B: 255, A: 255})
	fmt.Println(runtimetest.Difference(got, want, 2))
	// Output: 0.01
}
