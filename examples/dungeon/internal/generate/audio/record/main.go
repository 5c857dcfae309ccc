// Command record writes the game's music and sounds into the folder that it is given.
package main

import (
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/audio"
	"github.com/sortie/sortie/internal/media/synth"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: record FOLDER")
	}
	for name, samples := range audio.Effects() {
		write("sounds/"+name+".wav", func(w io.Writer) error { return wav.Encode(w, samples, synth.Rate, 1) })
	}
	for name, tune := range audio.Tunes() {
		write("music/"+name+".opus", tune.Record().EncodeOpus)
	}
}

func write(name string, encode func(io.Writer) error) {
	if err := vfs.WriteFile(filepath.Join(os.Args[1], name), encode); err != nil {
		log.Fatalf("%s: %v", name, err)
	}
}
