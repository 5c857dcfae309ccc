package main

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// mover returns the function that puts every item of a world where it is in a frame.
func mover(w *ecs.World) func(frame int) {
	items := ecs.NewQuery2[geom.Transform, item](w)
	return func(frame int) {
		for _, row := range items.All() {
			at, item := row.Get()
			at.Position = scenes.Position(item.Number, frame)
		}
	}
}

// lit returns an engine with flickering lights, of which a tenth cast soft shadows, and the function that moves and draws them.
func (s stage) lit(scale float32) (*engine.Engine, func(int)) {
	e := engine.New(s.IRuntime, 1)
	light.Install(e)
	e.World.Spawn(light.Ambient{Color: runtime.RGB(0x202030), Bloom: 1})
	for i := range s.count {
		l := light.Point(40*scale, runtime.RGB(uint32(i)*0x9e3779&0x7f7f7f))
		if i%10 == 0 {
			l = light.Point(120*scale, runtime.RGB(0x806040)).WithShadows(2 * scale)
		}
		l.Flicker = 0.2
		e.World.Spawn(geom.At(0, 0), l, item{i})
	}
	move := mover(e.World)
	return e, func(frame int) {
		move(frame)
		e.Draw()
	}
}

// lights has boxes, with two edges for each light. All shrinks as the lights grow in number, so that each reaches as many boxes.
func lights(s stage) func(int) {
	scale := geom.Sqrt(1000 / float32(s.count))
	e, draw := s.lit(scale)
	for i := range s.count / 2 {
		at := geom.AtPoint(scenes.Position(s.count+i, 0)).Rotated(float32(i))
		e.World.Spawn(at, light.Occluder{Shape: collide.Box(12*scale, 8*scale)})
	}
	return draw
}

// dungeon has a tile map with a normal map, whose scattered walls have about 2,000 edges, and 100 sprites that bloom.
func dungeon(s stage) func(int) {
	const width, height = 80, 45
	random := engine.Random{State: 1}
	floor, walls := make([]string, width*height), make([]string, width*height)
	for i := range walls {
		floor[i] = "1"
		walls[i] = "0"
		if random.Float32() < 0.17 {
			walls[i] = "2"
		}
	}
	s.files.Mount(&vfs.Mount{Name: "dungeon", FS: fstest.MapFS{
		"stone.png":   scenes.PNG(scenes.Art(1, 64)),
		"stone_n.png": scenes.PNG(scenes.Art(2, 64)),
		"dungeon.tmx": {Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16">
			<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="stone.png"/></tileset>
			<layer name="floor" width="%[1]d" height="%[2]d"><data encoding="csv">%[3]s</data></layer>
			<layer name="walls" width="%[1]d" height="%[2]d"><data encoding="csv">%[4]s</data></layer>
			</map>`, width, height, strings.Join(floor, ","), strings.Join(walls, ","))},
	}})
	e, draw := s.lit(1)
	tilemap.Install(e)
	sprite.Install(e)
	e.World.Spawn(tilemap.Map{Source: must(assets.Load[assets.TileMap](s.Assets(), "dungeon.tmx")), Terrain: "walls"})
	bunnies := s.bunnies()
	for i := range 100 {
		e.World.Spawn(geom.At(0, 0), sprite.Centered(bunnies[0]), runtime.Glow{Strength: 1}, item{10 * i})
	}
	return draw
}

// views draws moving sprites, sorted by y, on a screen that is split in four and has a minimap of them all.
func views(s stage) func(int) {
	e := engine.New(s.IRuntime, 1)
	cameras := camera.Install(e)
	sprite.Install(e)
	bunnies := s.bunnies()
	for i := range s.count {
		look := sprite.New(bunnies[i%len(bunnies)])
		look.SortByY = true
		bunny := e.World.Spawn(geom.At(0, 0), look, item{i})
		if i < 4 {
			e.World.Spawn(camera.View{Camera: camera.Camera{Target: bunny}, Shared: true})
		}
	}
	e.World.Spawn(camera.Minimap(s.Pane(), geom.R(0.4, 0.4, 0.2, 0.2)))
	move := mover(e.World)
	return func(frame int) {
		move(frame)
		cameras.Tick()
		e.Draw()
	}
}
