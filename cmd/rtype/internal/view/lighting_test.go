package view

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/geom"
)

func TestLampsShrinkOnlyWhenTheyCoverTooMuch(t *testing.T) {
	// A lamp of this radius covers a square as large as the screen.
	const radius = 180
	for count, want := range map[int]float32{maxLitScreens: radius, 4 * maxLitScreens: radius / 2} {
		lamps := slices.Repeat([]light.Light{{Radius: radius}}, count)
		limitReach(lamps)
		if got := lamps[count-1].Radius; geom.Abs(got-want) > 0.01 {
			t.Errorf("%d lamps reach %v, want %v", count, got, want)
		}
	}
}
