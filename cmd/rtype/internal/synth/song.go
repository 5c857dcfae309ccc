package synth

import (
	"fmt"
	"math"
	"strings"
)

// Song is a looping tune.
type Song struct {
	Tempo  float64 // beats a minute
	Bars   int     // of sixteen steps each
	Tracks []Track
}

// Track is one instrument's part. It repeats until the song ends.
type Track struct {
	// Play returns the voices of one note, starting at time zero.
	Play func(pitch, length float64) []Voice
	// Steps are separated by spaces: a note such as "f#4", "x" for a beat
	// with no pitch, "-" to hold the last note, or "." to rest.
	Steps string
	Echo  float64 // the gain of repeats three steps apart; zero is none
}

// Render returns one turn of the loop. What rings on past its end is heard at its start.
func (s Song) Render() Samples {
	step := 15 / s.Tempo
	loop := make(Samples, int(float64(16*s.Bars)*step*Rate))
	for _, track := range s.Tracks {
		steps := strings.Fields(track.Steps)
		if 16*s.Bars%len(steps) != 0 {
			panic(fmt.Sprintf("synth: a track of %d steps does not fit %d bars: add or remove steps", len(steps), s.Bars))
		}
		var part Samples
		for i := range 16 * s.Bars {
			note, length := steps[i%len(steps)], 1
			if note == "-" || note == "." {
				continue
			}
			for steps[(i+length)%len(steps)] == "-" {
				length++
			}
			for _, voice := range track.Play(Pitch(note), float64(length)*step) {
				voice.Start += float64(i) * step
				part = voice.addTo(part)
			}
		}
		if track.Echo > 0 {
			part = part.Echo(3*step, track.Echo)
		}
		for i, sample := range part {
			loop[i%len(loop)] += sample
		}
	}
	return loop
}

// Pitch returns the frequency of a note such as "a4" or "c#5", and zero for "x".
func Pitch(note string) float64 {
	if note == "x" {
		return 0
	}
	semitone, octave := strings.IndexByte("c d ef g a b", note[0]), int(note[len(note)-1]-'0')
	if semitone < 0 || octave > 9 {
		panic(fmt.Sprintf("synth: %q is not a note: write a letter, an optional # and an octave, as in f#4", note))
	}
	semitone += strings.Count(note, "#") + 12*octave
	return 440 * math.Exp2(float64(semitone-57)/12)
}
