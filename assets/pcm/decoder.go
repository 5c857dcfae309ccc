package pcm

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"
)

// The limits of a signal.
const (
	maxRate     = 768000
	maxChannels = 32
	// maxSample is far over full scale, which float files may exceed.
	maxSample = 1 << 16
)

// Info describes a signal as it is stored.
type Info struct {
	Rate     int // frames a second
	Channels int
	Frames   int64
	// Speakers says where each channel belongs. Nil is the order that WAV and
	// FLAC use for that many channels.
	Speakers []Speaker
	// Loop is the part that the file says should repeat. It is zero if the file says nothing.
	Loop Loop
}

// Validate reports a rate or a number of channels that is out of range.
func (i Info) Validate() error {
	if i.Rate < 1 || i.Rate > maxRate {
		return fmt.Errorf("the sample rate is %d Hz, outside 1 to %d", i.Rate, maxRate)
	}
	if i.Channels < 1 || i.Channels > maxChannels {
		return fmt.Errorf("there are %d channels, outside 1 to %d", i.Channels, maxChannels)
	}
	return nil
}

// Duration returns how long the signal plays for.
func (i Info) Duration() time.Duration {
	const longest = 1 << 62
	return time.Duration(min(math.Round(float64(i.Frames)/float64(max(i.Rate, 1))*1e9), longest))
}

// A Decoder gives a signal a piece at a time. It is not safe for concurrent use.
type Decoder interface {
	Info() Info
	// Next returns one or more whole frames, which are valid until the next
	// call and must not be changed. After Info().Frames in all it returns [io.EOF].
	Next() ([]float32, error)
	// Rewind goes back to the first frame.
	Rewind()
}

// Peak reads the rest of d and returns the largest magnitude of any sample.
func Peak(d Decoder) (float32, error) {
	var peak float32
	for {
		samples, err := d.Next()
		if errors.Is(err, io.EOF) {
			return peak, nil
		} else if err != nil {
			return 0, err
		}
		for _, x := range samples {
			if x > peak || -x > peak {
				peak = max(x, -x)
			}
		}
	}
}

// Check returns an error for the first sample that is far beyond full scale or not
// a number. Such a sample would spoil all that it is mixed with.
func Check(samples []float32) error {
	for _, x := range samples {
		if !(x >= -maxSample && x <= maxSample) {
			return fmt.Errorf("a sample is %g, where full scale is -1 to 1", x)
		}
	}
	return nil
}

// FromSamples returns a Decoder that reads interleaved samples in place.
func FromSamples(samples []float32, rate, channels int) (Decoder, error) {
	info := Info{Rate: rate, Channels: channels}
	if err := errors.Join(info.Validate(), Check(samples)); err != nil {
		return nil, err
	}
	if len(samples)%channels != 0 {
		return nil, fmt.Errorf("%d samples are not whole frames of %d channels", len(samples), channels)
	}
	info.Frames = int64(len(samples) / channels)
	return &memory{info, samples, samples}, nil
}

type memory struct {
	info      Info
	all, rest []float32
}

func (m *memory) Info() Info { return m.info }
func (m *memory) Rewind()    { m.rest = m.all }

func (m *memory) Next() ([]float32, error) {
	if len(m.rest) == 0 {
		return nil, io.EOF
	}
	piece := m.rest[:min(len(m.rest), 4096*m.info.Channels)]
	m.rest = m.rest[len(piece):]
	return piece, nil
}
