package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/internal/media/generated"
)

// borrowed are the files of the dungeon that the template "topdown" of "sortie new" has too.
var borrowed = []string{
	"sprites/hero1.json", "sprites/hero1.png", "sprites/mite.json", "sprites/mite.png", "sprites/slash.json", "sprites/slash.png",
	"sprites/torch.json", "sprites/torch.png", "sprites/crate.json", "sprites/crate.png",
	"sounds/hurt.wav", "sounds/squish.wav", "sounds/swing.wav",
}

// writeTemplate writes that template's map, from a plan of its own, and copies what it borrows from the game's folder.
func writeTemplate(game string) error {
	made := files{}
	failure := made.addMaps(filepath.Join(game, "plans", "template"))
	for _, name := range borrowed {
		contents, err := os.ReadFile(filepath.Join(game, "data", name))
		made[name] = contents
		failure = errors.Join(failure, err)
	}
	if failure != nil {
		return failure
	}
	return generated.Files(made).Write(filepath.Join(game, "../../cmd/sortie/internal/templates/topdown/data"))
}
