package ui_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func Example() {
	rt, player, err := headless.New(runtime.Config{Width: 480, Height: 270})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Close()
	menu, volume := ui.New(rt, ui.PixelTheme(0, 8)), float32(0.5)
	for _, key := range []input.Key{input.KeyArrowRight, input.KeyArrowDown, input.KeyEnter} {
		player.TapKey(key)
		rt.PollEvents()
		menu.Begin(geom.R(160, 90, 160, 120))
		menu.Heading("Options")
		menu.Slider("Music", &volume, 0, 1, 0.25)
		if menu.Button("Done") {
			fmt.Println("music at", volume)
		}
		menu.End()
		rt.UpdateWindow()
	}
	// Output: music at 0.75
}
