// Plain is the drawing benchmark as an ordinary Ebitengine program, with text/v2 and vector.
package main

import (
	"bytes"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/internal/bench/scenes"
)

type game struct {
	run     *workload.Run
	frame   int
	face    text.Face
	targets [scenes.Targets]*ebiten.Image
	counter []byte
}

func (g *game) Update() error {
	if g.frame++; !g.run.Lap() {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(workload.Background)
	var options text.DrawOptions
	scene := scenes.Name()
	for i := range g.run.Sprites {
		at := scenes.Position(i, g.frame)
		options.GeoM.Reset()
		options.GeoM.Translate(float64(at.X), float64(at.Y))
		switch scene {
		case "text":
			text.Draw(screen, scenes.Line, g.face, &options)
		case "counters":
			g.counter = scenes.Counter(g.counter[:0], i, g.frame)
			text.Draw(screen, string(g.counter), g.face, &options)
		case "shapes":
			vector.FillRect(screen, at.X, at.Y, 20, 12, color.White, false)
			vector.StrokeRect(screen, at.X+1, at.Y+1, 28, 18, 2, color.White, false)
			vector.StrokeLine(screen, at.X, at.Y, at.X+25, at.Y+9, 2, color.White, false)
			vector.FillCircle(screen, at.X, at.Y, 8, color.White, false)
		case "targets":
			vector.FillRect(g.targets[i%len(g.targets)], 4, 4, 20, 12, color.White, false)
			screen.DrawImage(g.targets[i%len(g.targets)], &options.DrawImageOptions)
		}
	}
}

func (g *game) Layout(int, int) (int, int) { return workload.Width, workload.Height }

func main() {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		log.Fatal(err)
	}
	g := &game{run: workload.Parse(), face: &text.GoTextFace{Source: font, Size: scenes.TextSize}}
	for i := range g.targets {
		g.targets[i] = ebiten.NewImage(scenes.TargetSide, scenes.TargetSide)
	}
	ebiten.SetWindowSize(workload.Width, workload.Height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
	if err := g.run.Report("plain"); err != nil {
		log.Fatal(err)
	}
}
