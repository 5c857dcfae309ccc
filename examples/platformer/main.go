// Platformer is a whole small game on a Tiled map. Run with the arrow keys or a
// gamepad, jump with Space, land on the beetles, and reach the flag.
package main

import (
	"log"

	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "Meadow", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: data.Game}

func main() {
	err := auto.Run(config, func(rt runtime.IRuntime) error {
		g, err := newGame(rt)
		if err != nil {
			return err
		}
		return g.Run()
	})
	if err != nil {
		log.Fatal(err)
	}
}
