package band

import (
	"strings"

	"github.com/sortie/sortie/internal/media/synth"
)

// Blast is a burst of darkening noise over a thump.
func Blast(start, length, brightness float64) []voice {
	return []voice{
		{Wave: synth.Noise, Pitch: synth.Sweep(3*brightness, 500), Cutoff: synth.Sweep(brightness, 160), Start: start, Length: length, Volume: 1, Decay: 1.8},
		{Wave: synth.Sine, Pitch: synth.Sweep(130, 30), Start: start, Length: length * 0.6, Volume: 0.9, Decay: 1.5},
	}
}

// Arpeggio plays notes such as "e5 b5" one after another, gap seconds apart.
func Arpeggio(notes string, wave synth.Wave, gap, length float64) synth.Samples {
	var voices []voice
	for i, note := range strings.Fields(notes) {
		voices = append(voices, voice{Wave: wave, Pitch: synth.Steady(synth.Pitch(note)), Start: float64(i) * gap, Length: length, Volume: 1, Decay: 2})
	}
	return synth.Mix(voices...)
}
