package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

//go:embed data
var data embed.FS

const (
	// settlingTicks are run before the first frame, so that heaps have formed and crowds have met.
	settlingTicks = 240
	// rollbackTicks is how far a rolled-back game goes back in each frame.
	rollbackTicks = 8
	cellSide      = 16
)

// mountData adds the prefabs and other files of the games and the pages.
func (s stage) mountData() {
	s.files.Mount(&vfs.Mount{Name: "data", FS: must(fs.Sub(data, "data"))})
	s.files.Mount(&vfs.Mount{Name: "art", FS: fstest.MapFS{"art.png": scenes.PNG(scenes.Art(3, 64))}})
}

// game is a stage with a world that is simulated.
type game struct {
	stage
	*engine.Engine
	registry *scene.Registry
	spawner  *scene.Spawner
	// look is the sprite of an item that has no prefab.
	look sprite.Sprite
	// random is for setting up, and is not the world's.
	random engine.Random
	// size is that of the map, in pixels.
	size geom.Vec
}

// newGame returns a game that set has set up, and that has settled.
func (s stage) newGame(set func(*game)) *game {
	s.mountData()
	g := &game{stage: s, Engine: engine.New(s.IRuntime, 1), registry: components.NewRegistry(s.Assets()), random: engine.Random{State: 5}}
	g.spawner = scene.NewSpawner(g.World, s.Assets())
	g.look = sprite.Centered(must(s.LoadSprite("walker.json#a")))
	g.size = geom.V(workload.Width, workload.Height)
	check(scene.Register[item](g.registry, "Item"))
	set(g)
	for range settlingTicks {
		g.Step(engine.Input{})
	}
	return g
}

// played returns the scene in which a frame is a tick and its picture.
func played(set func(*game)) func(stage) func(int) {
	return func(s stage) func(int) {
		g := s.newGame(set)
		return func(int) {
			g.Step(engine.Input{})
			g.draw()
		}
	}
}

// rolledBack returns the scene in which every frame finds another player's input to have been mispredicted.
func rolledBack(set func(*game)) func(stage) func(int) {
	return func(s stage) func(int) {
		g := s.newGame(set)
		predicted, actual := &engine.Inputs{Players: 0b11}, &engine.Inputs{Players: 0b11}
		actual.Of[1].Strengths[0] = 1
		rollback := g.StartRollback(rollbackTicks)
		return func(int) {
			for rollback.CanStep() {
				rollback.Step(predicted)
			}
			oldest := rollback.Final() + 1
			rollback.Revise(oldest, actual)
			rollback.Settle(oldest)
			g.draw()
		}
	}
}

// savedAndLoaded returns the scene in which every frame saves the game and loads it again.
func savedAndLoaded(set func(*game)) func(stage) func(int) {
	return func(s stage) func(int) {
		g := s.newGame(set)
		var file bytes.Buffer
		return func(int) {
			file.Reset()
			check(g.registry.WriteGame(g.World, &file, objectio.JSON))
			must(g.registry.ParseGame(g.World, "game.json", file.Bytes()))
			g.WorldReplaced()
			g.Step(engine.Input{})
			g.draw()
		}
	}
}

// draw shows the whole map.
func (g *game) draw() {
	g.SetCamera(runtime.Camera{Center: g.size.Scale(0.5), Zoom: workload.Width / g.size.X})
	g.Draw()
}

// lay spawns a walled map that has so many cells for each item, with a tenth of them scattered rocks.
func (g *game) lay(orientation string, cellsEach int) *tilemap.Level {
	height := int(geom.Sqrt(float32(g.count*cellsEach) * workload.Height / workload.Width))
	width := height * workload.Width / workload.Height
	cells := make([]string, width*height)
	for i := range cells {
		x, y := i%width, i/width
		cells[i] = "0"
		if x == 0 || y == 0 || x == width-1 || y == height-1 || g.random.Float32() < 0.1 {
			cells[i] = "1"
		}
	}
	text := fmt.Appendf(nil, `<map orientation="%s" width="%d" height="%d" tilewidth="%d" tileheight="%[4]d" hexsidelength="8" staggeraxis="y" staggerindex="odd">
		<tileset firstgid="1" tilewidth="%[4]d" tileheight="%[4]d"><image source="art.png"/></tileset>
		<layer name="Walls" width="%[2]d" height="%[3]d"><data encoding="csv">%[5]s</data></layer>
		</map>`, orientation, width, height, cellSide, strings.Join(cells, ","))
	g.files.Mount(&vfs.Mount{Name: "map", FS: fstest.MapFS{"map.tmx": {Data: text}}})
	g.World.Spawn(tilemap.Map{Source: must(assets.Load[assets.TileMap](g.Assets(), "map.tmx")), Terrain: "Walls"})
	level := tilemap.Install(g.Engine).Level
	g.size = level.Area().Size()
	return level
}

// clearing returns the middle of a random cell that is not a wall.
func (g *game) clearing(level *tilemap.Level, random *engine.Random) geom.Vec {
	for {
		const margin = 2 * cellSide
		cell := level.CellAt("Walls", geom.V(random.Range(margin, g.size.X-margin), random.Range(margin, g.size.Y-margin)))
		if level.At("Walls", cell.X, cell.Y) == 0 {
			return level.Center("Walls", cell)
		}
	}
}

// place spawns a prefab as an item.
func (g *game) place(prefab string, number int, at geom.Vec) ecs.Entity {
	e := g.spawner.Spawn(must(assets.Load[scene.Prefab](g.Assets(), prefab)))
	ecs.Get[geom.Transform](g.World, e).Position = at
	ecs.Add(g.World, e, item{number})
	return e
}

// drift moves every item in each tick.
func (g *game) drift() {
	move := mover(g.World)
	g.Add(engine.Tick, "drift", func() { move(int(g.Ticks())) })
}
