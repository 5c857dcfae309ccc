// Bunnymark times whole frames of many moving, turning sprites, which are
// ordinary entities drawn by the ordinary sprite system.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func main() {
	run := workload.Parse()
	config := runtime.Config{Title: "bunnymark", Width: workload.Width, Height: workload.Height, NoVSync: true}
	if err := auto.Run(config, func(rt runtime.IRuntime) error { return play(rt, run) }); err != nil {
		fmt.Fprintln(os.Stderr, "bunnymark:", err)
		os.Exit(1)
	}
}

func play(rt runtime.IRuntime, run *workload.Run) error {
	var images [workload.Images]runtime.SpriteID
	for i := range images {
		texture, err := rt.NewTexture(workload.Image(i))
		if err != nil {
			return err
		}
		if images[i], err = rt.NewSprite(assets.Sprite{Texture: texture, Origin: geom.V(workload.Side/2, workload.Side/2)}); err != nil {
			return err
		}
	}

	e := engine.New(rt, 1)
	e.TicksPerFrame = 1
	bunnies := ecs.NewMap3[geom.Transform, workload.Motion, sprite.Sprite](e.World)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range run.Sprites {
		at, motion := workload.Start(random)
		bunnies.Spawn(at, motion, sprite.New(images[i%len(images)]))
	}

	movers := ecs.NewQuery2[geom.Transform, workload.Motion](e.World)
	e.Add(engine.Tick, "move", func() {
		for _, row := range movers.All() {
			at, motion := row.Get()
			motion.Step(at)
		}
	})
	e.Add(engine.Draw, "clear", func() { rt.ClearWindow(workload.Background) })
	sprite.Install(e)
	for rt.IsWindowOpen() && run.Lap() {
		e.Frame()
	}
	return run.Report(rt.Capabilities().Backend)
}
