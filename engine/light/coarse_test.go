package light_test

import (
	"testing"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/runtimetest"
)

func TestCoarseLightLooksMuchTheSame(t *testing.T) {
	for _, pane := range []geom.Rect{geom.R(0, 0, side, side), geom.R(13, 7, 101, 95)} {
		r := newRoom(t, nil)
		r.Runtime.SetPane(pane)
		r.World.Spawn(light.Ambient{Color: runtime.RGB(0x202020), Bloom: 1})
		r.World.Spawn(geom.At(30, 40), light.Point(80, white).WithShadows(6))
		r.World.Spawn(geom.At(90, 80), light.Point(30, white))
		r.World.Spawn(geom.At(55, 45), light.Occluder{Shape: collide.Box(10, 10)})
		r.World.Spawn(geom.At(20, 70), sprite.New(r.square), runtime.Glow{Strength: 1})
		fine := r.picture()
		r.lights.Coarse = true
		coarse := r.picture()
		if off := runtimetest.Difference(coarse, fine, 8); off > 0.03 {
			t.Errorf("in the pane %v, %.1f%% of the pixels differ", pane, 100*off)
		}
		if runtimetest.Difference(coarse, fine, 0) == 0 {
			t.Errorf("in the pane %v, nothing changed", pane)
		}
	}
}

func TestWithNoEmissionOnlyTheHaloShowsInTheDark(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(60, 60), sprite.New(r.square), runtime.Glow{Strength: 1})
	r.expect("a glowing square", 64, 64, 255)
	r.lights.NoEmission = true
	r.expect("the square with no emission", 64, 64, 0)
	r.World.Spawn(light.Ambient{Color: black, Bloom: 1})
	if r.picture().RGBAAt(70, 64).R == 0 {
		t.Error("the halo has gone too")
	}
}
