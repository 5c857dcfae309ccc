// Particles runs a fountain. Click for a firework.
package main

import (
	"log"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "particles", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	spark, err := rt.LoadSprite("spark.png")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x080a1c)
	e.Actions.UsePointer = true
	fire := e.Actions.Define("fire", engine.Mouse(input.MouseLeft))

	sparks := ecs.SetResource(e.World, particle.Pool{Style: particle.Style{
		Frames: []runtime.SpriteID{spark},
		Birth:  runtime.RGB(0xffc050).Tint(), Death: runtime.RGB(0xc02080).Fade(0.2).Tint(),
		Growth: -0.5, Gravity: geom.V(0, 0.09), Drag: 0.01,
	}})
	fountain := particle.Spray{Count: 25, Direction: -geom.Turn / 4, Spread: 0.6, MinSpeed: 4, MaxSpeed: 8.5, MinLife: 60, MaxLife: 130}
	firework := particle.Spray{Count: 400, Spread: geom.Turn, MinSpeed: 1, MaxSpeed: 4, MinLife: 40, MaxLife: 80}
	e.Add(engine.Tick, "sparks", func() {
		sparks.Tick()
		sparks.Emit(e.Random(), geom.V(200, 360), fountain)
		in := e.Input()
		if in.Pressed(fire) {
			sparks.Emit(e.Random(), in.Pointer, firework)
		}
	})

	var renderer particle.Renderer
	rt.SetBlend(runtime.BlendAdd)
	e.Add(engine.Draw, "sparks", func() { renderer.Draw(rt, sparks, e.Alpha()) })
	return e.Run()
}
