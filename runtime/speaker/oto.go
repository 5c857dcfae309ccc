//go:build !js

package speaker

import (
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

// otoBuffers returns the size to ask of the device's buffer, where zero leaves it
// to oto, and how many frames to keep ready for it at first.
func otoBuffers() (device time.Duration, readyFrames int) {
	switch runtime.GOOS {
	case "linux", "windows":
		return 20 * time.Millisecond, 1120
	default:
		// Core Audio takes 1,536 at a time. What is left over shows that nothing was missing.
		return 0, 2048 + 16
	}
}

// otoContext connects to the sound system, which oto does once in a process.
var otoContext = sync.OnceValues(func() (*oto.Context, error) {
	size, _ := otoBuffers()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: mixer.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: size,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return context, context.Err()
})

// playOnOto plays until the speaker is closed, or returns why it cannot go on.
func (s *speaker) playOnOto() error {
	context, err := otoContext()
	if err != nil {
		return err
	}
	s.keepProcessorsFree()
	_, ready := otoBuffers()
	feed := &otoFeed{speaker: s, ready: ready}
	player := context.NewPlayer(feed)
	feed.buffer = player
	player.SetBufferSize(ready * mixer.FrameBytes)
	player.Play()
	defer player.PauseAndStopReading()

	check := time.NewTicker(time.Second)
	defer check.Stop()
	for context.Err() == nil {
		select {
		case <-s.closed:
			return nil
		case <-check.C:
		}
	}
	return context.Err()
}

// playerBuffer is the part of an oto player that holds sound for the device.
type playerBuffer interface {
	BufferedSize() int
	SetBufferSize(bytes int)
}

// otoFeed keeps a player's buffer full. A device that asks for more than is there gets
// silence for the rest, so the buffer grows whenever it is found empty.
type otoFeed struct {
	speaker *speaker
	buffer  playerBuffer
	// ready is the buffer's size in frames.
	ready  int
	filled bool
}

// Read is called by the player. That asks for a whole buffer as soon as it is
// a frame short of one; giving it only what is missing halves the delay.
func (f *otoFeed) Read(p []byte) (int, error) {
	buffered := f.buffer.BufferedSize()
	if buffered == 0 && f.filled {
		f.ready = grown(f.ready)
		f.buffer.SetBufferSize(f.ready * mixer.FrameBytes)
	}
	missing := max(0, len(p)-buffered)
	n, err := f.speaker.take(p[:missing-missing%mixer.FrameBytes])
	f.filled = n > 0
	return n, err
}
