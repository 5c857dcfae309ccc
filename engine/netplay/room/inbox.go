package room

import (
	"context"
	"sync"

	"github.com/sortie/sortie/engine/netplay"
)

const (
	// maxInbox is the most bytes of events that may wait for the game.
	maxInbox = 8 << 20
	// maxInboxDatagrams is how much of that may be datagrams. Further ones are lost.
	maxInboxDatagrams = 512 << 10
	// eventSize is what an event counts for, besides its data.
	eventSize = 64
)

// inbox holds events until the game receives them. The network fills one batch while
// the game reads the other, so steady play allocates nothing.
type inbox struct {
	taken chan struct{} // signalled when the game takes a batch

	mu      sync.Mutex
	filling batch

	// The rest belongs to the game's goroutine.
	reading batch
	unread  []netplay.Event
}

type batch struct {
	events        []netplay.Event
	data          []byte // of the events
	size          int
	datagramsSize int
}

func newInbox() *inbox {
	return &inbox{taken: make(chan struct{}, 1)}
}

func (b *batch) add(event netplay.Event) {
	if len(event.Data) > 0 {
		start := len(b.data)
		b.data = append(b.data, event.Data...)
		event.Data = b.data[start:len(b.data):len(b.data)]
	} else {
		event.Data = nil
	}
	b.events = append(b.events, event)
	b.size += eventSize + len(event.Data)
}

// put adds a copy of an event that must not be lost. It returns [ErrFellBehind] if there is no space.
func (in *inbox) put(event netplay.Event) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.filling.size+eventSize+len(event.Data) > maxInbox {
		return ErrFellBehind
	}
	in.filling.add(event)
	return nil
}

// putDatagram adds a copy of a datagram, if there is space.
func (in *inbox) putDatagram(from netplay.PeerID, message []byte) {
	in.mu.Lock()
	defer in.mu.Unlock()
	size := eventSize + len(message)
	if in.filling.datagramsSize+size <= maxInboxDatagrams {
		in.filling.datagramsSize += size
		in.filling.add(netplay.Event{Kind: netplay.Datagram, Peer: from, Data: message})
	}
}

// putStatus adds events about the link itself, whatever the space. The game gets all of them or none yet.
func (in *inbox) putStatus(events ...netplay.Event) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, event := range events {
		in.filling.add(event)
	}
}

// awaitReader waits while the inbox is more than half full, or until ctx ends.
func (in *inbox) awaitReader(ctx context.Context) {
	for ctx.Err() == nil {
		in.mu.Lock()
		size := in.filling.size
		in.mu.Unlock()
		if size <= maxInbox/2 {
			return
		}
		select {
		case <-in.taken:
		case <-ctx.Done():
		}
	}
}

// next returns the oldest event, whose Data is valid until the next call.
func (in *inbox) next() (netplay.Event, bool) {
	if len(in.unread) == 0 {
		in.takeBatch()
	}
	if len(in.unread) == 0 {
		return netplay.Event{}, false
	}
	event := in.unread[0]
	in.unread = in.unread[1:]
	return event, true
}

func (in *inbox) takeBatch() {
	clear(in.reading.events) // They may point into buffers that data has outgrown.
	empty := batch{events: in.reading.events[:0], data: in.reading.data[:0]}

	in.mu.Lock()
	in.reading = in.filling
	in.filling = empty
	in.mu.Unlock()

	in.unread = in.reading.events
	select {
	case in.taken <- struct{}{}:
	default:
	}
}
