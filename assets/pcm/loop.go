package pcm

import (
	"errors"
	"io"
)

// maxHeldFrames is the longest loop that is repeated from memory. A seek in a
// compressed file can take longer than so short a loop plays for.
const maxHeldFrames = 1 << 14

// Loop is the part of a signal that repeats: the frames from Start up to but not including
// End. What comes before Start is an intro, which plays once. The zero value is no loop.
type Loop struct{ Start, End int64 }

// LoopOrAll returns the signal's own loop, cut to its length, or all of the signal if it has none that it can play.
func (i Info) LoopOrAll() Loop {
	loop := Loop{i.Loop.Start, min(i.Loop.End, i.Frames)}
	if loop.Start < 0 || loop.Start >= loop.End {
		return Loop{0, i.Frames}
	}
	return loop
}

// Position returns where playing is after so many frames, counted through every repeat.
func (l Loop) Position(played int64) int64 {
	if played < l.End || l.End <= l.Start {
		return played
	}
	return l.Start + (played-l.Start)%(l.End-l.Start)
}

// A Seeker is a Decoder that can skip to a frame without decoding all that comes before.
type Seeker interface {
	Decoder
	// SeekNear goes to a frame, which is inside the signal, or to one a little before it, and returns where it has gone.
	SeekNear(frame int64) int64
}

// seek makes frame the next that the reader gives.
func (r *Reader) seek(frame int64) {
	r.at = frame
	r.skip = frame
	if frame >= r.decoder.Info().Frames {
		return
	}
	if seeker, ok := r.decoder.(Seeker); ok && frame > 0 {
		r.skip -= seeker.SeekNear(frame)
	} else {
		r.decoder.Rewind()
	}
}

// nextStored returns the next frames of the loop or the signal, at the decoder's rate and channels.
func (r *Reader) nextStored() ([]float32, error) {
	info := r.decoder.Info()
	channels := int64(info.Channels)
	looping := r.loop.Start < r.loop.End
	if looping && r.at >= r.loop.End {
		if r.holding {
			return r.held, nil
		}
		r.holding = r.loop.End-r.loop.Start <= maxHeldFrames
		r.seek(r.loop.Start)
	}
	samples, err := r.decode(info)
	if looping && errors.Is(err, io.EOF) {
		if r.silence == nil {
			r.silence = make([]float32, 1024*channels)
		}
		samples, err = r.silence, nil
	}
	if looping {
		samples = samples[:min(int64(len(samples))/channels, r.loop.End-r.at)*channels]
	}
	if r.holding {
		r.held = append(r.held, samples...)
	}
	r.at += int64(len(samples)) / channels
	return samples, err
}

// decode returns the decoder's next frames, but for those that a seek left to skip.
func (r *Reader) decode(info Info) ([]float32, error) {
	if r.at >= info.Frames {
		return nil, io.EOF
	}
	for {
		samples, err := r.decoder.Next()
		skipped := min(r.skip, int64(len(samples)/info.Channels))
		r.skip -= skipped
		samples = samples[skipped*int64(info.Channels):]
		if len(samples) > 0 || err != nil {
			return samples, err
		}
	}
}
