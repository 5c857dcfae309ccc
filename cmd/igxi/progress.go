package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar that appears on a terminal once work has taken a while.
type progress struct {
	mu    sync.Mutex
	out   io.Writer // nil for no bar
	from  time.Time
	share float64 // of all the work that is done
	bar   *progressbar.ProgressBar
}

const (
	progressDelay = 300 * time.Millisecond
	progressSteps = 1000
)

func newProgress(out io.Writer) *progress {
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{out: out, from: time.Now().Add(progressDelay)}
	}
	return &progress{}
}

// part returns the reporter for a share of the work.
func (p *progress) part(share float64) func(done, total int64) {
	var last int64
	return func(done, total int64) {
		p.advance(share * float64(done-last) / float64(total))
		last = done
	}
}

func (p *progress) advance(share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.share += share
	if p.out == nil || time.Now().Before(p.from) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription("converting"), progressbar.OptionThrottle(50*time.Millisecond))
	}
	_ = p.bar.Set(min(int(p.share*progressSteps), progressSteps-1)) // A lost bar is no reason to stop.
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.out = nil
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
