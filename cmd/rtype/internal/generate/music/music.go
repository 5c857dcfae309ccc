// Package music holds the game's scores, one to a file.
// Package studio explains the notation. After a change, run
//
//	go generate ./cmd/rtype/internal/generate/music
package music

//go:generate go run ./record ../../../data/music

import (
	"github.com/sortie/sortie/internal/media/studio"
)

type (
	section = studio.Section
	part    = studio.Part
)

// Tunes returns every piece by the name of its file.
func Tunes() map[string]*studio.Tune {
	return map[string]*studio.Tune{
		"title": title(), "stage1": shipyard(), "stage2": cave(), "stage3": warship(), "stage4": core(),
		"boss": boss(), "clear": stageClear(), "gameover": gameOver(), "ending": ending(),
	}
}
