package assets

import (
	"sync"
	"syscall/js"
	"time"
)

const turnLength = 4 * time.Millisecond

// A turn is the time for which loading in the background may keep a browser's one thread.
// Go gives that thread back only when every goroutine waits, and until then the page has no frames, input or sound.
type turn struct {
	mu    sync.Mutex
	began time.Time
}

// yieldIfOver has every loader that calls it wait until the browser has done its own work.
func (t *turn) yieldIfOver() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.began) < turnLength {
		return
	}
	// A timer of Go's own may be due before the thread is given back, and would then keep it.
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		return nil
	})
	defer resume.Release()
	js.Global().Call("setTimeout", resume)
	<-resumed
	t.began = time.Now()
}
