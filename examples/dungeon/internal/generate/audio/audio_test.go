package audio_test

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/audio"
	"github.com/sortie/sortie/internal/media/synth"
)

const data = "../../../data/"

func TestTheTunesFitTheirChordsAndTheirFiles(t *testing.T) {
	for name, tune := range audio.Tunes() {
		file, err := os.ReadFile(data + "music/" + name + ".opus")
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(tune.CheckHarmony(), tune.CheckFile(file)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSoundsAreUpToDate(t *testing.T) {
	for name, samples := range audio.Effects() {
		var fresh bytes.Buffer
		if err := wav.Encode(&fresh, samples, synth.Rate, 1); err != nil {
			t.Fatal(err)
		}
		file, err := os.ReadFile(data + "sounds/" + name + ".wav")
		// The files were made on amd64, and other processors round differently.
		if err != nil || len(file) != fresh.Len() || runtime.GOARCH == "amd64" && !bytes.Equal(file, fresh.Bytes()) {
			t.Errorf("%s is stale: run go generate in this folder (%v)", name, err)
		}
	}
}
