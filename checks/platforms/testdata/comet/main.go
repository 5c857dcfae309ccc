// Comet is a game as the manual shows one, with no icon. Its argument says how it ends.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

const version = "1.2.3-beta"

func main() {
	flag.Parse()
	switch flag.Arg(0) {
	case "print":
		data, err := vfs.ProgramDir("data")
		if err != nil {
			log.Fatal(err)
		}
		note, _ := fs.ReadFile(vfs.New(data), "note.txt")
		fmt.Printf("%s", note)
		log.Print("a warning")
		return
	case "flood":
		for range 20000 {
			log.Print(strings.Repeat("x", 100))
		}
		log.Fatal("drowned")
	}
	if err := auto.Run(runtime.Config{Title: "Comet & Co", Width: 320, Height: 180}, play); err != nil {
		log.Fatal(err)
	}
}

func play(rt runtime.IRuntime) error {
	switch flag.Arg(0) {
	case "error":
		return errors.New(`cannot read C:\new\<b>é</b> & "$(true)" 100%s`)
	case "panic":
		go func() { panic("lost in space") }()
	}
	fmt.Println("playing")
	for rt.IsWindowOpen() {
		rt.PollEvents()
		rt.UpdateWindow()
	}
	fmt.Println("closed")
	return nil
}
