// Emitters shows effects that are written in files. Edit the prefabs in data while it runs. Click for a firework.
package main

import (
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "emitters", Width: 640, Height: 360, HotReload: true}

func main() {
	files, err := vfs.ProgramDir("data")
	if err != nil {
		log.Fatal(err)
	}
	config.Files = files
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	manager := rt.Assets()
	e := engine.New(rt, 1)
	if _, err := components.NewRegistry(manager).Load(e.World, manager.Files(), "night.scene.json"); err != nil {
		return err
	}
	firework, err := assets.Load[scene.Prefab](manager, "firework.prefab.json")
	if err != nil {
		return err
	}
	e.Background = runtime.RGB(0x080a1c)
	e.Actions.UsePointer = true
	fire := e.Actions.Define("fire", engine.Mouse(input.MouseLeft))
	rt.SetFilter(runtime.FilterLinear)

	spawner := scene.NewSpawner(e.World, manager)
	e.Add(engine.Frame, "prefabs", spawner.Refresh)
	e.Add(engine.Tick, "fireworks", func() {
		if in := e.Input(); in.Pressed(fire) {
			ecs.Get[geom.Transform](e.World, spawner.Spawn(firework)).Position = in.Pointer
		}
	})
	tween.Install(e)
	hierarchy.Install(e)
	particle.Install(e)
	return e.Run()
}
