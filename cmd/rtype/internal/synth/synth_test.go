package synth_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/synth"
)

func TestEveryWaveIsInTune(t *testing.T) {
	for note, want := range map[string]int{"a4": 440, "c#5": 554, "c2": 65} {
		for wave := range synth.Noise {
			samples, cycles := synth.Mix(synth.Voice{Wave: wave, Pitch: synth.Glide{From: synth.Pitch(note)}, Length: 1, Volume: 1}), 0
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

func TestALoopCarriesItsTailRound(t *testing.T) {
	ring := func(pitch, length float64) []synth.Voice {
		return []synth.Voice{{Pitch: synth.Glide{From: pitch}, Length: 2 * length, Volume: 1}}
	}
	loop := synth.Song{Tempo: 120, Bars: 1, Tracks: []synth.Track{{Play: ring, Steps: ". . . . . . . . . . . . . . a4 -"}}}.Render()
	const step = synth.Rate / 8
	if len(loop) != 16*step || slices.Max(loop[step:2*step]) < 0.9 || slices.Max(loop[2*step:14*step]) != 0 {
		t.Errorf("%d samples; want %d, loud for two steps and then silent", len(loop), 16*step)
	}
}
