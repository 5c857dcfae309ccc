// Menu goes between two screens on a scene stack. It works by mouse, keyboard or gamepad.
package main

import (
	"log"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "menu", Width: 640, Height: 360}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x24345c)
	scenes := stack.Install(e)
	u := ui.New(rt, ui.DefaultTheme(1.6))
	wipe := stack.Wipe(20, runtime.RGB(0x080a1c))

	screen := func(heading string, widgets func()) *stack.Scene {
		return &stack.Scene{Enter: u.Reset, Uncover: u.Reset, Draw: func() {
			panel := geom.Around(geom.V(320, 180), geom.V(380, 220))
			u.Begin(panel)
			u.Disabled = scenes.Changing()
			u.BeginPanel(panel)
			u.Heading(heading)
			widgets()
			u.EndPanel()
			u.End()
		}}
	}
	difficulty := 1
	options := screen("Options", func() {
		volume := rt.MasterVolume()
		if u.Slider("Volume", &volume, 0, 1, 0.1) {
			rt.SetMasterVolume(volume)
		}
		full := rt.IsFullscreen()
		if u.Toggle("Fullscreen", &full) {
			rt.SetFullscreen(full)
		}
		u.Choice("Difficulty", &difficulty, "Easy", "Normal", "Hard")
		if u.Button("Back") || !u.Disabled && u.Pressed(ui.Back) {
			scenes.Pop(wipe)
		}
	})
	scenes.Push(screen("Main menu", func() {
		if u.Button("Options") {
			scenes.Push(options, wipe)
		}
		if u.Button("Quit") {
			scenes.Pop(wipe) // the engine stops when no scene is left
		}
	}), stack.Cut())
	return e.Run()
}
