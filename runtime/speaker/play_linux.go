//go:build !android

package speaker

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// retryPeriod is the time between attempts to reach a sound server.
const retryPeriod = 500 * time.Millisecond

// play plays until the speaker is closed: on a PulseAudio or PipeWire server, whenever there is one.
// It does not leave that to oto, which connects once in a process and cannot change its buffer.
func (s *speaker) play() {
	err := s.playOnPulse()
	// ALSA is tried only at the start. Later, the card belongs to a server that is restarting.
	if errors.Is(err, errNoServer) && hasALSA() {
		err = s.playOnOto()
	}
	for err != nil {
		s.noteNoDevice()
		select {
		case <-s.closed:
			return
		case <-time.After(retryPeriod):
			err = s.playOnPulse()
		}
	}
}

// hasALSA reports whether there is a card that plays, or a user's own set-up. Left
// to find that out, oto would try every ALSA plug-in, and each prints its failure.
func hasALSA() bool {
	cards, _ := filepath.Glob("/dev/snd/pcm*p")
	_, err := os.Stat(os.ExpandEnv("$HOME/.asoundrc"))
	return len(cards) > 0 || err == nil
}
