package music_test

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/music"
)

func TestTheLinesFitTheChords(t *testing.T) {
	for name, tune := range music.Tunes() {
		if err := tune.CheckHarmony(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
