package synth_test

import (
	"testing"

	"github.com/sortie/sortie/internal/media/synth"
)

func TestEveryWaveIsInTune(t *testing.T) {
	for note, want := range map[string]int{"a4": 440, "c#5": 554, "c2": 65} {
		for wave := range synth.Noise {
			samples := synth.Mix(synth.Voice{Wave: wave, Pitch: synth.Glide{From: synth.Pitch(note)}, Length: 1, Volume: 1})
			cycles := 0
			for i := 1; i < len(samples); i++ {
				if samples[i-1] > 0 && samples[i] <= 0 {
					cycles++
				}
			}
			if cycles < want-1 || cycles > want+1 {
				t.Errorf("%s with wave %d: %d cycles a second, want %d", note, wave, cycles, want)
			}
		}
	}
}
