package synth

import (
	"fmt"
	"math"
	"strings"
)

// Pitch returns the frequency of a note such as "a4" or "c#5".
func Pitch(note string) float64 {
	semitone := strings.IndexByte("c d ef g a b", note[0])
	octave := int(note[len(note)-1] - '0')
	if semitone < 0 || octave > 9 {
		panic(fmt.Sprintf("synth: %q is not a note: write a letter, an optional # and an octave, as in f#4", note))
	}
	semitone += strings.Count(note, "#") + 12*octave
	return 440 * math.Exp2(float64(semitone-57)/12)
}
