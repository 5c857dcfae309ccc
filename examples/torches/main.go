// Torches lights a crypt, with shadows, normal maps and bloom. Its torches and crystals are prefabs
// that the map places. The arrow keys move the wisp, whose beam points at the mouse.
package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

//go:embed data
var embedded embed.FS

var (
	files, _ = fs.Sub(embedded, "data")
	config   = runtime.Config{Title: "torches", Width: 480, Height: 272, WindowWidth: 960, WindowHeight: 544, Files: files}
)

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	components.NewRegistry(rt.Assets())
	crypt, err := assets.Load[assets.TileMap](rt.Assets(), "crypt.tmx")
	if err != nil {
		return err
	}
	spark, err := rt.LoadSprite("wisp.png")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0)
	e.Actions.UsePointer = true
	steer := e.Actions.DefineDirections()
	level := tilemap.Install(e)
	sprite.Install(e)
	lights := light.Install(e)

	e.World.Spawn(tilemap.Map{Source: crypt, Terrain: "walls"}, light.Ambient{Color: runtime.RGB(0x303858), Bloom: 1.4})
	beam := light.Cone(260, 0.9, runtime.RGB(0xfff4d8)).WithShadows(1.5)
	beam.Intensity = 1.5
	wisp := e.World.Spawn(geom.At(240, 150), sprite.Centered(spark), runtime.Glow{Strength: 1}, beam)

	e.Add(engine.Tick, "fly", func() {
		at, in := ecs.Get[geom.Transform](e.World, wisp), e.Input()
		at.Position, _ = collide.Slide(level.Terrain(), collide.Circle(4), at.Position, in.Steering(steer).Scale(2))
		at.Rotation = in.Pointer.Sub(at.Position).Angle()
	})
	e.Add(engine.Overlay, "sight", func() {
		text := "The mouse is out of sight"
		if lights.CanSee(ecs.Get[geom.Transform](e.World, wisp).Position, rt.MousePosition()) {
			text = "The wisp can see the mouse"
		}
		rt.DrawText(text, geom.V(4, 1), runtime.TextStyle{Size: 11})
	})
	return e.Run()
}
