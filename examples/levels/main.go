// Levels walks through an isometric map and a hexagonal one, whose objects are prefabs.
// The arrow keys walk, Space breaks the brown blocks nearby, and a gate leads to the other map.
package main

import (
	"embed"
	"errors"
	"image"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed data
var embedded embed.FS

var files, _ = fs.Sub(embedded, "data")

var config = runtime.Config{Title: "levels", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: files}

// Gem is picked up.
type Gem struct{}

// Gate leads to a map. That is a name, as two maps that lead to each other need not both be loaded.
type Gate struct{ To string }

func main() {
	err := auto.Run(config, func(rt runtime.IRuntime) error {
		e, err := newGame(rt)
		if err != nil {
			return err
		}
		return e.Run()
	})
	if err != nil {
		log.Fatal(err)
	}
}

func newGame(rt runtime.IRuntime) (*engine.Engine, error) {
	registry := components.NewRegistry(rt.Assets())
	picture, err := rt.LoadSprite("fox.png")
	if err := errors.Join(err, scene.Register[Gem](registry, "Gem"), scene.Register[Gate](registry, "Gate")); err != nil {
		return nil, err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x2a1a2e)
	steer := e.Actions.DefineDirections()
	strike := e.Actions.Define("strike", engine.Key(input.KeySpace))

	w := e.World
	w.Spawn(tilemap.Map{Terrain: "Walls", Among: "Walls"})
	level := tilemap.Install(e).Level
	fox := w.Spawn(geom.At(0, 0), sprite.Sprite{Look: sprite.Centered(picture).Look, SortByY: true})
	enter := func(name string) {
		id, err := assets.Load[assets.TileMap](rt.Assets(), name)
		if err != nil {
			e.Stop(err)
			return
		}
		level.Change(id)
		_, start, _ := level.Find("start")
		ecs.Get[geom.Transform](w, fox).Position = start
	}
	enter("ruin.tmx")

	things := ecs.NewQuery1[geom.Transform](w, ecs.With[tilemap.Object]())
	e.Add(engine.Tick, "walk", func() {
		at := ecs.Get[geom.Transform](w, fox)
		at.Position, _ = collide.Slide(level.Terrain(), collide.Circle(4), at.Position, e.Input().Steering(steer))
		if e.Input().Pressed(strike) {
			breakAround(level, at.Position)
		}
		for thing, row := range things.All() {
			if row.Get().Position.Sub(at.Position).Len() > 8 {
				continue
			}
			if gate := ecs.Get[Gate](w, thing); gate != nil {
				enter(gate.To)
				return
			}
			w.Despawn(thing)
		}
	})
	camera.Install(e).Camera.Target = fox
	sprite.Install(e)
	return e, nil
}

// breakAround empties the cracked cells beside a point. The change is in the world, so it would be saved and rolled back.
func breakAround(level *tilemap.Level, at geom.Vec) {
	m := level.Map()
	var room [6]image.Point
	for _, cell := range m.Grid.AppendNeighbors(room[:0], level.CellAt("Walls", at)) {
		if tile, _ := m.Tile(level.At("Walls", cell.X, cell.Y)); tile.Class == "cracked" {
			level.Set("Walls", cell.X, cell.Y, 0)
		}
	}
}
