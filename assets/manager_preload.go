package assets

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Batch is a list of names to load as one type. Make one with [Names].
type Batch struct {
	kind  Ref
	names []string
}

// Names returns a batch that loads each name as a T.
func Names[T any](names ...string) Batch { return Batch{kindOf[T](), slices.Clone(names)} }

// Preloading is the work that [Preload] started.
type Preloading struct {
	total    int
	finished atomic.Int64
	done     chan struct{}
	err      error
}

// Preload starts to [Load] the batches in the background, on all cores, and
// returns at once. One failure does not stop the rest. Cancelling ctx, or
// closing the owner, stops it after the loads in progress; what has loaded stays with the owner.
func Preload(ctx context.Context, owner Owner, batches ...Batch) *Preloading {
	type job struct {
		kind Ref
		name string
	}
	var jobs []job
	for _, batch := range batches {
		for _, name := range batch.names {
			jobs = append(jobs, job{batch.kind, name})
		}
	}
	p := &Preloading{total: len(jobs), done: make(chan struct{})}
	errs := make([]error, len(jobs))
	ctx, stop := context.WithCancelCause(ctx)
	var turn turn
	workers := inParallel(len(jobs), func(i int) {
		if ctx.Err() != nil {
			return
		}
		if _, err := LoadRef(owner, jobs[i].kind, jobs[i].name); errors.Is(err, ErrClosed) {
			stop(ErrClosed)
		} else {
			errs[i] = err
			p.finished.Add(1)
		}
		turn.yieldIfOver()
	})
	go func() {
		defer close(p.done)
		defer stop(nil)
		workers.Wait()
		if finished, total := p.Progress(); finished < total {
			errs = append(errs, context.Cause(ctx))
		}
		p.err = errors.Join(errs...)
	}()
	return p
}

// inParallel starts to call load with each number below count, lowest first.
func inParallel(count int, load func(i int)) *sync.WaitGroup {
	var next atomic.Int64
	var workers sync.WaitGroup
	// At least two, so that one can decode while another waits for its file. No more than
	// the cores: the runtime raises GOMAXPROCS past them to keep room for sound.
	for range min(count, max(2, min(runtime.GOMAXPROCS(0), runtime.NumCPU()))) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				load(i)
			}
		})
	}
	return &workers
}

// Progress returns how many names have loaded or failed, out of how many.
func (p *Preloading) Progress() (finished, total int) { return int(p.finished.Load()), p.total }

// Done is closed when the work has ended.
func (p *Preloading) Done() <-chan struct{} { return p.done }

// Wait waits for the end. It returns every failure, in the order of the
// names, joined with the reason for stopping early, if it did.
func (p *Preloading) Wait() error {
	<-p.done
	return p.err
}
