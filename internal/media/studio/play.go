package studio

import (
	"math"

	"github.com/sortie/sortie/internal/media/synth"
)

// Instrument says how a note is made.
type Instrument struct {
	// Voices returns the sound of a note: its pitch in hertz, and its length in seconds with the release.
	Voices func(pitch, length float64) []synth.Voice
	// Release is how many seconds a note takes to fade once it has been let go. With none, the voices end by themselves.
	Release float64
	// Drive distorts it, and Thin takes out what is below that many hertz.
	Drive, Thin float64
}

// gate is the silence, in seconds, that parts a note from the next.
const gate = 0.02

func (in Instrument) sound(key int, seconds float64) synth.Samples {
	held := seconds - gate
	sound := synth.Mix(in.Voices(440*math.Exp2(float64(key-69)/12), held+in.Release)...)
	for i, sample := range sound {
		x := float64(sample)
		if in.Drive > 0 {
			x = math.Tanh(x * in.Drive)
		}
		if since := float64(i)/synth.Rate - held; since > 0 && in.Release > 0 {
			left := max(1-since/in.Release, 0)
			x *= left * left
		}
		sound[i] = float32(x)
	}
	return sound
}

// play adds notes to a track. A step is the number of samples in a sixteenth note.
func (in Instrument) play(track signal, notes []Note, bar int, step float64) {
	sounds := map[Note]synth.Samples{}
	for _, n := range notes {
		kind := Note{Key: n.Key, Length: n.Length}
		if sounds[kind] == nil {
			sounds[kind] = in.sound(n.Key, float64(n.Length)*step/synth.Rate)
		}
		from := track[int(float64(n.Start)*step):]
		gain := accent(n.Start%bar, n.Length)
		for i, sample := range sounds[kind] {
			from[i] += float64(sample) * gain
		}
	}
	if in.Thin > 0 {
		track.highPass(in.Thin, butterworth)
	}
}

// accent plays short notes more lightly between the beats, as a player would.
func accent(inBar, length int) float64 {
	switch {
	case inBar%4 == 0 || length > 2:
		return 1
	case inBar%2 == 0:
		return 0.88
	}
	return 0.74
}
