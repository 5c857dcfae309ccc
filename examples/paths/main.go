// Paths sends a fox round crates and ponds to where you click, while a horde of
// beetles finds its own way to the fox. The right button places or removes a crate.
package main

import (
	"embed"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed garden.tmx
var own embed.FS

var config = runtime.Config{
	Title: "paths", Width: 480, Height: 272, WindowWidth: 960, WindowHeight: 544,
	Files: vfs.New(&vfs.Mount{FS: own}, &vfs.Mount{FS: data.Files}),
}

const crate = 21 // the tile's number in the map

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	garden, err := assets.Load[assets.TileMap](rt.Assets(), "garden.tmx")
	if err != nil {
		return err
	}
	sheet, err := assets.Load[assets.Sheet](rt.Assets(), "actors.json")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x4f9a4c)
	e.Actions.UsePointer = true
	walk := e.Actions.Define("walk", engine.Mouse(input.MouseLeft))
	build := e.Actions.Define("build", engine.Mouse(input.MouseRight))
	level := tilemap.Install(e)
	nav.Install(e)
	anim.Install(e)

	e.World.Spawn(tilemap.Map{Source: garden, Terrain: "walls"})
	fox := e.World.Spawn(geom.At(120, 215), sprite.Centered(0), anim.Player{Sheet: sheet, Tag: "run"},
		nav.Agent{Radius: 7, Speed: 1.6, Ghost: true}, nav.Beacon{Name: "fox"})
	ecs.Get[sprite.Sprite](e.World, fox).Layer = 1
	for i := range 60 {
		at := geom.At(float32(10+i%10*13), float32(8+i/10*9))
		e.World.Spawn(at, sprite.Centered(0), anim.Player{Sheet: sheet, Tag: "beetle", Ticks: float64(i)},
			nav.Agent{Radius: 6, Speed: 0.9, Acceleration: 0.15, Within: 16, Mode: nav.ToBeacon, Beacon: "fox"})
	}

	e.Add(engine.Tick, "orders", func() {
		in := e.Input()
		if in.Held(walk) {
			ecs.Get[nav.Agent](e.World, fox).GoTo(in.Pointer)
		}
		if in.Pressed(build) {
			cell := level.CellAt("walls", in.Pointer)
			if level.At("walls", cell.X, cell.Y) == crate {
				level.Set("walls", cell.X, cell.Y, 0)
			} else {
				level.Set("walls", cell.X, cell.Y, crate)
			}
		}
	})
	walkers := ecs.NewQuery2[nav.Agent, sprite.Sprite](e.World)
	e.Add(engine.Tick, "face", func() {
		for _, row := range walkers.All() {
			if agent, look := row.Get(); geom.Abs(agent.Velocity.X) > 0.5 {
				look.FlipX = agent.Velocity.X < 0
			}
		}
	})
	e.Add(engine.Draw, "route", func() {
		from := ecs.Get[geom.Transform](e.World, fox).Position
		for _, turn := range ecs.Get[nav.Agent](e.World, fox).Path() {
			rt.DrawLine(from, turn, 1.5, runtime.RGB(0xfff4a8))
			rt.FillCircle(turn, 2.5, runtime.RGB(0xfff4a8))
			from = turn
		}
	})
	sprite.Install(e)
	return e.Run()
}
