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

// fakeBuffer is a player's buffer, from which a device takes blocks.
type fakeBuffer struct{ size, buffered int }

func (b *fakeBuffer) BufferedSize() int       { return b.buffered }
func (b *fakeBuffer) SetBufferSize(bytes int) { b.size = bytes }

func TestOtoBufferGrowsToTheDevicesBlocksAndNoFurther(t *testing.T) {
	for _, block := range []int{480, 2048, 8192} {
		const first = 1120
		buffer := &fakeBuffer{size: first * mixer.FrameBytes}
		s := &speaker{read: func(p []byte) (int, error) { return len(p), nil }}
		feed := &otoFeed{speaker: s, buffer: buffer, ready: first}
		for i := range 100 {
			for buffer.buffered < buffer.size {
				n, err := feed.Read(make([]byte, buffer.size))
				if err != nil {
					t.Fatal(err)
				}
				buffer.buffered += n
			}
			if i > 5 && buffer.buffered < block*mixer.FrameBytes {
				t.Fatalf("block %d of %d frames finds only %d", i, block, buffer.buffered/mixer.FrameBytes)
			}
			buffer.buffered = max(0, buffer.buffered-block*mixer.FrameBytes)
		}
		if most := max(first, block*3/2); feed.ready > most {
			t.Errorf("for blocks of %d frames the buffer grew to %d, want at most %d", block, feed.ready, most)
		}
	}
}
