// Splitscreen gives each player a view of a meadow, and everyone a map of it. The first
// player flies with WASD. A second joins by pressing Enter, and flies with the arrow keys.
package main

import (
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "splitscreen", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	meadow, err := assets.Load[assets.TileMap](rt.Assets(), "meadow.tmx")
	if err != nil {
		return err
	}
	actors, err := assets.Load[assets.Sheet](rt.Assets(), "actors.json")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	steer := engine.Directions{
		Left:  e.Actions.Define("left", engine.Key(input.KeyA), engine.Key(input.KeyArrowLeft).OnRightKeys()),
		Right: e.Actions.Define("right", engine.Key(input.KeyD), engine.Key(input.KeyArrowRight).OnRightKeys()),
		Up:    e.Actions.Define("up", engine.Key(input.KeyW), engine.Key(input.KeyArrowUp).OnRightKeys()),
		Down:  e.Actions.Define("down", engine.Key(input.KeyS), engine.Key(input.KeyArrowDown).OnRightKeys()),
	}
	e.Actions.Seat(0, engine.LeftKeys)
	e.Actions.LetJoin(e.Actions.Define("join", engine.Key(input.KeyEnter).OnRightKeys()), 2)

	level := tilemap.Install(e)
	e.World.Spawn(tilemap.Map{Source: meadow})
	e.World.Spawn(camera.Minimap(level.Area(), geom.R(0.2, 0.85, 0.6, 0.134)))

	starts := [...]geom.Transform{geom.At(100, 110), geom.At(950, 60)}
	heroes := ecs.NewQuery2[geom.Transform, camera.View](e.World)
	e.Add(engine.Tick, "fly", func() {
		for player := range e.Joined().All() {
			view := camera.For(player)
			view.Bounds = level.Area()
			view.Lag = 6
			e.World.Spawn(starts[player], sprite.Centered(0), anim.Player{Sheet: actors, Tag: "run"}, view)
		}
		for _, row := range heroes.All() {
			at, view := row.Get()
			at.Position = level.Area().Clamp(at.Position.Add(e.InputOf(view.Player).Steering(steer).Scale(3)))
		}
	})
	anim.Install(e)
	sprite.Install(e)
	cameras := camera.Install(e)
	cameras.Snap = true

	// A Draw system runs once for each view.
	names := [...]string{"Player 1", "Player 2"}
	e.Add(engine.Draw, "labels", func() {
		if shot := cameras.Current(); shot.Inset {
			for _, row := range heroes.All() {
				at, _ := row.Get()
				rt.FillCircle(at.Position, 20, runtime.RGB(0xe03c50))
			}
		} else if shot.Player >= 0 {
			rt.ResetCamera() // to the pixels of this view
			rt.DrawText(names[shot.Player], geom.V(4, 2), runtime.TextStyle{Size: 12})
		}
	})
	return e.Run()
}
