// Languages shows one screen in English, Japanese, Arabic and a made-up language. Space changes it, and Up adds a coin.
package main

import (
	"embed"
	"log"

	"github.com/hajimehoshi/bitmapfont/v4"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed text
var files embed.FS

var config = runtime.Config{Title: "languages", Width: 640, Height: 360, Files: files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	words, err := locale.Load(rt, "text")
	if err != nil {
		return err
	}
	// One font has all three scripts. The other languages fall back on the source's.
	font, err := assets.Store(rt.Assets(), "pixels", assets.FontFromFace(bitmapfont.Face, 12), assets.Reuse)
	if err != nil {
		return err
	}
	if err := words.SetFont("en", font); err != nil {
		return err
	}
	choices := append([]locale.Language{{Tag: locale.Pseudo, Name: "Pseudo"}}, words.Languages()...)
	background, gold := runtime.RGB(0x141a38), runtime.RGB(0xffcd3c)
	coins, next := 1, 0
	for rt.IsWindowOpen() {
		rt.PollEvents()
		if rt.KeyWentDown(input.KeyArrowUp) {
			coins++
		}
		if rt.KeyWentDown(input.KeySpace) {
			if err := words.Set(choices[next].Tag); err != nil {
				return err
			}
		}

		rt.ClearWindow(&background)
		for i, choice := range choices {
			style := runtime.TextStyle{Font: words.FontOf(choice.Tag), Size: 24, Align: runtime.AlignCenter}
			if choice.Tag == words.Language().Tag {
				style.Tint = gold.Tint()
				next = (i + 1) % len(choices)
			}
			rt.DrawText(choice.Name, geom.V(float32(110+140*i), 30), style)
		}
		rt.FillRectangle(geom.R(40, 90, 560, 230), runtime.RGB(0x2c3868))
		style := words.Style(runtime.TextStyle{Size: 24, Wrap: 520, Align: runtime.AlignStart, Markup: true, Shadow: geom.V(2, 2)})
		rt.DrawText(words.Markup("greeting", locale.String("Name", "Robin")), geom.V(60, 110), style)
		rt.DrawText(words.Markup("coins", locale.Count(coins)), geom.V(60, 270), style)
		rt.UpdateWindow()
	}
	return nil
}
