package headless_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func ExampleNew() {
	rt, player, err := headless.New(runtime.Config{Width: 16, Height: 16})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Close()

	player.TapKey(input.KeySpace)
	rt.PollEvents()
	if rt.KeyWentDown(input.KeySpace) {
		rt.FillRectangle(geom.R(0, 0, 8, 8), runtime.RGB(0x00ff00))
	}
	fmt.Println(rt.Screenshot().At(4, 4))
	// Output: {0 255 0 255}
}
