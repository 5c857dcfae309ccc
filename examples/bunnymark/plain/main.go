// Plain is the sprite benchmark as an ordinary Ebitengine program, with one
// DrawImage for each sprite. It is the yardstick for bunnymark.
package main

import (
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
)

type bunny struct {
	at     geom.Transform
	motion workload.Motion
}

type game struct {
	run     *workload.Run
	images  [workload.Images]*ebiten.Image
	bunnies []bunny
}

func (g *game) Update() error {
	if !g.run.Lap() {
		return ebiten.Termination
	}
	for i := range g.bunnies {
		g.bunnies[i].motion.Step(&g.bunnies[i].at)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(workload.Background)
	var options ebiten.DrawImageOptions
	for i := range g.bunnies {
		at := &g.bunnies[i].at
		options.GeoM.Reset()
		options.GeoM.Translate(-workload.Side/2, -workload.Side/2)
		options.GeoM.Rotate(float64(at.Rotation))
		options.GeoM.Translate(float64(at.Position.X), float64(at.Position.Y))
		screen.DrawImage(g.images[i%len(g.images)], &options)
	}
}

func (g *game) Layout(int, int) (int, int) { return workload.Width, workload.Height }

func main() {
	g := &game{run: workload.Parse()}
	for i := range g.images {
		g.images[i] = ebiten.NewImageFromImage(workload.Image(i))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range g.run.Sprites {
		at, motion := workload.Start(random)
		g.bunnies = append(g.bunnies, bunny{at, motion})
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
