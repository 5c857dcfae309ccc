package enginetest

import (
	"io"
	"math"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// SampleRate is the number of pairs of samples in a second of a [Sound].
const SampleRate = 48000

// Sound is what came out of the mixer: pairs of left and right samples, from -1 to 1.
type Sound []float32

// Played returns the name of each sound and track that has started since the last call, in order.
func (g *Game) Played() []string {
	played := g.played
	g.played = nil
	return played
}

// Listen runs a number of frames, and returns what the player would have heard in them.
func (g *Game) Listen(frames int) Sound {
	g.t.Helper()
	g.TakeSound()
	g.RecordSound()
	defer g.StopRecording()
	g.Step(frames)
	return g.TakeSound()
}

// Peak returns the size of the largest sample. It is 0 for silence.
func (s Sound) Peak() (peak float32) {
	for _, sample := range s {
		peak = max(peak, geom.Abs(sample))
	}
	return peak
}

// Levels returns the root mean square of each channel.
func (s Sound) Levels() (left, right float32) {
	var sums [2]float64
	for i, sample := range s {
		sums[i%2] += float64(sample) * float64(sample)
	}
	pairs := float64(max(len(s)/2, 1))
	return float32(math.Sqrt(sums[0] / pairs)), float32(math.Sqrt(sums[1] / pairs))
}

// Save writes a WAV file, to listen to.
func (s Sound) Save(file string) error {
	return save(file, func(w io.Writer) error { return wav.Encode(w, s, SampleRate, 2) })
}

// listener notes each sound and track that really starts.
type listener struct {
	runtime.Audio
	game *Game
}

func (l *listener) PlaySound(id runtime.SoundID) runtime.Voice {
	return note(l, id, l.Audio.PlaySound(id))
}

func (l *listener) PlaySoundWith(id runtime.SoundID, volume float32, options runtime.SoundOptions) runtime.Voice {
	return note(l, id, l.Audio.PlaySoundWith(id, volume, options))
}

func (l *listener) PlayMusic(id runtime.MusicID, loop bool) runtime.Voice {
	return note(l, id, l.Audio.PlayMusic(id, loop))
}

func (l *listener) CrossFadeMusic(id runtime.MusicID, loop bool, fade time.Duration) runtime.Voice {
	return note(l, id, l.Audio.CrossFadeMusic(id, loop, fade))
}

func (l *listener) PlayMusicWith(id runtime.MusicID, options runtime.MusicOptions) runtime.Voice {
	return note(l, id, l.Audio.PlayMusicWith(id, options))
}

func note[T assets.Sound | assets.Music](l *listener, id assets.ID[T], voice runtime.Voice) runtime.Voice {
	if voice != 0 {
		l.game.played = append(l.game.played, assets.NameOf(l.game.Runtime.Assets(), id))
	}
	return voice
}
