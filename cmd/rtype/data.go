package main

import (
	"embed"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
)

//go:embed data
var embedded embed.FS

// data returns the game's own files.
func data() fs.FS {
	files, _ := fs.Sub(embedded, "data") // fails only for a name that is not valid
	return vfs.New(&vfs.Mount{FS: files, Name: "built-in", Renamed: renamedMusic()})
}

// renamedMusic keeps the mods working that were made when the music was FLAC.
func renamedMusic() map[string]string {
	renamed := map[string]string{}
	for _, tune := range [...]string{"title", "stage1", "stage2", "stage3", "stage4", "boss", "clear", "gameover", "ending"} {
		renamed["music/"+tune+".flac"] = "music/" + tune + ".opus"
	}
	return renamed
}
