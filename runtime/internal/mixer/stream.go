package mixer

import (
	"errors"
	"io"
	"sync/atomic"
)

const (
	ringFrames  = 1 << 16 // 1.4 s
	chunkFrames = 1 << 12
	// lowWater is enough to fade out on at any pitch, should the decoder fall behind.
	lowWater = (rampBlocks + 1) * maxWindow
)

// A Reader gives a track's interleaved samples at [Rate]. It fills all of p
// unless it returns an error, which is [io.EOF] at the end.
type Reader interface {
	Read(p []float32) (samples int, err error)
}

// A stream is a ring of frames that one goroutine decodes into, ahead of the
// mixer. The frames from consumed-1 to written are the mixer's to read, and
// the rest of the ring is the decoder's to write.
type stream struct {
	ring              Clip
	written, consumed atomic.Int64
	length            atomic.Int64 // of the track once it has ended, else -1

	room     chan struct{} // the mixer has made room for a chunk
	progress chan struct{} // a chunk is written; closed when the decoder has gone
	stop     chan struct{}
}

func newStream(channels int) *stream {
	s := &stream{
		ring:     Clip{make([]float32, ringFrames*channels), channels},
		room:     make(chan struct{}, 1),
		progress: make(chan struct{}, 1),
		stop:     make(chan struct{}),
	}
	s.length.Store(-1)
	return s
}

func (s *stream) buffered() int64 { return s.written.Load() - s.consumed.Load() }

func (s *stream) ready() bool { return s.buffered() >= lowWater }

func (s *stream) hasRoom() bool { return s.buffered()+chunkFrames < ringFrames }

// consume frees the frames before the given one, and reports whether the track is over.
func (s *stream) consume(frame int64) bool {
	s.consumed.Store(frame)
	if s.hasRoom() {
		signal(s.room)
	}
	length := s.length.Load()
	return length >= 0 && frame >= length
}

// decode fills the ring until the stream is stopped: with silence, once the track is over.
func (s *stream) decode(open func() (Reader, error), fail func(error)) {
	defer close(s.progress)
	r, err := open()
	channels := s.ring.Channels
	for s.await() {
		written := s.written.Load()
		chunk := s.ring.Samples[int(written%ringFrames)*channels:][:chunkFrames*channels]
		n := 0
		if err == nil {
			n, err = r.Read(chunk)
		}
		clear(chunk[n:])
		if err != nil && s.length.Load() < 0 {
			if !errors.Is(err, io.EOF) {
				fail(err)
			}
			s.length.Store(written + int64(n/channels))
		}
		s.written.Add(chunkFrames)
		signal(s.progress)
	}
}

// await returns true when the next chunk is due, and false if the stream has
// been stopped. Unless the ring is nearly empty, that is once for each time
// that the mixer runs: in a browser, filling it in one go would hold up the game.
func (s *stream) await() bool {
	for s.ready() {
		select {
		case <-s.stop:
			return false
		case <-s.room:
			if s.hasRoom() {
				return true
			}
		}
	}
	select {
	case <-s.stop:
		return false
	default:
		return true
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
