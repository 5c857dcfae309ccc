// States animates a fox from an Aseprite file, with a state machine. Its footsteps are
// events on frames, which raise dust. The arrow keys run, and Space jumps.
package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed data
var embedded embed.FS

var (
	files, _ = fs.Sub(embedded, "data")
	config   = runtime.Config{Title: "states", Width: 640, Height: 360, Files: files}
)

const ground = 250

// Leap is the fox's speed upwards.
type Leap struct{ Rise float32 }

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	components.NewRegistry(rt.Assets())
	prefab, err := assets.Load[scene.Prefab](rt.Assets(), "fox.prefab.json")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x35507a)
	left := e.Actions.Define("left", engine.Key(input.KeyArrowLeft))
	right := e.Actions.Define("right", engine.Key(input.KeyArrowRight))
	jump := e.Actions.Define("jump", engine.Key(input.KeySpace))
	fox := scene.NewSpawner(e.World, rt.Assets()).Spawn(prefab)
	leap := ecs.SetResource(e.World, Leap{})

	// The game says how the fox moves, and the machine chooses what that looks like.
	e.Add(engine.Tick, "move", func() {
		at := ecs.Get[geom.Transform](e.World, fox)
		pace := float32(3 * e.Input().Axis(left, right))
		leap.Rise -= 0.5
		if at.Position.Y == ground {
			leap.Rise = 0
			if e.Input().Pressed(jump) {
				leap.Rise = 11
			}
		}
		at.Position = geom.V(geom.Clamp(at.Position.X+pace, 40, 600), min(at.Position.Y-leap.Rise, ground))
		if pace != 0 {
			ecs.Get[sprite.Sprite](e.World, fox).FlipX = pace < 0
		}
		animator := ecs.Get[anim.Animator](e.World, fox)
		animator.Set("speed", geom.Abs(pace))
		animator.Set("rise", leap.Rise)
		animator.SetBool("grounded", at.Position.Y == ground)
	})
	animations := anim.Install(e)
	dust := map[string]int{"step": 5, "land": 30}
	e.Add(engine.Tick, "dust", func() {
		for event := range animations.Events(fox) {
			ecs.Get[particle.Emitter](e.World, fox).Emit(dust[event])
		}
	})
	particle.Install(e)
	sprite.Install(e)

	e.AddAt(engine.Draw, engine.BackdropOrder, "ground", func() {
		rt.FillRectangle(geom.R(0, ground+45, 640, 65), runtime.RGB(0x3f6b3a))
		rt.DrawText(ecs.Get[anim.Animator](e.World, fox).State, geom.V(320, 315), runtime.TextStyle{Align: runtime.AlignCenter})
	})
	return e.Run()
}
