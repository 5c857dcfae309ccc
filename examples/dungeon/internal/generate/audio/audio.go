// Package audio holds the game's scores, one to a file, and its sound effects.
// Package studio explains the notation. After a change, run
//
//	go generate ./examples/dungeon/internal/generate/audio
package audio

//go:generate go run ./record ../../../data

import (
	"github.com/sortie/sortie/internal/media/studio"
	"github.com/sortie/sortie/internal/media/synth"
)

type (
	section = studio.Section
	part    = studio.Part
	voice   = synth.Voice
)

// Tunes returns every piece by the name of its file. They all loop.
func Tunes() map[string]*studio.Tune {
	return map[string]*studio.Tune{
		"village": village(),
		"crypt":   crypt(),
		"battle":  battle(),
		"boss":    boss(),
		"ending":  ending(),
	}
}
