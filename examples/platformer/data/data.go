// Package data holds the platformer's map, prefabs, art and sounds. The smaller examples borrow them.
package data

import "embed"

// Files is this folder, built into the program. It lacks the prefabs, so the map's objects spawn nothing.
//
//go:embed *.png *.json *.tmx *.wav
var Files embed.FS

// Game is Files with the platformer's prefabs.
//
//go:embed *.png *.json *.tmx *.wav prefabs
var Game embed.FS
