// Package mixer sums sounds and streamed music into one stereo signal.
//
// It works in blocks of a fixed size, so its output does not depend on how
// that output is read. Every method is safe for concurrent use, and mixing
// allocates nothing.
package mixer

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// Rate is the number of frames a second, of the output and of all input.
	Rate = 48000
	// FrameBytes is the size of an output frame: two little-endian float32s.
	FrameBytes = 8
	// Delay is how many frames late the output is, for the limiter to look ahead.
	Delay = blockFrames

	// A block divides both a 60 Hz frame and 10 ms.
	blockFrames = 160
)

// A block is interleaved stereo.
type block [2 * blockFrames]float32

// A Mixer is an endless [io.Reader] of frames. Make one with [New].
type Mixer struct {
	// mu is held for one block at most, and never while waiting for a decoder.
	mu     sync.Mutex
	voices []voice // oldest first
	last   ID
	// buses is indexed by Bus, and order has each of them before its output.
	buses []*bus
	order []*bus
	// rerouting means that a bus is fading out to change its output.
	rerouting bool
	failures  []Failure
	scratch   [2 * maxWindow]float32
	spline    spline
	decoders  sync.WaitGroup

	reading sync.Mutex // guards the rest, and is taken before mu
	sum     block
	limiter limiter
	encoded [blockFrames * FrameBytes]byte
	unread  []byte
	// shadow is the copy of the music that a forecast plays ahead.
	shadow *Mixer
}

// New returns a silent mixer with every bus at volume 1.
func New() *Mixer {
	// Beside the voices that play, each block of a ramp can hold a full set that is fading out.
	m := &Mixer{voices: make([]voice, 0, (1+rampBlocks)*MaxVoices+maxStreams*MaxLayers), limiter: limiter{gain: 1, allowed: 1}}
	// A saved game or another machine's world may hold IDs. Starting at random keeps them from naming a voice here.
	m.last = ID(rand.Uint64N(1 << 52))
	m.buses = []*bus{Master: newBus(nil)}
	m.AddBus(Master)
	m.AddBus(Master)
	m.spline.fill()
	return m
}

// Read fills p, and never fails. It waits for music that is not decoded yet,
// so the same calls always give the same bytes.
func (m *Mixer) Read(p []byte) (int, error) { return m.read(p, true), nil }

// ReadRealTime is Read for a device, which cannot wait: music that is not
// decoded in time fades out, and carries on from there when it is.
func (m *Mixer) ReadRealTime(p []byte) (int, error) { return m.read(p, false), nil }

func (m *Mixer) read(p []byte, wait bool) int {
	m.reading.Lock()
	defer m.reading.Unlock()
	for rest := p; len(rest) > 0; {
		if len(m.unread) == 0 {
			m.mix(wait)
			m.limiter.process(&m.sum)
			m.unread = m.encodeSum()
		}
		n := copy(rest, m.unread)
		rest = rest[n:]
		m.unread = m.unread[n:]
	}
	return len(p)
}

// encodeSum returns m.sum as output.
func (m *Mixer) encodeSum() []byte {
	for i, x := range &m.sum {
		binary.LittleEndian.PutUint32(m.encoded[4*i:], math.Float32bits(x))
	}
	return m.encoded[:]
}

// mix leaves the next block in m.sum.
func (m *Mixer) mix(wait bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for wait {
		s := m.starvedStream()
		if s == nil {
			break
		}
		m.mu.Unlock()
		<-s.progress
		m.mu.Lock()
	}

	m.markStarved()
	finished := false
	for i := range m.voices {
		v := &m.voices[i]
		m.render(v)
		finished = finished || v.finished
	}
	if finished {
		m.stopOrphanedLayers()
		m.sweep()
	}
	m.mixBuses()
}

// stopOrphanedLayers fades out the layers of the tracks that have just finished.
func (m *Mixer) stopOrphanedLayers() {
	for i := range m.voices {
		track := &m.voices[i]
		if !track.finished || track.kind != Music || track.layer != 0 || track.id == 0 {
			continue
		}
		for j := range m.voices {
			if v := &m.voices[j]; v.id == track.id {
				v.stop(rampBlocks)
			}
		}
	}
}

// markStarved finds the tracks whose decoders have fallen behind. The layers of one wait together, so they stay in step.
func (m *Mixer) markStarved() {
	for i := range m.voices {
		v := &m.voices[i]
		v.starved = v.stream != nil && !v.stream.ready()
	}
	for i := range m.voices {
		if v := &m.voices[i]; v.starved && v.id != 0 {
			for j := range m.voices {
				m.voices[j].starved = m.voices[j].starved || m.voices[j].id == v.id
			}
		}
	}
}

func (m *Mixer) starvedStream() *stream {
	for i := range m.voices {
		if s := m.voices[i].stream; s != nil && !s.ready() {
			return s
		}
	}
	return nil
}

// sweep drops finished voices, and with them the last references to their samples.
func (m *Mixer) sweep() {
	for i := range m.voices {
		if v := &m.voices[i]; v.finished && v.stream != nil {
			close(v.stream.stop)
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.finished })
}

// A Failure is a track that ended early because it could not be decoded.
type Failure struct {
	Tag uint32
	Err error
}

// Failures returns the failures since the last call.
func (m *Mixer) Failures() []Failure {
	m.mu.Lock()
	defer m.mu.Unlock()
	failures := m.failures
	m.failures = nil
	return failures
}

// Close drops every voice and waits for the decoders to end. Nothing may be
// played during or after it; reading gives silence.
func (m *Mixer) Close() {
	m.mu.Lock()
	for i := range m.voices {
		m.voices[i].finished = true
	}
	m.sweep()
	m.mu.Unlock()
	m.decoders.Wait()
}
