package runtime

import (
	"context"
	"os"
	"os/signal"
	goruntime "runtime"
	"sync"
	"syscall"
	"time"
)

// sameInterrupt is the time within which signals count as one. A supervisor such
// as timeout(1) signals the process and then, at once, its whole group.
const sameInterrupt = 50 * time.Millisecond

// hangUp is SIGHUP, which a closed terminal sends and nohup ignores. Package syscall has no name for it in a browser.
const hangUp = syscall.Signal(1)

// catchInterrupt calls request, on another goroutine, for the first Ctrl-C, SIGHUP or
// SIGTERM. From then on, or once stop has returned, the process handles these
// signals as it did before. By default that ends it.
func catchInterrupt(request func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// In a browser there are no signals, and asking about one panics.
	if goruntime.GOOS != "js" && !signal.Ignored(hangUp) {
		signal.Notify(signals, hangUp)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-signals:
			time.Sleep(sameInterrupt)
			signal.Stop(signals)
			request()
		case <-ctx.Done():
			signal.Stop(signals)
		}
	})
	return func() {
		cancel()
		watcher.Wait()
	}
}
