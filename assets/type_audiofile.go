package assets

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/assets/flac"
	"github.com/sortie/sortie/assets/mp3"
	"github.com/sortie/sortie/assets/ogg"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/assets/wav"
)

// OpenAudio returns a decoder for the bytes of a WAV, Ogg Vorbis, Opus, FLAC or
// MP3 file, which it reads in place. The content decides the format.
func OpenAudio(data []byte) (pcm.Decoder, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case wav.Match(data):
		return wav.Open(data)
	case ogg.Match(data):
		return ogg.Open(data)
	case flac.Match(data):
		return flac.Open(data)
	case mp3.Match(data):
		return mp3.Open(data)
	}
	return nil, fmt.Errorf("not WAV, Ogg Vorbis, Opus, FLAC or MP3: it starts with %q", data[:min(len(data), 12)])
}

// AudioInfo describes a sound file as it is stored, before any conversion.
type AudioInfo struct {
	Rate, Channels int
	Frames         int64
	// Peak is the largest magnitude of a sample, from 0 to 1. It is 1 for a
	// float or Vorbis file that goes over full scale.
	Peak float32
}

// InspectAudio decodes the whole of a sound file, a piece at a time, and describes it.
func InspectAudio(data []byte) (AudioInfo, error) {
	d, err := OpenAudio(data)
	if err != nil {
		return AudioInfo{}, err
	}
	peak, err := pcm.Peak(d)
	if err != nil {
		return AudioInfo{}, err
	}
	info := d.Info()
	return AudioInfo{info.Rate, info.Channels, info.Frames, min(peak, 1)}, nil
}
