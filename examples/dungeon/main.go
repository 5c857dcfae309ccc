// Dungeon is Last Lantern, an action RPG for one to four players, on one screen or online.
package main

import (
	"embed"
	"flag"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets/download"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

//go:embed data
var embedded embed.FS

// A web page fetches all music but the village's behind the title. Sub fails only for a malformed name.
var files, _ = fs.Sub(download.Later(embedded, "data/music/crypt.opus", "data/music !data/music/village.opus"), "data")

var config = runtime.Config{Title: "Last Lantern", Width: 480, Height: 270, WindowWidth: 960, WindowHeight: 540, Files: files}

var firstRoom = flag.String("room", "village", "start in this room: village, hall, cellar, gallery, nest or throne")

func main() {
	flag.Parse()
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	saves, err := vfs.UserDir("last-lantern")
	if err != nil {
		return err
	}
	g, err := newGame(rt)
	if err != nil {
		return err
	}
	m, err := newMenus(g, saves)
	if err != nil {
		return err
	}
	defer m.online.Close()
	return g.Run()
}
