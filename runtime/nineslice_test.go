package runtime_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// openSmall returns a runtime of 20x20 in a window of 100x60, where the picture is 60 wide and starts at 20.
func openSmall(t *testing.T) (*runtime.Runtime, *headless.Device) {
	rt, device, err := headless.New(runtime.Config{Width: 20, Height: 20, WindowWidth: 100, WindowHeight: 60})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	rt.PollEvents()
	return rt, device
}

func TestNineSliceKeepsItsBorders(t *testing.T) {
	rt, _ := openSmall(t)
	// A pixel's red and green say which column and row of a picture of 4x4 it is.
	upright, turned := image.NewNRGBA(image.Rect(0, 0, 4, 4)), image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		x, y := i%4, i/4
		upright.Set(x, y, color.NRGBA{uint8(1 + x), uint8(1 + y), 0, 255})
		turned.Set(3-y, x, upright.At(x, y))
	}
	for rotated, picture := range map[bool]*image.NRGBA{false: upright, true: turned} {
		texture, err := rt.NewTexture(picture)
		if err != nil {
			t.Fatal(err)
		}
		sprite, err := rt.NewSprite(assets.Sprite{Texture: texture, Rotated: rotated, Origin: geom.V(2, 2)})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			width, scale float32
			want         string
		}{{7, 0, "01222234"}, {8, 2, "011223344"}, {3, 3, "0134"}} {
			rt.ClearWindow(runtime.RGB(0))
			rt.DrawNineSlice(runtime.NineSlice{Sprite: sprite, Left: 1, Right: 2, Top: 1, Bottom: 2, Scale: c.scale}, geom.R(1, 1, c.width, c.width))
			shot := rt.Screenshot()
			for i, digit := range c.want + "0" {
				if got := shot.RGBAAt(i, i); got.R != uint8(digit-'0') || got.G != got.R {
					t.Errorf("rotated %v, width %v: pixel %d is %v, want %c", rotated, c.width, i, got, digit)
				}
			}
		}
	}
}

func TestTheCrispTargetTakesLogicalPositions(t *testing.T) {
	rt, _ := openSmall(t)
	if rt.HasOverlay() {
		t.Error("there is an overlay before anything is drawn")
	}
	rt.SetCrispTarget()
	rt.SetClip(geom.R(-5, 0, 15, 20))
	rt.FillRectangle(geom.R(-5, 1.0/3, 50, 1.0/3), runtime.RGB(0xff0000))
	var red image.Rectangle
	shot := rt.WindowScreenshot()
	for i := range 100 * 60 {
		if shot.RGBAAt(i%100, i/100).R != 0 {
			red = red.Union(image.Rect(i%100, i/100, i%100+1, i/100+1))
		}
	}
	if want := image.Rect(20, 1, 50, 2); red != want || !rt.HasOverlay() {
		t.Errorf("%v is red, want %v", red, want)
	}
}

func TestLastSourceFollowsThePlayer(t *testing.T) {
	rt, device := openSmall(t)
	for i, step := range []struct {
		act  func()
		want input.Source
	}{
		{func() { device.SetTouches(input.Touch{}) }, input.SourceTouch},
		{func() { device.MoveMouse(geom.V(30, 30)) }, input.SourceTouch},
		{func() { device.SetPads(driver.Pad{Axes: [input.PadAxisCount]float32{input.AxisLeftX: 1}}) }, input.SourcePad},
		{func() { device.TapKey(input.KeyA) }, input.SourceKeyboard},
		{func() {}, input.SourceKeyboard},
		{func() { device.PressMouse(input.MouseLeft) }, input.SourceMouse},
	} {
		step.act()
		rt.PollEvents()
		if got := rt.LastSource(); got != step.want {
			t.Errorf("step %d: got %v, want %v", i, got, step.want)
		}
	}
}
