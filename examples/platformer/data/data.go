// Package data holds the platformer's map, prefabs, art and sounds. The smaller examples borrow them.
package data

import "embed"

// Files is this folder, built into the program.
//
//go:embed *.png *.json *.tmx *.wav prefabs
var Files embed.FS
