package speaker

import (
	"io"
	"sync"
	"time"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

const (
	tick = 20 * time.Millisecond
	// patience is how many ticks a device may stay idle before it counts as
	// gone. Ticks, unlike time, do not pass while the process is suspended.
	patience = 25
)

// maxBuffer is the most frames, a quarter of a second, to which underruns make a buffer grow.
const maxBuffer = mixer.Rate / 4

// grown returns the size in frames to give a buffer that has run dry.
func grown(frames int) int { return max(frames, min(frames+frames/2, maxBuffer)) }

type speaker struct {
	closed chan struct{}

	mu   sync.Mutex
	read func([]byte) (int, error) // nil once closed
	// forecast is nil unless the source can tell what its music will be.
	forecast func([]byte) int
	idle     int // ticks since the device last read
	// restoreProcessors is nil unless GOMAXPROCS has been raised.
	restoreProcessors func()
}

// Open plays source, 48 kHz stereo float32 in little-endian order, until the
// result is closed. It reads through source's ReadRealTime method if it has one.
//
// In a browser, a source with a Forecast method, as a runtime's has, keeps its music going while the page's thread is busy.
//
// Neither Open nor Close waits for the device. While there is none, source is
// still read at the same pace, so that sounds end when they should.
//
// While a device plays, GOMAXPROCS is two more than the number of cores, unless a
// limit has been set. Close puts it back.
func Open(source io.Reader) io.Closer {
	s := &speaker{closed: make(chan struct{}), read: source.Read}
	if r, ok := source.(interface{ ReadRealTime([]byte) (int, error) }); ok {
		s.read = r.ReadRealTime
	}
	if f, ok := source.(interface{ Forecast([]byte) int }); ok {
		s.forecast = f.Forecast
	}
	go s.play()
	go s.standIn()
	return s
}

// take fills p for the device.
func (s *speaker) take(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = 0
	filled := 0
	for filled < len(p) {
		if s.read == nil {
			return filled, io.EOF
		}
		n, err := s.read(p[filled:])
		filled += n
		if err != nil {
			s.read = nil
		}
		if n == 0 {
			break
		}
	}
	return filled, nil
}

// DeviceIsIdle reports whether no device has read the sound for a while.
func (s *speaker) DeviceIsIdle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.idle == patience
}

// noteNoDevice has the stand-in take over without waiting.
func (s *speaker) noteNoDevice() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = patience
}

// standIn discards the source in real time whenever the device does not read it.
func (s *speaker) standIn() {
	millisecond := make([]byte, mixer.Rate/1000*mixer.FrameBytes)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	played := time.Now()
	for {
		select {
		case <-s.closed:
			return
		case <-ticker.C:
		}
		now := time.Now()
		s.mu.Lock()
		if s.idle == 0 || now.Sub(played) > 4*patience*tick {
			played = now.Add(-tick)
		}
		s.idle = min(s.idle+1, patience)
		for ; s.idle == patience && s.read != nil && played.Before(now); played = played.Add(time.Millisecond) {
			if _, err := s.read(millisecond); err != nil {
				s.read = nil
			}
		}
		s.mu.Unlock()
	}
}

// Close stops playing. The source is not read after it returns.
func (s *speaker) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.read = nil
	if s.restoreProcessors != nil {
		s.restoreProcessors()
		s.restoreProcessors = nil
	}
	select {
	case <-s.closed:
	default:
		close(s.closed)
	}
	return nil
}
