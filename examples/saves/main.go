// Saves keeps a whole world in the player's folder, or in a browser's storage.
// The arrow keys lay a trail of coins, and Escape opens a pause menu that saves and loads.
package main

import (
	"errors"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "saves", Width: 640, Height: 360, Files: data.Files}

const slot = "slot.save.json"

// Player is in the world, because loading gives every entity a new handle.
type Player struct{ Fox ecs.Entity }

func main() {
	saves, err := vfs.UserDir("sortie-example")
	if err == nil {
		err = auto.Run(config, func(rt runtime.IRuntime) error { return run(rt, saves) })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime, saves vfs.WriteFS) error {
	registry := components.NewRegistry(rt.Assets())
	fox, foxErr := rt.LoadSprite("actors.json#idle 0")
	coin, coinErr := rt.LoadSprite("actors.json#coin 0")
	if err := errors.Join(foxErr, coinErr, scene.Register[Player](registry, "Player")); err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x35507a)
	steer := e.Actions.DefineDirections()
	escape := e.Actions.Define("pause", engine.Key(input.KeyEscape), engine.Button(input.PadStart))
	look := sprite.Centered(fox)
	look.Layer = 1
	player := ecs.SetResource(e.World, Player{e.World.Spawn(geom.At(60, 80).Scaled(3), look)})
	e.Add(engine.Tick, "walk", func() {
		at := &ecs.Get[geom.Transform](e.World, player.Fox).Position
		motion := e.Input().Steering(steer).Scale(4)
		*at = at.Add(motion)
		if motion != (geom.Vec{}) && e.Ticks()%10 == 0 {
			e.World.Spawn(geom.AtPoint(*at).Scaled(2), sprite.Centered(coin))
		}
	})
	sprite.Install(e)

	scenes := stack.Install(e)
	menu := ui.New(rt, ui.DefaultTheme(1.6))
	status := ""
	report := func(done string, err error) {
		status = done
		if errors.Is(err, fs.ErrNotExist) {
			status = "Nothing is saved yet"
		} else if err != nil {
			status = err.Error()
		}
	}
	pause := &stack.Scene{
		Enter: func() {
			e.Paused = true
			status = ""
			menu.Reset()
		},
		Leave: func() { e.Paused = false },
		Draw: func() {
			panel := geom.Around(geom.V(320, 150), geom.V(220, 205))
			menu.Begin(panel)
			menu.BeginPanel(panel)
			menu.Heading("Paused")
			if menu.Button("Resume") || menu.Pressed(ui.Back) {
				scenes.Pop(stack.Cut())
			}
			if menu.Button("Save") {
				report("Saved", registry.SaveGame(e.World, saves, slot))
			}
			if menu.Button("Load") {
				_, err := registry.LoadGame(e.World, saves, slot)
				report("Loaded", err)
			}
			menu.Note(status)
			menu.EndPanel()
			menu.End()
		},
	}
	scenes.Push(&stack.Scene{Update: func() {
		if e.FrameInput().Pressed(escape) {
			scenes.Push(pause, stack.Cut())
		}
	}}, stack.Cut())
	return e.Run()
}
