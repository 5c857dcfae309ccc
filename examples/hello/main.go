// Hello draws a ship where the mouse is. Run it in its own folder.
package main

import (
	"log"
	"os"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func main() {
	err := auto.Run(runtime.Config{Title: "hello", Files: os.DirFS("data")}, func(rt runtime.IRuntime) error {
		ship, err := rt.LoadSprite("ship.png")
		if err != nil {
			return err
		}
		for rt.IsWindowOpen() {
			rt.PollEvents()
			rt.ClearWindow(runtime.Color{B: 48, A: 255})
			rt.DrawSprite(ship, rt.MousePosition())
			rt.UpdateWindow()
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
