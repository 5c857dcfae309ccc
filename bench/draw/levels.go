package main

import (
	"fmt"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

// level draws moving sprites among the tiles of an isometric map, and sets a cell in each frame for every ten sprites.
func level(s stage) func(int) {
	const side = 200
	text := fmt.Appendf(nil, `<map orientation="isometric" width="%d" height="%[1]d" tilewidth="32" tileheight="16">
<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="blocks.png"/></tileset>
<layer name="Walls" width="%[1]d" height="%[1]d"><data encoding="csv">`, side)
	for i := range side * side {
		text = fmt.Append(text, 1+i%7, ",")
	}
	text = append(text, "</data></layer></map>"...)
	s.files.Mount(&vfs.Mount{Name: "level", FS: fstest.MapFS{"level.tmx": {Data: text}, "blocks.png": scenes.PNG(scenes.Art(0, 128))}})

	e := engine.New(s.IRuntime, 1)
	maps := tilemap.Install(e)
	sprite.Install(e)
	source := must(assets.Load[assets.TileMap](s.Assets(), "level.tmx"))
	e.World.Spawn(tilemap.Map{Source: source, Among: "Walls"}, geom.At(-side*14, -side*6))
	bunnies := s.bunnies()
	for i := range s.count {
		look := sprite.New(bunnies[i%len(bunnies)])
		look.SortByY = true
		e.World.Spawn(geom.At(0, 0), look, item{i})
	}
	move := mover(e.World)
	return func(frame int) {
		move(frame)
		for i := range s.count / 10 {
			cell := maps.CellAt("Walls", scenes.Position(i, 0))
			maps.Set("Walls", cell.X, cell.Y, tiled.GID(1+frame%9))
		}
		e.Draw()
	}
}
