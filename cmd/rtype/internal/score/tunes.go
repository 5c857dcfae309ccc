package score

import (
	"strings"

	"github.com/sortie/sortie/cmd/rtype/internal/synth"
)

// Tunes returns the music by name.
func Tunes() map[string]synth.Song {
	return map[string]synth.Song{"shipyard": shipyard()}
}

// shipyard is in A minor: a verse over Am F G Em, and a lift over Dm F C E.
func shipyard() synth.Song {
	const chords = "ace face gbd egb  ace face gbd ace  dfa face ceg gbd  dfa face ebe ebe"
	return synth.Song{Tempo: 150, Bars: 16, Tracks: []synth.Track{
		{Play: lead, Echo: 0.3, Steps: `
			a4 - - e5 - - a5 - g5 - e5 - d5 - e5 -    c5 - - - - - a4 - c5 - d5 - e5 - f5 -
			d5 - - b4 - - g4 - d5 - - g5 - - f5 -     e5 - - - - - - - . . b4 - c5 - b4 -
			a4 - - e5 - - a5 - b5 - c6 - b5 - g5 -    a5 - - - - - f5 - c5 - f5 - a5 - c6 -
			b5 - - g5 - - d5 - g5 - a5 - b5 - g5 -    a5 - - - - - - - - - - - . . . .
			f5 - - - e5 - d5 - a5 - - - - - d5 -      c6 - - - b5 - a5 - f5 - - - a5 - - -
			g5 - - - e5 - g5 - c6 - - - d6 - e6 -     d6 - - - - - b5 - g5 - - - - - . .
			f5 - a5 - d6 - - - c6 - a5 - f5 - a5 -    c6 - - - a5 - c6 - f6 - - - e6 - d6 -
			e6 - - - - - b5 - - - - - e5 - f#5 -      g#5 - - - b5 - - - e5 - d5 - c5 - b4 -`},
		{Play: bass, Steps: figure(chords, "A2 . A2 A2 A3 . A2 A2 . A2 A2 . A3 . C2 A2")},
		{Play: pluck, Echo: 0.35, Steps: figure(chords, "A4 B4 C4 B5 A4 C4 A5 C4 A4 B4 C4 B5 C5 A5 C4 B4")},
		{Play: kick, Steps: "x . . . . . x . x . . x . . . ."},
		{Play: snare, Steps: strings.Repeat(". . . . x . . . . . . . x . . . ", 3) + ". . . . x . . . . . x . x . x x"},
		{Play: hat, Steps: "x . x - x . x x"},
	}}
}

// figure plays one bar over each chord, with A, B and C standing for the chord's first three notes.
func figure(chords, bar string) string {
	var steps strings.Builder
	for chord := range strings.FieldsSeq(chords) {
		steps.WriteString(strings.NewReplacer("A", chord[:1], "B", chord[1:2], "C", chord[2:3]).Replace(bar) + " ")
	}
	return steps.String()
}

func lead(pitch, length float64) []voice {
	return []voice{
		{Wave: synth.Square, Pitch: steady(pitch), Cutoff: glide(3800, 2200), Length: length, Attack: 0.008, Volume: 0.2, Decay: 0.35, Vibrato: 0.005, VibratoRate: 6},
		{Wave: synth.Saw, Pitch: steady(pitch * 0.502), Cutoff: steady(2400), Length: length, Attack: 0.02, Volume: 0.14, Decay: 0.35},
	}
}

func bass(pitch, length float64) []voice {
	return []voice{
		{Wave: synth.Saw, Pitch: steady(pitch), Cutoff: glide(1700, 260), Length: length, Volume: 0.36, Decay: 0.4},
		{Wave: synth.Sine, Pitch: steady(pitch), Length: length, Volume: 0.1, Decay: 0.3},
	}
}

func pluck(pitch, length float64) []voice {
	return []voice{{Wave: synth.Triangle, Pitch: steady(pitch), Length: length, Volume: 0.15, Decay: 1.5}}
}

func kick(_, _ float64) []voice {
	return []voice{{Wave: synth.Sine, Pitch: glide(150, 38), Length: 0.13, Volume: 0.7, Decay: 1}}
}

func snare(_, _ float64) []voice {
	return []voice{
		{Wave: synth.Noise, Pitch: steady(11000), Length: 0.14, Volume: 0.34, Decay: 2.2},
		{Wave: synth.Triangle, Pitch: glide(240, 150), Length: 0.07, Volume: 0.3, Decay: 1},
	}
}

func hat(_, length float64) []voice {
	return []voice{{Wave: synth.Noise, Pitch: steady(synth.Rate), Length: length * 0.35, Volume: 0.09, Decay: 2}}
}
