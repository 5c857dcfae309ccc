package assets

import (
	"time"

	"github.com/sortie/sortie/assets/pcm"
)

// Sound is an effect that is decoded and resampled once, when it loads, so that
// it starts at once and costs little to play many times over. It lasts at most
// [pcm.MaxConverted]; for anything long, use [Music].
type Sound struct {
	samples []float32
	stereo  bool
	set     *SoundSet
}

// NewSound makes a Sound from a copy of interleaved samples, where full scale
// is -1 to 1. To play it, give it an ID with [Store].
func NewSound(samples []float32, rate, channels int) (*Sound, error) {
	return convertSound(pcm.FromSamples(samples, rate, channels))
}

func loadSound(ctx *Context) (*Sound, error) {
	if isSoundSet(ctx.Name()) {
		return loadSoundSet(ctx)
	}
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return convertSound(OpenAudio(data))
}

func convertSound(d pcm.Decoder, err error) (*Sound, error) {
	if err != nil {
		return nil, err
	}
	samples, channels, err := pcm.Convert(d)
	if err != nil {
		return nil, err
	}
	return &Sound{samples: samples, stereo: channels == 2}, nil
}

// Samples returns the interleaved samples, at [pcm.Rate]. Do not change them. A [SoundSet] has none.
func (s *Sound) Samples() []float32 { return s.samples }

// Channels returns 1 for a mono sound, and 2 for any other.
func (s *Sound) Channels() int {
	if s.stereo {
		return 2
	}
	return 1
}

// Duration returns how long the sound plays for.
func (s *Sound) Duration() time.Duration {
	return pcm.Info{Rate: pcm.Rate, Frames: int64(len(s.samples) / s.Channels())}.Duration()
}

// MemorySize returns the bytes that the samples take up.
func (s *Sound) MemorySize() int { return 4 * len(s.samples) }
