package wire

import "sync"

// keptBuffer is the largest buffer that an idle connection keeps for its next message.
const keptBuffer = 8 << 10

// Outbox holds the frames that wait to be written to a connection, so that a sender never
// waits for the network. Its methods may be called at the same time.
type Outbox struct {
	wake chan struct{}

	mu      sync.Mutex
	pending []byte // encoded frames that Drain has not taken yet
	waiting int    // bytes that were put and are not written yet
	closed  bool
}

// NewOutbox returns an empty outbox.
func NewOutbox() *Outbox {
	return &Outbox{wake: make(chan struct{}, 1)}
}

// Put adds a copy of a frame and returns true, unless the outbox is closed or more than limit bytes would wait.
func (o *Outbox) Put(frame Frame, limit int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed || o.waiting+frame.Size() > limit {
		return false
	}
	o.pending = frame.Append(o.pending)
	o.waiting += frame.Size()
	o.signal()
	return true
}

// Close refuses further frames. Those that wait are still written.
// It returns false if the outbox was closed already.
func (o *Outbox) Close() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	wasOpen := !o.closed
	o.closed = true
	o.signal()
	return wasOpen
}

func (o *Outbox) signal() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// Drain passes the frames to write, in batches of at most [MaxBatch] bytes, until the outbox is closed and empty.
func (o *Outbox) Drain(write func(batch []byte)) {
	var taken []byte
	for closed := false; !closed; {
		<-o.wake
		o.mu.Lock()
		taken, o.pending = o.pending, taken[:0]
		closed = o.closed
		o.mu.Unlock()

		for rest := taken; len(rest) > 0; {
			size := batchSize(rest)
			write(rest[:size])
			rest = rest[size:]
			o.mu.Lock()
			o.waiting -= size
			o.mu.Unlock()
		}
		if cap(taken) > keptBuffer {
			taken = nil
		}
	}
}

// batchSize returns the length of as many whole frames as fit in a batch.
func batchSize(frames []byte) int {
	if len(frames) <= MaxBatch {
		return len(frames)
	}
	size := 0
	for {
		next := size + headerSize + dataLength(frames[size:])
		if next > MaxBatch {
			return size
		}
		size = next
	}
}
