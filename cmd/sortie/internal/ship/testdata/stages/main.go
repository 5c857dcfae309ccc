// Stages stands for a game whose stage comes later. It reads that in the frame after the page sets enterStage.
package main

import (
	"embed"
	"io/fs"
	"syscall/js"
	"time"

	"github.com/sortie/sortie/assets/download"
)

//go:embed data
var embedded embed.FS

func main() {
	files := download.Later(embedded, stage)
	frames := 0
	js.Global().Get("sortiePage").Set("frames", js.FuncOf(func(js.Value, []js.Value) any { return frames }))
	println("title of", stage)
	for range time.Tick(16 * time.Millisecond) {
		frames++
		if js.Global().Get("enterStage").Truthy() {
			js.Global().Delete("enterStage")
			text, _ := fs.ReadFile(files, stage)
			print("entered ", string(text))
		}
	}
}
