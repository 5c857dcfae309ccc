package vfs_test

import (
	"fmt"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
)

// A mod overrides one of the game's files.
func Example() {
	game := fstest.MapFS{"art/ship.png": {}, "art/boss.png": {}}
	mod := fstest.MapFS{"ship.png": {}}
	files := vfs.New(
		&vfs.Mount{FS: game, Name: "game"},
		&vfs.Mount{FS: mod, Name: "mod", Prefix: "art", Priority: 1},
	)
	found, _ := files.Scan("**/*.png")
	for _, file := range found {
		fmt.Println(file.Path, "from", file.Mount.Name)
	}
	_, err := files.Open(`Art\shop.png`)
	fmt.Println(err)
	// Output:
	// art/boss.png from game
	// art/ship.png from mod
	// open Art\shop.png: no such file in mod (as art/), game; the nearest name is "art/ship.png"
}
