// Lights adds lamps together in a render target, and multiplies the scene by it.
// One lamp follows the mouse.
package main

import (
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "lights", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: data.Files}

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
	light, err := rt.NewRenderTarget(config.Width, config.Height)
	if err != nil {
		return err
	}
	lamp := func(at geom.Vec, radius float32, c runtime.Color) {
		for ring := range 8 {
			rt.FillCircle(at, radius*float32(ring+3)/10, c.Fade(0.125))
		}
	}

	night := runtime.RGB(0x1c2048)
	for rt.IsWindowOpen() {
		rt.PollEvents()
		rt.SetTarget(light)
		rt.ClearWindow(&night)
		rt.SetBlend(runtime.BlendAdd)
		lamp(geom.V(240, 40), 44, runtime.RGB(0xa0b0c0))
		lamp(rt.MousePosition(), 76, runtime.RGB(0xffc070))
		rt.ResetTarget()

		rt.SetBlend(runtime.BlendAlpha)
		level.Draw(rt, 0)
		rt.SetBlend(runtime.BlendMultiply)
		rt.DrawTexture(light, geom.At(0, 0), 0)
		rt.UpdateWindow()
	}
	return nil
}
