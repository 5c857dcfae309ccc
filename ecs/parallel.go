package ecs

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// ChunkSize is the most entities in a [Chunk]. It is fixed, so that chunks are
// the same on every machine.
const ChunkSize = 1024

// Chunk is one goroutine's share of a Parallel loop. It is valid only during
// the call that receives it.
type Chunk struct {
	// Index counts the loop's chunks from 0 in iteration order. Keep a partial
	// result for each, and combine them in order for a deterministic total.
	Index int
	// Entities must not be changed.
	Entities []Entity

	table   *table
	first   int
	later   []laterCall
	failure error
}

// A laterCall is a function to call or, if that is nil, an entity to despawn.
type laterCall struct {
	f      func()
	entity Entity
}

// Despawn is [World.Despawn], put off as by [Chunk.Later]. It allocates nothing.
func (c *Chunk) Despawn(e Entity) { c.later = append(c.later, laterCall{entity: e}) }

// Later calls f on the loop's own goroutine once every chunk is done, in
// iteration order and still inside the loop. f may change the world.
func (c *Chunk) Later(f func()) { c.later = append(c.later, laterCall{f: f}) }

// Chunks returns how many chunks a Parallel loop would have.
func (q *Query) Chunks() int {
	n := 0
	for _, t := range q.matches() {
		n += (len(t.entities) + ChunkSize - 1) / ChunkSize
	}
	return n
}

// A crew runs a world's Parallel loops. Its goroutines last for one loop.
type crew struct {
	chunks  []Chunk
	job     chunkJob
	next    atomic.Int32
	helpers sync.WaitGroup
	help    func() // made once, so that starting a goroutine allocates nothing
}

type chunkJob interface{ run(*Chunk) }

func (q *Query) parallel(job chunkJob) {
	w := q.world
	if w.crew == nil {
		c := &crew{}
		c.help = func() {
			defer c.helpers.Done()
			c.work()
		}
		w.crew = c
	}
	c := w.crew
	w.Defer(func() {
		// The chunks are on loan, in case a Later starts another Parallel loop.
		chunks := split(c.chunks, q.matches())
		c.run(w, chunks, job)
		for i := range chunks {
			if chunks[i].failure != nil {
				panic(chunks[i].failure)
			}
		}
		for i := range chunks {
			for _, call := range chunks[i].later {
				if call.f != nil {
					call.f()
				} else {
					w.Despawn(call.entity)
				}
			}
			clear(chunks[i].later)
		}
		c.chunks = chunks
	})
}

// split cuts tables into chunks, recycling the memory of old ones.
func split(old []Chunk, tables []*table) []Chunk {
	chunks, n := old[:cap(old)], 0
	for _, t := range tables {
		for first := 0; first < len(t.entities); first += ChunkSize {
			end := min(first+ChunkSize, len(t.entities))
			chunks = lengthen(chunks, n+1)
			chunks[n] = Chunk{Index: n, Entities: t.entities[first:end:end], table: t, first: first, later: chunks[n].later[:0]}
			n++
		}
	}
	return chunks[:n]
}

func (c *crew) run(w *World, chunks []Chunk, job chunkJob) {
	c.chunks = chunks
	c.job = job
	w.parallel = true
	defer func() {
		c.helpers.Wait()
		c.chunks = nil
		c.job = nil
		w.parallel = false
	}()
	c.next.Store(0)
	for range min(runtime.GOMAXPROCS(0), runtime.NumCPU(), len(chunks)) - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work()
}

func (c *crew) work() {
	for {
		i := int(c.next.Add(1)) - 1
		if i >= len(c.chunks) {
			return
		}
		c.attempt(&c.chunks[i])
	}
}

// attempt keeps a panic, with its stack, for the loop's own goroutine.
func (c *crew) attempt(chunk *Chunk) {
	defer func() {
		cause := recover()
		if err, ok := cause.(error); ok {
			chunk.failure = fmt.Errorf("%w\n\nin a Parallel loop, %s", err, debug.Stack())
		} else if cause != nil {
			chunk.failure = fmt.Errorf("%v\n\nin a Parallel loop, %s", cause, debug.Stack())
		}
	}()
	c.job.run(chunk)
}
