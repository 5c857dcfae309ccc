// Phoneprobe is a game for tests on an emulated phone. It logs its screen and its fingers, in the window's
// pixels. When a finger is lifted, it asks for what a browser may lack or refuse.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/ebiten"
	"github.com/sortie/sortie/runtime/input"
)

func main() {
	// Fullscreen from the start must be harmless where there is none.
	err := ebiten.Run(runtime.Config{Title: "Phone probe", Width: 160, Height: 90, Fullscreen: true}, play)
	if err != nil {
		log.Fatal(err)
	}
}

func play(rt runtime.IRuntime) error {
	fmt.Println("has fullscreen:", rt.Capabilities().Fullscreen)
	logged := ""
	for rt.IsWindowOpen() {
		rt.PollEvents()
		if screen := fmt.Sprint("pixels ", rt.WindowPixels(), " safe ", rt.SafeArea()); screen != logged {
			logged = screen
			fmt.Println(screen)
		}
		for _, e := range rt.Events() {
			logEvent(rt, e)
		}
		rt.ClearWindow(runtime.RGB(0x0000ff))
		rt.UpdateWindow()
	}
	return nil
}

func logEvent(rt runtime.IRuntime, e input.Event) {
	pixel := rt.Viewport().Apply(e.Position).Round()
	switch e.Kind {
	case input.TouchBegan:
		fmt.Println("began", pixel.X, pixel.Y, "of", len(rt.Touches()))
	case input.TouchEnded:
		fmt.Println("ended", pixel.X, pixel.Y, "cancelled", e.Cancelled)
		askForEverything(rt)
	case input.MousePressed:
		fmt.Println("pressed", pixel.X, pixel.Y, "by touch", rt.MouseIsTouch())
	case input.MouseReleased:
		fmt.Println("released, cancelled", e.Cancelled)
	}
}

func askForEverything(rt runtime.IRuntime) {
	rt.SetFullscreen(true)
	rt.SetCursorVisible(false)
	rt.Rumble(0, 1, 1, time.Millisecond)
	_ = rt.SetClipboard("text") // A refusal is allowed. A panic is not.
	fmt.Println("asked, and is fullscreen:", rt.IsFullscreen())
}
