// This is a small game to start from: air hockey for two, online.
package main

import (
	"log"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "Starter", Width: width, Height: height, WindowWidth: 2 * width, WindowHeight: 2 * height}

func main() {
	err := auto.Run(config, func(rt runtime.IRuntime) error {
		e, err := newGame(rt)
		if err != nil {
			return err
		}
		online := installMenu(e)
		defer online.Close()
		return e.Run()
	})
	if err != nil {
		log.Fatal(err)
	}
}
