//go:build glfw

// Host-glfw is an ordinary GLFW program with Sortie drawn over its own picture.
// Sortie's square follows the mouse, and turns green while Space is held.
// Build it with -tags glfw.
package main

import (
	"image/color"
	"log"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	sortie "github.com/sortie/sortie/runtime/glfw"
	"github.com/sortie/sortie/runtime/input"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(400, 300, "Sortie in a host", nil, nil)
	if err != nil {
		return err
	}
	window.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		return err
	}
	// The program's own callback and settings outlast Sortie's.
	window.SetKeyCallback(func(w *glfw.Window, key glfw.Key, _ int, _ glfw.Action, _ glfw.ModifierKey) {
		if key == glfw.KeyEscape {
			w.SetShouldClose(true)
		}
	})
	gl.ClearColor(0, 0, 1, 1)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)

	host, err := sortie.NewHost(window, runtime.Config{Width: 200, Height: 150})
	if err != nil {
		return err
	}
	for !window.ShouldClose() {
		glfw.WaitEventsTimeout(1.0 / 60)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
		host.Use(frame)
		window.SwapBuffers()
	}
	return host.Close()
}

func frame(rt runtime.IRuntime) {
	rt.PollEvents()
	rt.ClearWindow(color.Transparent)
	fill := runtime.RGB(0xff0000)
	if rt.IsKeyHeld(input.KeySpace) {
		fill = runtime.RGB(0x00ff00)
	}
	rt.FillRectangle(geom.Around(rt.MousePosition(), geom.V(10, 10)), fill)
	rt.DrawText("Sortie", geom.V(24, 17), runtime.TextStyle{})
	rt.UpdateWindow()
}
