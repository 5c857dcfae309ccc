// Plain is the drawing benchmark as an ordinary Ebitengine program, with DrawImage, text/v2 and vector.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
)

// painter draws a frame.
type painter func(screen *ebiten.Image, frame int)

// A scene prepares itself for a number of items.
var all = map[string]func(count int) painter{
	"empty": func(int) painter { return func(*ebiten.Image, int) {} },
	"calls": calls, "sheets": sheets, "text": lines, "counters": counters, "shapes": shapes,
	"blends": blends, "shaders": shaders, "targets": targets, "loading": loading,
	"layers": layers, "y-sort": ySort, "hierarchy": families, "map": tileMap,
}

type game struct {
	run   *workload.Run
	frame int
	paint painter
}

func (g *game) Update() error {
	g.frame++
	if !g.run.Lap() {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(workload.Background)
	g.paint(screen, g.frame)
}

func (g *game) Layout(int, int) (int, int) { return workload.Width, workload.Height }

func main() {
	run := workload.Parse()
	scene := all[scenes.Name()]
	if scene == nil {
		log.Fatalf("there is no scene %q", scenes.Name())
	}
	ebiten.SetWindowSize(workload.Width, workload.Height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	check(ebiten.RunGame(&game{run: run, frame: -1, paint: scene(run.Sprites)}))
	check(run.Report("plain"))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
