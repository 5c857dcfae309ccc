package enginetest_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// A test passes its own t.
func Example() {
	var t *testing.T
	g := enginetest.New(t, runtime.Config{Width: 32, Height: 8})
	g.Run(slider)
	g.Hold(10, input.KeyArrowRight)
	g.CheckPicture("testdata/moved.png")
	g.Tap(input.KeyEscape)
	g.Until("the game to quit", 1, g.Ended)
}

func ExampleSound_Levels() {
	sound := enginetest.Sound{0.5, 0, -0.5, 0} // from Game.Listen
	fmt.Println(sound.Levels())
	// Output: 0.5 0
}

// slider is a game in which a square moves right, and Escape quits.
func slider(rt runtime.IRuntime) error {
	for x := float32(0); rt.IsWindowOpen(); rt.UpdateWindow() {
		rt.PollEvents()
		if rt.IsKeyHeld(input.KeyArrowRight) {
			x++
		}
		if rt.KeyWentDown(input.KeyEscape) {
			rt.CloseWindow()
		}
		rt.ClearWindow(color.Black)
		rt.FillRectangle(geom.R(x, 0, 8, 8), runtime.RGB(0xffffff))
	}
	return nil
}
