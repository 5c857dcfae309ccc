package pcm

import (
	"fmt"
	"time"
)

const (
	// Rate is the number of frames a second that the mixer works at.
	Rate = 48000
	// MaxConverted is the longest signal that [Convert] holds in memory.
	MaxConverted = 10 * time.Minute
)

// A Reader gives a signal at [Rate]: in mono if it is mono, else in stereo.
type Reader struct {
	decoder  Decoder
	channels int
	loop     Loop // zero if it plays once
	// at is the next frame to give, and skip how many the decoder gives before that one.
	at, skip  int64
	silence   []float32
	gains     [][2]float32 // nil unless there are over two channels
	folded    []float32
	resampler *resampler // nil if the rate is right already
	unread    []float32
	// held collects a short loop while holding is set. Once it is whole, it is repeated from there.
	held    []float32
	holding bool
}

// NewReader reads d, which must be at its start. With loop it repeats the file's own
// loop, or else all of it; the resampler runs on through the join, so there is no seam.
func NewReader(d Decoder, loop bool) *Reader {
	if !loop {
		return NewReaderFrom(d, 0, Loop{})
	}
	return NewReaderFrom(d, 0, d.Info().LoopOrAll())
}

// NewReaderFrom reads d, which must be at its start, from a frame on. Unless loop is zero, it goes back to
// the loop's start at its end. If d ends before that, silence fills the gap, so that signals of different lengths loop in step.
func NewReaderFrom(d Decoder, frame int64, loop Loop) *Reader {
	r := newReader(d, int64(d.Info().Rate), Rate)
	r.loop = loop
	if frame > 0 {
		r.seek(loop.Position(frame))
	}
	return r
}

func newReader(d Decoder, from, to int64) *Reader {
	info := d.Info()
	r := &Reader{decoder: d, channels: min(info.Channels, 2)}
	if info.Channels > 2 {
		r.gains = info.stereoGains()
	}
	if from != to {
		r.resampler = newResampler(r.next, r.channels, from, to)
	}
	return r
}

// Channels returns 1 or 2.
func (r *Reader) Channels() int { return r.channels }

// Read fills p, whose length must be whole frames, and returns the number of
// samples. That is less than len(p) only with an error: [io.EOF] at the end.
func (r *Reader) Read(p []float32) (n int, err error) {
	if len(p)%r.channels != 0 {
		panic("pcm: Read needs room for whole frames: make len(p) a multiple of Channels()")
	}
	if r.resampler != nil {
		return r.resampler.read(p)
	}
	for n < len(p) && err == nil {
		if len(r.unread) == 0 {
			r.unread, err = r.next()
		}
		copied := copy(p[n:], r.unread)
		n += copied
		r.unread = r.unread[copied:]
	}
	return n, err
}

func (r *Reader) next() ([]float32, error) {
	samples, err := r.nextStored()
	if err != nil || r.gains == nil {
		return samples, err
	}
	r.folded = appendStereo(r.folded[:0], samples, r.gains)
	return r.folded, nil
}

// Convert returns all of d, which must be at its start, as a [Reader] would
// give it. The signal is stretched, by half a frame at most, to fill a whole
// number of frames, so that one that looped cleanly still does.
func Convert(d Decoder) (samples []float32, channels int, err error) {
	info := d.Info()
	if length := info.Duration(); length > MaxConverted {
		return nil, 0, fmt.Errorf("it lasts %v, and at most %v is decoded into memory: play it as music",
			length.Round(time.Second), MaxConverted)
	}
	frames := (info.Frames*Rate + int64(info.Rate)/2) / int64(info.Rate)
	if frames == 0 {
		return nil, min(info.Channels, 2), nil
	}
	r := newReader(d, info.Frames, frames)
	samples = make([]float32, int(frames)*r.channels)
	if _, err := r.Read(samples); err != nil {
		return nil, 0, err
	}
	return samples, r.channels, nil
}
