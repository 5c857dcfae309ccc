package speaker

import (
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

const (
	tick = 20 * time.Millisecond
	// patience is how many ticks a device may stay idle before it counts as
	// gone. Ticks, unlike time, do not pass while the process is suspended.
	patience = 25
)

// buffers returns the size to ask of the device's buffer, where zero leaves it
// to oto, and how many frames to keep ready for it. A device that asks for more
// than is ready gets silence for the rest, so that must cover its largest request.
func buffers() (device time.Duration, readyFrames int) {
	switch runtime.GOOS {
	case "linux", "windows":
		return 20 * time.Millisecond, 1120
	default:
		// Browsers and Core Audio ask for up to this much at a time.
		return 0, 2048
	}
}

// device connects to the sound system, which oto does once in a process. In a
// browser it returns only after the first click or key press.
var device = sync.OnceValues(func() (*oto.Context, error) {
	if err := probe(); err != nil {
		return nil, err
	}
	size, _ := buffers()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: mixer.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: size,
	})
	if err != nil {
		return nil, err
	}
	await(context, ready)
	if err := context.Err(); err != nil {
		return nil, err
	}
	keepProcessorsFree()
	return context, nil
})

// keepProcessorsFree lets Go run two more goroutines than there are cores: the
// game's beside a loader on each core, and the one that feeds the device. Go has
// no priorities, so with every processor taken that one would wait 10 ms or more
// at each step, and the sound would break up; the system's scheduler wakes it at
// once. A limit that the user or a container has set is left alone.
func keepProcessorsFree() {
	if cores := runtime.NumCPU(); runtime.GOMAXPROCS(0) == cores && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(cores + 2)
	}
}

type speaker struct {
	closed chan struct{}

	mu     sync.Mutex
	read   func([]byte) (int, error) // nil once closed
	player *oto.Player
	idle   int // ticks since the device last read
}

// Open plays source, 48 kHz stereo float32 in little-endian order, until the
// result is closed. It reads through source's ReadRealTime method if it has one.
//
// Neither Open nor Close waits for the device. While there is none, source is
// still read at the same pace, so that sounds end when they should.
func Open(source io.Reader) io.Closer {
	s := &speaker{closed: make(chan struct{}), read: source.Read}
	if r, ok := source.(interface{ ReadRealTime([]byte) (int, error) }); ok {
		s.read = r.ReadRealTime
	}
	go s.connect()
	go s.standIn()
	return s
}

func (s *speaker) connect() {
	context, err := device()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.idle = patience
		return
	}
	_, ready := buffers()
	s.player = context.NewPlayer(s)
	s.player.SetBufferSize(ready * mixer.FrameBytes)
	s.player.Play()
}

// Read is called by the player. That asks for a whole buffer as soon as it is
// a frame short of one; giving it only what is missing halves the delay.
func (s *speaker) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.read == nil {
		return 0, io.EOF
	}
	s.idle = 0
	missing := max(0, len(p)-s.player.BufferedSize())
	return s.read(p[:missing-missing%mixer.FrameBytes])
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
	select {
	case <-s.closed:
	default:
		close(s.closed)
	}
	return nil
}
