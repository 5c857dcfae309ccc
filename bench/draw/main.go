// Draw times the frames of one scene on Sortie.
package main

import (
	"log"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

// stage is what a scene is made from: the runtime, its files, and the number of items.
type stage struct {
	runtime.IRuntime
	files *vfs.Stack
	count int
}

// A scene prepares itself, and returns the function that draws a frame.
var all = map[string]func(stage) func(frame int){
	"empty": func(stage) func(int) { return func(int) {} },
	"calls": calls, "sheets": sheets, "text": text, "counters": counters, "shapes": shapes,
	"blends": blends, "shaders": shaders, "targets": targets, "loading": loading,
	"layers": layers, "y-sort": ySort, "hierarchy": families, "map": tileMap,
	"lights": lights, "dungeon": dungeon, "views": views, "level": level,
	"english": messages("en"), "japanese": messages("ja"), "arabic": messages("ar"), "menus": menus,
}

// Each game gives three scenes: one by its name, and those that add "-rollback" and "-save" to that.
var games = map[string]func(*game){
	"debris": debris, "flails": flails, "runners": runners, "horde": horde, "guards": guards,
	"fighters": fighters, "fires": fires, "villagers": villagers, "hums": hums,
}

func init() {
	for name, set := range games {
		all[name] = played(set)
		all[name+"-rollback"] = rolledBack(set)
		all[name+"-save"] = savedAndLoaded(set)
	}
}

func newConfig() (runtime.Config, *vfs.Stack) {
	files := vfs.New(&vfs.Mount{Name: "shaders", FS: scenes.Shaders})
	return runtime.Config{Width: workload.Width, Height: workload.Height, NoVSync: true, Files: files}, files
}

func main() {
	run := workload.Parse()
	scene := all[scenes.Name()]
	if scene == nil {
		log.Fatalf("there is no scene %q", scenes.Name())
	}
	config, files := newConfig()
	err := auto.Run(config, func(rt runtime.IRuntime) error {
		draw := scene(stage{rt, files, run.Sprites})
		for frame := 0; run.Lap(); frame++ {
			rt.PollEvents()
			rt.ClearWindow(workload.Background)
			draw(frame)
			rt.UpdateWindow()
		}
		return run.Report(auto.Backend)
	})
	check(err)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
