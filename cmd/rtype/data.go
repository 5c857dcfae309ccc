package main

import (
	"embed"
	"io/fs"

	"github.com/sortie/sortie/assets/download"
	"github.com/sortie/sortie/assets/vfs"
)

//go:embed data
var embedded embed.FS

// usedByMenus keeps in a page's program the sounds and sprites that load before the title.
const usedByMenus = "!data/sounds/menu-* !data/sounds/charge.wav !data/sprites/menu.* !data/sprites/hud.* !data/sprites/ship* " +
	"!data/sprites/pod.* !data/sprites/pickups.* !data/sprites/skimmer.* !data/sprites/weapons.* !data/sprites/blasts.*"

// data returns the game's own files. A web page fetches what the title can do without behind it, in the order of need.
func data() fs.FS {
	all := download.Later(embedded,
		"data/music/title.opus",
		"data/sounds data/sprites "+usedByMenus,
		"data/music/stage1.opus data/music/gameover.opus",
		"data/pictures/cave* data/music/boss.opus data/music/clear.opus",
		"data/pictures/clouds-* data/pictures/day-sky.png data/pictures/fleet.png data/pictures/warship.png data/music/stage2.opus",
		"data/pictures/core.png data/pictures/furnace.png data/pictures/stanchions.png data/pictures/wheelworks.png data/music/stage3.opus",
		"data/music")
	files, _ := fs.Sub(all, "data") // fails only for a name that is not valid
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
