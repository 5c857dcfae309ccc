// Sprites draws one picture in several ways: flipped, tinted, faded, turned,
// stretched, cut and blended.
package main

import (
	"log"

	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "sprites", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	fox, err := rt.LoadSprite("actors.json#idle 0")
	if err != nil {
		return err
	}
	background := runtime.RGB(0x35507a)
	angle := float32(0)
	for rt.IsWindowOpen() {
		rt.PollEvents()
		angle += float32(rt.FrameTime().Seconds())
		rt.ClearWindow(&background)

		// place writes a caption in a cell of a grid, and returns where to draw above it.
		place := func(cell int, caption string) geom.Transform {
			x, y := float32(95+150*(cell%4)), float32(80+165*(cell/4))
			rt.DrawText(caption, geom.V(x, y+55), runtime.TextStyle{Align: runtime.AlignCenter})
			return geom.At(x, y).Scaled(4)
		}
		plain := runtime.Look{Sprite: fox, Centered: true}
		flipped, tinted, faded, cut := plain, plain, plain, plain
		flipped.FlipX = true
		tinted.Tint = runtime.RGB(0x80ffb0).Tint()
		faded.Tint = runtime.Opacity(0.4)
		cut.Source = runtime.Region{X: 6, Width: 18, Height: 13}

		rt.DrawSpriteAs(plain, place(0, "Plain"))
		rt.DrawSpriteAs(flipped, place(1, "FlipX"))
		rt.DrawSpriteAs(tinted, place(2, "Tint"))
		rt.DrawSpriteAs(faded, place(3, "Opacity"))
		rt.DrawSpriteAs(cut, place(4, "Source"))
		rt.DrawSpriteAs(plain, place(5, "Rotation").Rotated(angle))
		stretched := place(6, "Scale")
		stretched.Scale = geom.V(6, 2)
		rt.DrawSpriteAs(plain, stretched)
		glowing := place(7, "BlendAdd")
		rt.SetBlend(runtime.BlendAdd)
		rt.DrawSpriteAs(plain, glowing)
		rt.SetBlend(runtime.BlendAlpha)
		rt.UpdateWindow()
	}
	return nil
}
