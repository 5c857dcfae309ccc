// Host-ebiten is an ordinary Ebitengine game that shows a Sortie game in a panel.
// Sortie's square follows the mouse, and turns green while Space is held.
package main

import (
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	sortie "github.com/sortie/sortie/runtime/ebiten"
	"github.com/sortie/sortie/runtime/input"
)

type game struct {
	host   *sortie.Host
	engine *engine.Engine
}

func (g *game) start() (err error) {
	if g.host, err = sortie.NewHost(runtime.Config{Width: 160, Height: 120}, nil); err != nil {
		return err
	}
	rt := g.host
	g.engine = engine.New(rt, 1)
	g.engine.TicksPerFrame = 1 // Ebitengine already calls Update 60 times a second.
	g.engine.Add(engine.Draw, "square", func() {
		rt.ClearWindow(color.Black)
		fill := runtime.RGB(0xff0000)
		if rt.IsKeyHeld(input.KeySpace) {
			fill = runtime.RGB(0x00ff00)
		}
		rt.FillRectangle(geom.Around(rt.MousePosition(), geom.V(10, 10)), fill)
		rt.DrawText("Sortie", geom.V(4, 2), runtime.TextStyle{})
	})
	return nil
}

func (g *game) Update() error {
	if g.host == nil {
		if err := g.start(); err != nil {
			return err
		}
	}
	g.host.Update()
	g.engine.Frame()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0, 0, 255, 255})
	ebitenutil.DebugPrint(screen, "Ebitengine")
	g.host.Draw(screen.SubImage(image.Rect(40, 30, 360, 270)).(*ebiten.Image))
}

func (g *game) Layout(int, int) (int, int) { return 400, 300 }

func main() {
	ebiten.SetWindowTitle("Sortie in a host")
	ebiten.SetWindowSize(400, 300)
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
