package headless_test

import (
	"errors"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

func TestConformance(t *testing.T) {
	var player runtimetest.Player
	runtimetest.Test(t, runtimetest.Backend{
		Run: func(config runtime.Config, game func(runtime.IRuntime) error) error {
			rt, device, err := headless.New(config)
			if err != nil {
				return err
			}
			player = device
			return errors.Join(game(rt), rt.Close())
		},
		Player: func() runtimetest.Player { return player },
	})
}

func TestWithDrawingOffThePictureStays(t *testing.T) {
	rt, device, err := headless.New(runtime.Config{Width: 4, Height: 4})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	for _, on := range []bool{false, true} {
		device.SetDrawing(on)
		rt.ClearWindow(runtime.RGB(0xff0000))
		rt.SetBlend(runtime.BlendCopy) // as lights are drawn
		rt.SetFilter(runtime.FilterLinear)
		rt.FillRectangle(geom.R(0, 0, 4, 4), runtime.RGB(0xff0000))
		if red := rt.Screenshot().RGBAAt(1, 1).R == 255; red != on {
			t.Errorf("drawing is %t, and painted is %t", on, red)
		}
	}
}
