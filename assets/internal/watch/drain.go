package watch

import "github.com/fsnotify/fsnotify"

// batch is the events that have come since the last batch was taken.
type batch struct {
	ops  map[string]fsnotify.Op // all that happened to each path
	lost bool                   // whether the system dropped some
}

// drain reads events and errors as they come, and offers them in batches until either channel closes.
//
// It takes no lock and waits for no one. On Windows, one goroutine of fsnotify both
// sends the events and answers Add and Remove. So a reader of events that called
// those, or waited for a caller of them, would deadlock.
func drain(events <-chan fsnotify.Event, errs <-chan error) <-chan batch {
	batches := make(chan batch)
	go func() {
		defer close(batches)
		pending := batch{ops: map[string]fsnotify.Op{}}
		var offer chan batch // nil while nothing is pending
		for {
			select {
			case event, ok := <-events:
				if !ok {
					return
				}
				pending.ops[event.Name] |= event.Op
				offer = batches
			case _, ok := <-errs:
				if !ok {
					return
				}
				pending.lost = true
				offer = batches
			case offer <- pending:
				pending = batch{ops: map[string]fsnotify.Op{}}
				offer = nil
			}
		}
	}()
	return batches
}
