//go:build !android

package speaker

import (
	"os"
	"path/filepath"

	"github.com/jfreymuth/pulse"
)

// probe returns an error if there is nothing to play on. Left to find that out,
// oto would try every ALSA plug-in, and each prints its failure.
func probe() error {
	if hasALSA() {
		return nil
	}
	client, err := pulse.NewClient()
	if err == nil {
		client.Close()
	}
	return err
}

// hasALSA reports whether there is a card that plays, or a user's own set-up.
func hasALSA() bool {
	cards, _ := filepath.Glob("/dev/snd/pcm*p")
	_, err := os.Stat(os.ExpandEnv("$HOME/.asoundrc"))
	return len(cards) > 0 || err == nil
}
