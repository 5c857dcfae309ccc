// Tilemap scrolls over a Tiled map, with its parallax layers and animated tiles.
// The arrow keys move the camera, and Z and X zoom in and out.
package main

import (
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "tilemap", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: data.Files}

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
	meadow, _ := assets.Get(rt.Assets(), id)

	e := engine.New(rt, 1)
	steer := e.Actions.DefineDirections()
	zoomIn := e.Actions.Define("zoom in", engine.Key(input.KeyZ))
	zoomOut := e.Actions.Define("zoom out", engine.Key(input.KeyX))
	view := camera.Install(e).Camera
	view.Bounds = meadow.Area()
	e.Add(engine.Tick, "look", func() {
		view.Velocity = e.Input().Steering(steer).Scale(8)
		view.Zoom = geom.Clamp(view.Zoom+e.Input().Axis(zoomOut, zoomIn)/20, 1, 4)
	})
	e.AddAt(engine.Draw, engine.MapOrder, "map", func() { level.Draw(rt, e.Elapsed()) })
	return e.Run()
}
