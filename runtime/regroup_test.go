package runtime_test

import (
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The clips share a corner, which is all of a clip that the regrouper's hash takes in.
func TestRegroupingKeepsApartSettingsThatHashAlike(t *testing.T) {
	rt, _, _ := start(t)
	rt.UpdateWindow()
	const rows = 20
	for row := range rows {
		rt.SetClip(geom.R(0, 0, float32(10+row%2*10), 64))
		rt.FillRectangle(geom.R(0, float32(3*row), 30, 1), runtime.RGB(0xffffff))
	}
	rt.UpdateWindow()
	if calls := rt.DrawStats().DrawCalls; calls > 3 {
		t.Errorf("%d draw calls: the rows were not regrouped", calls)
	}
	shot := rt.Screenshot()
	for row := range rows {
		if lit, wide := shot.RGBAAt(15, 3*row).R > 0, row%2 == 1; lit != wide {
			t.Errorf("row %d was drawn with the other rows' clip", row)
		}
	}
}
