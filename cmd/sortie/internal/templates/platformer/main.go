// This is a small game to start from: run, jump, collect the coins, and reach the flag.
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

// Names start inside that folder: "meadow.tmx". Sub fails only for a malformed name.
var files, _ = fs.Sub(embedded, "data")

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
