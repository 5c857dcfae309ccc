// Package data holds the dungeon's maps, prefabs, scripts, words, art and sound.
package data

import "embed"

// Files is this folder, built into the program.
//
//go:embed maps music prefabs scripts sounds sprites text ui
var Files embed.FS
