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

// ownRows are for what plain Ebitengine has nothing like. Each is timed at both of its sizes.
var ownRows = []row{
	{name: "Lights, a tenth with shadows, among twice as many edges", scene: "lights", count: 1000, frames: 60},
	{name: "Such lights on a map with normals and bloom", scene: "dungeon", count: 100, frames: 60},
	{name: "Sprites in five views", scene: "views", count: 2000, frames: 60, quick: true},
	{name: "Sprites among isometric tiles, a tenth as many of which change", scene: "level", count: 2000, frames: 60},
	{name: "Bodies of five shapes, blasted about among tiles", scene: "debris", count: 200, frames: 60, quick: true},
	{name: "Links of chains that motors whirl", scene: "flails", count: 200, frames: 60},
	{name: "Movers that run and jump in a crowd", scene: "runners", count: 200, frames: 60},
	{name: "Animated agents after four heroes, on hexagons that change", scene: "horde", count: 200, frames: 60},
	{name: "Lines of sight, among a quarter as many occluders", scene: "guards", count: 200, frames: 60},
	{name: "State machines with events", scene: "fighters", count: 1000, frames: 60},
	{name: "Emitters of 20 particles, sorted among sprites", scene: "fires", count: 200, frames: 60},
	{name: "Triggers with scripts and captions", scene: "villagers", count: 200, frames: 60},
	{name: "Moving sources of sound", scene: "hums", count: 200, frames: 60},
	{name: "Outlined messages with markup, in English", scene: "english", count: 50, frames: 60},
	{name: "Such messages in Japanese", scene: "japanese", count: 50, frames: 60},
	{name: "Such messages in Arabic", scene: "arabic", count: 50, frames: 60},
	{name: "Themed widgets", scene: "menus", count: 200, frames: 60},
	{name: "The agents, rolled back 8 ticks", scene: "horde-rollback", count: 200, frames: 20},
	{name: "The bodies, rolled back 8 ticks", scene: "debris-rollback", count: 200, frames: 20},
	{name: "The agents, saved and loaded", scene: "horde-save", count: 200, frames: 4},
	{name: "The bodies, saved and loaded", scene: "debris-save", count: 200, frames: 4},
}

// sizes returns the row, and the same with ten times the items.
func (r row) sizes() [2]row {
	large := r
	large.count *= 10
	return [2]row{r, large}
}
