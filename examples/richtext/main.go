// Richtext types out a speech with colours, an icon and moving words. Point at its link, and press Space to start again.
package main

import (
	"log"
	"time"

	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "richtext", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

const perGrapheme = 25 * time.Millisecond

func run(rt runtime.IRuntime) error {
	player := "[Ace] Fox" // Whatever a player types stays text.
	speech := "Welcome, [color=gold]" + runtime.EscapeMarkup(player) + "[/color]! The ferry costs " +
		"[size=32]12[/size] [icon=actors.json#coin 0 height=32] and leaves when [wave][color=sea]the tide comes in[/color][/wave]. " +
		"Keep your paws inside: [shake][color=#ff6b5e]something bites[/color][/shake] in the [link=Nobody has found its bottom.]" +
		"[color=gold]Black Sound[/color][/link]."
	names := runtime.MarkupNames{Colors: map[string]runtime.Color{"gold": runtime.RGB(0xffcd3c), "sea": runtime.RGB(0x6fd8ff)}}
	style := runtime.TextStyle{Size: 24, Wrap: 520, LineSpacing: 1.15, Markup: true, Names: &names, Shadow: geom.V(2, 2)}
	title := runtime.TextStyle{Size: 40, Outline: 3, OutlineColor: runtime.RGB(0x7a3b12), Shadow: geom.V(3, 4)}
	background, at := runtime.RGB(0x141a38), geom.V(60, 130)

	var layout runtime.TextLayout
	var elapsed time.Duration
	for rt.IsWindowOpen() {
		rt.PollEvents()
		elapsed += rt.FrameTime()
		if rt.KeyWentDown(input.KeySpace) {
			elapsed = 0
		}

		rt.ClearWindow(&background)
		rt.DrawText("The ferryman", geom.V(40, 24), title)
		rt.LayOutText(&layout, speech, style)
		rt.FillRectangle(geom.R(at.X, at.Y, style.Wrap, layout.Size().Y).Grow(20), runtime.RGB(0x2c3868))
		rt.DrawLayout(&layout, at, int(elapsed/perGrapheme))
		note := layout.LinkAt(rt.MousePosition().Sub(at))
		rt.DrawText(note, geom.V(320, 290), runtime.TextStyle{Size: 20, Align: runtime.AlignCenter})
		rt.UpdateWindow()
	}
	return nil
}
