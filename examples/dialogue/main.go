// Dialogue plays a cutscene with choices from toll.sequence.json. Enter or
// Space goes on, and the up and down keys choose.
package main

import (
	"embed"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed toll.sequence.json
var own embed.FS

var config = runtime.Config{
	Title: "dialogue", Width: 320, Height: 192, WindowWidth: 960, WindowHeight: 576,
	Files: vfs.New(&vfs.Mount{FS: own}, &vfs.Mount{FS: data.Files}),
}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x8fd0f0)
	sequences := sequence.Install(e)
	tween.Install(e)
	anim.Install(e)
	sprite.Install(e)
	steer := e.Actions.DefineDirections()
	accept := e.Actions.Define("accept", engine.Key(input.KeyEnter), engine.Key(input.KeySpace), engine.Button(input.PadSouth))
	sequences.Bind(accept, steer.Up, steer.Down)

	script, err := assets.Load[sequence.Script](rt.Assets(), "toll.sequence.json")
	if err != nil {
		return err
	}
	sheet, err := assets.Load[assets.Sheet](rt.Assets(), "actors.json")
	if err != nil {
		return err
	}
	spawn := func(at geom.Vec, tag string) ecs.Entity {
		return e.World.Spawn(geom.AtPoint(at).Scaled(2), sprite.Centered(0), anim.Player{Sheet: sheet, Tag: tag})
	}
	cast := map[string]ecs.Entity{"fox": spawn(geom.V(-20, 96), "idle"), "beetle": spawn(geom.V(190, 96), "beetle")}
	ecs.Get[sprite.Sprite](e.World, cast["beetle"]).FlipX = true
	e.World.Spawn(sequence.Runner{Script: script, Cast: cast})

	sequences.Define("drop coins", func(call sequence.Call) bool {
		above := ecs.Get[geom.Transform](e.World, call.Actor(0)).Position.Add(geom.V(-12, -36))
		for i := range call.Int(1) {
			coin := spawn(above.Add(geom.V(float32(24*i), 0)), "coin")
			ecs.Add(e.World, coin, tween.Lifetime{Ticks: 90})
		}
		return true
	})

	e.AddAt(engine.Draw, engine.MapOrder, "meadow", func() {
		rt.FillRectangle(geom.R(0, 112, 320, 80), runtime.RGB(0x4f9a4c))
	})
	e.Add(engine.Overlay, "box", func() {
		if line, ok := sequences.Showing(e.PlayerAt(0)); ok {
			drawLine(rt, &line)
		}
	})
	return e.Run()
}

func drawLine(rt runtime.IRuntime, line *sequence.Line) {
	gold := runtime.TextStyle{Size: 10, Tint: runtime.RGB(0xffcd3c).Tint()}
	rt.FillRectangle(geom.R(6, 120, 308, 68), runtime.RGB(0x141a38))
	rt.DrawText(line.Speaker.Source, geom.V(12, 123), gold)
	rt.DrawText(line.Text.Source, geom.V(56, 123), runtime.TextStyle{Size: 10, Wrap: 250})
	for i, choice := range line.Choices {
		at, style := geom.V(68, float32(141+14*i)), runtime.TextStyle{Size: 10}
		if i == line.Selected {
			style = gold
			rt.DrawText(">", at.Add(geom.V(-12, 0)), gold)
		}
		rt.DrawText(choice.Text.Source, at, style)
	}
}
