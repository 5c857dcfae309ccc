// Command record writes the game's music into the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/generate/music"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: record FOLDER")
	}
	for name, tune := range music.Tunes() {
		if err := vfs.WriteFile(filepath.Join(os.Args[1], name+".opus"), tune.Record().EncodeOpus); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}
