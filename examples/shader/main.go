// Shader makes ripples spread from the mouse, with a Kage shader on the whole picture.
// After editing ripple.kage, run go generate for the GLFW backend.
package main

import (
	"embed"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

//go:generate go run ../../cmd/sortie shader .

//go:embed ripple.kage ripple.kage.glsl
var shaders embed.FS

var config = runtime.Config{Title: "shader",
	Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540,
	Files: vfs.New(&vfs.Mount{Name: "shader", FS: shaders}, &vfs.Mount{Name: "art", FS: data.Files}),
}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	id, err := assets.Load[assets.TileMap](rt.Assets(), "meadow.tmx")
	if err != nil {
		return err
	}
	level := tilemap.NewRenderer(rt.Assets(), id)
	ripple, err := rt.LoadShader("ripple.kage")
	if err != nil {
		return err
	}
	rt.SetScreenShader(ripple)
	center, phase := rt.Uniform(ripple, "Center"), rt.Uniform(ripple, "Phase")

	var seconds float32
	for rt.IsWindowOpen() {
		rt.PollEvents()
		seconds += float32(rt.FrameTime().Seconds())
		center.Set(rt.MousePosition().X, rt.MousePosition().Y)
		phase.Set(6 * seconds)
		level.Draw(rt, 0)
		rt.UpdateWindow()
	}
	return nil
}
