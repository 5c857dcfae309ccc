package speaker

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

func TestStandInKeepsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var played time.Duration
		s := &speaker{closed: make(chan struct{}), read: func(p []byte) (int, error) {
			played += time.Duration(len(p)/mixer.FrameBytes) * time.Second / mixer.Rate
			return len(p), nil
		}}
		go s.standIn()
		after := func(wait time.Duration) time.Duration {
			time.Sleep(wait)
			synctest.Wait()
			s.mu.Lock()
			defer s.mu.Unlock()
			return played
		}
		if got := after((patience - 1) * tick); got != 0 {
			t.Errorf("%v was thrown away while the device might still start", got)
		}
		if got := after(10*time.Second - (patience-1)*tick); got != 10*time.Second {
			t.Errorf("%v was played in 10 s", got)
		}
		s.Close()
		if got := after(time.Second); got != 10*time.Second || s.Close() != nil {
			t.Errorf("%v was played after Close", got-10*time.Second)
		}
	})
}
