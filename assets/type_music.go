package assets

import (
	"errors"
	"io"
	"time"

	"github.com/sortie/sortie/assets/pcm"
)

// Music is a track that is decoded as it plays. It keeps its file's bytes as
// they are, so playing it never waits for a disk, and never sees a file that is
// being saved.
type Music struct {
	data []byte
	info pcm.Info
	// formats is an interface so that only a program that parses music links the decoders.
	formats audioOpener
}

type audioOpener interface {
	openAudio(data []byte) (pcm.Decoder, error)
}

type allAudioFormats struct{}

func (allAudioFormats) openAudio(data []byte) (pcm.Decoder, error) { return OpenAudio(data) }

// ParseMusic makes Music from the bytes of a sound file, which it keeps: do not
// change them. It checks the file's structure, and decodes only its start.
func ParseMusic(data []byte) (*Music, error) {
	d, err := OpenAudio(data)
	if err != nil {
		return nil, err
	}
	if _, err := d.Next(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return &Music{data, d.Info(), allAudioFormats{}}, nil
}

func loadMusic(ctx *Context) (*Music, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return ParseMusic(data)
}

// Open returns a new decoder, at the start of the track.
func (m *Music) Open() (pcm.Decoder, error) {
	if m.formats == nil {
		return nil, errors.New("the music is empty: make it with ParseMusic")
	}
	return m.formats.openAudio(m.data)
}

// Channels returns how many channels it plays in: 1 for a mono track, and 2 for any other.
func (m *Music) Channels() int { return min(max(m.info.Channels, 1), 2) }

// Duration returns how long the track plays for, once through.
func (m *Music) Duration() time.Duration { return m.info.Duration() }

// Info describes the track as it is stored, with the loop that its file names.
func (m *Music) Info() pcm.Info { return m.info }

// MemorySize returns the size of the track's file.
func (m *Music) MemorySize() int { return len(m.data) }
