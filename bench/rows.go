package main

import "fmt"

// row is a line of a table of frames.
type row struct {
	name string
	// scene is "" for the sprite benchmark.
	scene         string
	count, frames int
	// drawn has the pixels filled. Otherwise only the work up to the graphics driver is timed.
	drawn bool
	// quick includes the row in the quick form.
	quick bool
}

// packages returns the plain Ebitengine program that draws the row, and Sortie's.
func (r row) packages() (plain, sortie string) {
	if r.scene == "" {
		return "./examples/bunnymark/plain", "./examples/bunnymark"
	}
	// The patterns also match in a checkout that has bench under internal.
	return "./...bench/plain", "./...bench/draw"
}

// arguments returns the command line that makes either program draw so many frames of the row.
func (r row) arguments(frames int) []string {
	return []string{"-json", "-n", fmt.Sprint(r.count), "-frames", fmt.Sprint(frames), r.scene}
}

var rows = []row{
	{name: "1,000 turning sprites", count: 1000, frames: 100},
	{name: "50,000 turning sprites", count: 50000, frames: 20, quick: true},
	{name: "500,000 turning sprites", count: 500000, frames: 5},
	{name: "5,000 turning sprites, really drawn", count: 5000, frames: 30, drawn: true, quick: true},
	{name: "Nothing", scene: "empty", frames: 200, quick: true},
	{name: "2,000 `DrawSprite` calls", scene: "calls", count: 2000, frames: 60},
	{name: "20,000 `DrawSprite` calls", scene: "calls", count: 20000, frames: 20, quick: true},
	{name: "2,000 sprites on 100 layers", scene: "layers", count: 2000, frames: 60},
	{name: "20,000 sprites on 100 layers", scene: "layers", count: 20000, frames: 20},
	{name: "2,000 sprites sorted by y", scene: "y-sort", count: 2000, frames: 60},
	{name: "20,000 sprites sorted by y", scene: "y-sort", count: 20000, frames: 20, quick: true},
	{name: "2,000 sprites in hierarchies", scene: "hierarchy", count: 2000, frames: 60},
	{name: "20,000 sprites in hierarchies", scene: "hierarchy", count: 20000, frames: 20},
	{name: "1,000 parts of four large textures", scene: "sheets", count: 1000, frames: 60},
	{name: "10,000 parts of four large textures", scene: "sheets", count: 10000, frames: 20, quick: true},
	{name: "A map with 3,700 tiles in view", scene: "map", count: 1, frames: 60},
	{name: "A map with 37,000 tiles in view", scene: "map", count: 10, frames: 20, quick: true},
	{name: "50 lines of text", scene: "text", count: 50, frames: 60},
	{name: "500 lines of text", scene: "text", count: 500, frames: 20, quick: true},
	{name: "50 counters that change", scene: "counters", count: 50, frames: 60},
	{name: "500 counters that change", scene: "counters", count: 500, frames: 20},
	{name: "400 shapes", scene: "shapes", count: 400, frames: 60},
	{name: "4,000 shapes", scene: "shapes", count: 4000, frames: 20, quick: true},
	{name: "500 blend switches", scene: "blends", count: 500, frames: 60},
	{name: "5,000 blend switches", scene: "blends", count: 5000, frames: 20},
	{name: "500 shader switches", scene: "shaders", count: 500, frames: 60},
	{name: "5,000 shader switches", scene: "shaders", count: 5000, frames: 20, quick: true},
	{name: "40 target switches", scene: "targets", count: 40, frames: 100},
	{name: "400 target switches", scene: "targets", count: 400, frames: 60, quick: true},
	{name: "Loading 50 PNG sprites", scene: "loading", count: 50, frames: 20},
	{name: "Loading 500 PNG sprites", scene: "loading", count: 500, frames: 8},
}

// ownRows are for what plain Ebitengine has nothing like.
var ownRows = []row{
	{name: "1,000 lights, 100 with shadows, among 2,000 edges", scene: "lights", count: 1000, frames: 100},
	{name: "10,000 lights, 1,000 with shadows, among 20,000 edges", scene: "lights", count: 10000, frames: 20},
	{name: "1,000 lights, 100 with shadows, on a map with normals and bloom", scene: "dungeon", count: 1000, frames: 60, quick: true},
	{name: "2,000 sprites in five views", scene: "views", count: 2000, frames: 60},
	{name: "20,000 sprites in five views", scene: "views", count: 20000, frames: 20, quick: true},
	{name: "2,000 sprites among isometric tiles, of which 200 change", scene: "level", count: 2000, frames: 60},
	{name: "20,000 sprites among isometric tiles, of which 2,000 change", scene: "level", count: 20000, frames: 20},
}
