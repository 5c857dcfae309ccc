// This is a small game to start from: steer the ship, and catch the stars.
package main

import (
	"embed"
	"log"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

// The files are built in, so the executable is the whole game.
//
//go:embed data
var files embed.FS

var config = runtime.Config{
	Title: "Starter",
	Width: width, Height: height,
	WindowWidth: 3 * width, WindowHeight: 3 * height,
	Files: files,
}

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
