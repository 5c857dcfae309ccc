package music_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/music"
)

func TestTheFilesAreCleanRecordingsOfTheScores(t *testing.T) {
	size := 0
	for name, tune := range music.Tunes() {
		file, err := os.ReadFile(filepath.Join("../../../data/music", name+".opus"))
		if err != nil {
			t.Fatal(err)
		}
		size += len(file)
		if err := tune.CheckFile(file); err != nil {
			t.Errorf("%s.opus: %v\ngo generate ./cmd/rtype/internal/generate/music writes it", name, err)
		}
	}
	if size > 3_500_000 {
		t.Errorf("the music takes %d bytes", size)
	}
}

func TestOneWrongNoteMakesAFileStale(t *testing.T) {
	file, err := os.ReadFile("../../../data/music/clear.opus")
	if err != nil {
		t.Fatal(err)
	}
	tune := music.Tunes()["clear"]
	lead := []byte(tune.Form[0].Lead)
	lead[0] = 'a' + (lead[0]-'a'+1)%7
	tune.Form[0].Lead = string(lead)
	if tune.CheckFile(file) == nil {
		t.Errorf("the file passes for a tune that starts %q", lead)
	}
}
