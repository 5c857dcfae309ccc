package main

import (
	"fmt"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// item is the component that numbers the entities that a scene moves.
type item struct{ Number int }

// entities spawns the items, has arrange change each, and returns the function that moves them, ticks and draws.
func (s stage) entities(w *ecs.World, arrange func(i int, e ecs.Entity, look *sprite.Sprite), tick func()) func(int) {
	bunnies := s.bunnies()
	spawner := ecs.NewMap3[geom.Transform, sprite.Sprite, item](w)
	looks := ecs.NewMap1[sprite.Sprite](w)
	for i := range s.count {
		e := spawner.Spawn(geom.At(0, 0), sprite.New(bunnies[i%len(bunnies)]), item{i})
		arrange(i, e, looks.Get(e))
	}
	movers := ecs.NewQuery2[geom.Transform, item](w)
	sprites := sprite.NewSystem(w, s.IRuntime)
	return func(frame int) {
		for _, row := range movers.All() {
			at, item := row.Get()
			at.Position = scenes.Position(item.Number, frame)
			at.Rotation = float32(frame) / 50
		}
		tick()
		sprites.Draw(1)
	}
}

func layers(s stage) func(int) {
	return s.entities(ecs.NewWorld(), func(i int, _ ecs.Entity, look *sprite.Sprite) { look.Layer = int16(i % scenes.Layers) }, func() {})
}

func ySort(s stage) func(int) {
	return s.entities(ecs.NewWorld(), func(_ int, _ ecs.Entity, look *sprite.Sprite) { look.SortByY = true }, func() {})
}

func families(s stage) func(int) {
	w := ecs.NewWorld()
	locals := ecs.NewMap1[hierarchy.Local](w)
	items := ecs.NewMap1[item](w)
	childOf := ecs.NewRelation[ecs.ChildOf](w)
	var spawned []ecs.Entity
	return s.entities(w, func(i int, e ecs.Entity, _ *sprite.Sprite) {
		spawned = append(spawned, e)
		if parent, offset, ok := scenes.Parent(i); ok {
			items.Remove(e)
			locals.Add(e, hierarchy.At(offset.X, offset.Y))
			childOf.Set(e, spawned[parent])
		}
	}, hierarchy.NewSystem(w).Tick)
}

// tileMap draws a map that has as many layers as the stage has items.
func tileMap(s stage) func(int) {
	text := fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="%d" tileheight="%[2]d">
<tileset firstgid="1" tilewidth="%[2]d" tileheight="%[2]d" tilecount="64" columns="8"><image source="tiles.png" width="%d" height="%[3]d"/></tileset>`,
		scenes.MapSide, scenes.TileSide, 8*scenes.TileSide)
	for layer := range s.count {
		text = fmt.Appendf(text, `<layer width="%d" height="%[1]d"><data encoding="csv">`, scenes.MapSide)
		for i := range scenes.MapSide * scenes.MapSide {
			text = fmt.Append(text, 1+scenes.Tile(layer, i%scenes.MapSide, i/scenes.MapSide), ",")
		}
		text = append(text[:len(text)-1], "</data></layer>"...)
	}
	s.files.Mount(&vfs.Mount{Name: "map", FS: fstest.MapFS{"map.tmx": {Data: append(text, "</map>"...)}, "tiles.png": scenes.PNG(scenes.Art(0, 8*scenes.TileSide))}})
	level := tilemap.NewRenderer(s.Assets(), must(assets.Load[assets.TileMap](s.Assets(), "map.tmx")))
	return func(frame int) {
		s.SetCamera(runtime.Camera{Center: scenes.Scroll(frame).Add(geom.V(workload.Width/2, workload.Height/2))})
		level.Draw(s.IRuntime, 0)
	}
}
