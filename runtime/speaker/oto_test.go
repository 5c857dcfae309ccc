//go:build !js

package speaker

import (
	"testing"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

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
