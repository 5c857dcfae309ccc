package packaged

import (
	"fmt"
	"sync"
)

// A transcript keeps this many bytes from the start of what a game prints, and this many from the end.
const (
	headSize = 32 << 10
	tailSize = 224 << 10
)

// transcript is a writer that keeps the start and the end of what it is given. It is safe for concurrent use.
type transcript struct {
	mu         sync.Mutex
	head, tail []byte
	total      int64
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += int64(len(p))
	first := min(len(p), headSize-len(t.head))
	t.head = append(t.head, p[:first]...)
	t.tail = append(t.tail, p[first:]...)
	// Letting the tail grow to twice its size keeps the cost of moving it in proportion.
	if len(t.tail) > 2*tailSize {
		t.tail = append(t.tail[:0], t.keptTail()...)
	}
	return len(p), nil
}

func (t *transcript) keptTail() []byte { return t.tail[max(len(t.tail)-tailSize, 0):] }

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	tail := t.keptTail()
	lost := t.total - int64(len(t.head)+len(tail))
	if lost == 0 {
		return string(t.head) + string(tail)
	}
	return fmt.Sprintf("%s\n[%d bytes are left out]\n%s", t.head, lost, tail)
}
