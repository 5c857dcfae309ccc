package nav

import "math/bits"

// queueSpan is how far above the last key taken a new one may be. One step adds less, even between the dearest cells.
const queueSpan = 1 << 15

// queue is a priority queue for keys that never fall: a ring with a bucket for each key.
// Of equal keys the newest comes first, which takes a search straight across open ground.
type queue struct {
	// key is the last one taken.
	key   uint32
	count int
	// heads has the first entry of each bucket, or 0, and filled a bit for each bucket that has one.
	heads  *[queueSpan]int32
	filled [queueSpan / 64]uint64
	// entries start at 1. Those not in use form a list from free.
	entries []queueEntry
	free    int32
}

type queueEntry struct {
	value uint32
	next  int32
}

// reset empties the queue, for keys from least up.
func (q *queue) reset(least uint32) {
	if q.heads == nil {
		q.heads = new([queueSpan]int32)
	}
	for word := 0; q.count > 0 && word < len(q.filled); word++ {
		for set := q.filled[word]; set != 0; set &= set - 1 {
			q.heads[word*64+bits.TrailingZeros64(set)] = 0
		}
		q.filled[word] = 0
	}
	q.key = least
	q.count = 0
	q.entries = append(q.entries[:0], queueEntry{})
	q.free = 0
}

func (q *queue) push(key, value uint32) {
	bucket := key % queueSpan
	entry := q.free
	if entry == 0 {
		entry = int32(len(q.entries))
		q.entries = append(q.entries, queueEntry{})
	}
	e := &q.entries[entry]
	q.free = e.next
	*e = queueEntry{value, q.heads[bucket]}
	q.heads[bucket] = entry
	q.filled[bucket/64] |= 1 << (bucket % 64)
	q.count++
}

// pop takes a value with the least key, and leaves that in q.key. The queue must not be empty.
func (q *queue) pop() uint32 {
	for {
		bucket := q.key % queueSpan
		if ahead := q.filled[bucket/64] >> (bucket % 64); ahead != 0 {
			q.key += uint32(bits.TrailingZeros64(ahead))
			break
		}
		q.key += 64 - bucket%64
	}
	bucket := q.key % queueSpan
	entry := q.heads[bucket]
	e := &q.entries[entry]
	q.heads[bucket] = e.next
	if e.next == 0 {
		q.filled[bucket/64] &^= 1 << (bucket % 64)
	}
	e.next = q.free
	q.free = entry
	q.count--
	return e.value
}
