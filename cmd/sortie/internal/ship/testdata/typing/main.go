// Typing is a game for tests in a browser. It logs its language, and what its one field holds.
package main

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/hajimehoshi/bitmapfont/v4"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func main() {
	files := fstest.MapFS{
		"en.lang.json": {Data: []byte(`{"messages": {"name": "Name"}}`)},
		"ja.lang.json": {Data: []byte(`{"messages": {"name": "名前"}}`)},
	}
	if err := auto.Run(runtime.Config{Width: 160, Height: 90, Files: files}, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	words, err := locale.Load(rt, ".")
	if err != nil {
		return err
	}
	font, err := assets.Store(rt.Assets(), "pixels", assets.FontFromFace(bitmapfont.Face, 12), assets.Reuse)
	if err != nil {
		return err
	}
	u := ui.New(rt, ui.PixelTheme(font, 12))
	var text, last string
	for rt.IsWindowOpen() {
		rt.PollEvents()
		rt.ClearWindow(runtime.RGB(0x203050))
		u.Begin(geom.R(0, 0, 160, 90))
		u.TextField("", &text, words.Text("name"))
		u.End()
		state := fmt.Sprintf("%s: %q, composing %q, open %v", words.Text("name"), text, rt.Composition().Text, u.Typing())
		if state != last {
			fmt.Println(state)
		}
		last = state
		rt.UpdateWindow()
	}
	return nil
}
