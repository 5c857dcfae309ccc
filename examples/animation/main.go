// Animation plays each tag of a sprite sheet in Aseprite's format.
package main

import (
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "animation", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	sheet, err := assets.Load[assets.Sheet](rt.Assets(), "actors.json")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x35507a)
	anim.Install(e)
	sprite.Install(e)

	for i, tag := range []string{"idle", "run", "jump", "beetle", "coin", "flag"} {
		at := geom.At(float32(130+190*(i%3)), float32(80+165*(i/3))).Scaled(5)
		e.World.Spawn(at, sprite.Centered(0), anim.Player{Sheet: sheet, Tag: tag}) // the player chooses the sprite
	}

	actors := ecs.NewQuery2[geom.Transform, anim.Player](e.World)
	e.Add(engine.Overlay, "captions", func() {
		for _, row := range actors.All() {
			at, player := row.Get()
			rt.DrawText(player.Tag, at.Position.Add(geom.V(0, 55)), runtime.TextStyle{Align: runtime.AlignCenter})
		}
	})
	return e.Run()
}
