// This is a small game to start from: hold a torch-lit room against a horde.
package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

// The files are built in, so the executable is the whole game.
//
//go:embed data
var embedded embed.FS

// Names start inside that folder: "maps/room.tmj". Sub fails only for a malformed name.
var files, _ = fs.Sub(embedded, "data")

var config = runtime.Config{
	Title: "Starter",
	Width: width, Height: height,
	WindowWidth: 2 * width, WindowHeight: 2 * height,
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
