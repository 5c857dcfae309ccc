package ecs

// queue holds the changes that wait for the outermost loop to end.
type queue struct {
	depth    int  // open loops; a flush counts as one
	parallel bool // a Parallel loop is running, so nothing here may be written
	ops      []op
	targets  []Entity
	stages   []*table // those in use
	doomed   []bool   // by index: there is a despawn in ops
	batch    []Entity // made by SpawnBatch inside a loop

	// What an op causes is applied before the op that follows it. spans is the
	// stack of unfinished runs of ops, and ops[claimed:] is in none of them yet.
	spans   []span
	claimed int
}

type span struct{ next, end int }

type opKind uint8

const (
	opSpawn opKind = iota
	opDespawn
	opAlter
	opRelate
)

type op struct {
	entity Entity
	change *change
	// The values to add are in this row of a stage. For opRelate, row is an
	// index into targets.
	stage, row uint32
	kind       opKind
	warned     bool // observers have been told of what is about to go
	orphan     bool // removes a relation, unless the entity has a target again
	shares     bool // the values to add have references, and are given to other entities too
}

// Defer runs f as if it were a loop: pointers to components stay valid, and
// changes apply when it returns. If f panics, the loops that the panic crossed
// are closed and their changes applied.
func (w *World) Defer(f func()) {
	if w.parallel {
		f()
		return
	}
	w.depth++
	defer w.unwindTo(w.depth)
	f()
}

// Deferring reports whether changes wait, as they do inside a loop.
func (w *World) Deferring() bool { return w.depth != 0 }

// Unwind closes the loops that a panic left open, and applies their changes.
// Call it after recovering, from outside every loop. Loops do not do this
// themselves because a defer would make them several times slower.
func (w *World) Unwind() {
	w.refuseParallel()
	w.unwindTo(1)
}

func (w *World) unwindTo(depth int) {
	w.depth = depth
	w.release()
}

// Doomed reports whether e has been despawned in the current loop, and so is
// alive only until the loop ends.
func (w *World) Doomed(e Entity) bool {
	i := e.Index()
	return i < len(w.doomed) && w.doomed[i] && w.Alive(e)
}

func (w *World) doom(e Entity) *op {
	o := w.enqueue(opDespawn, e, nil)
	w.doomed = lengthen(w.doomed, e.Index()+1)
	w.doomed[e.Index()] = true
	return o
}

func (w *World) refuseDeferred(call string) {
	if w.depth != 0 {
		panic("ecs: " + call + " inside a loop or observer; call it afterwards, or call Unwind first if a panic left a loop open")
	}
}

func (w *World) refuseParallel() {
	if w.parallel {
		panic("ecs: the world cannot change inside Parallel; use Chunk.Despawn or Chunk.Later")
	}
}

func (w *World) hold() {
	if !w.parallel {
		w.depth++
	}
}

func (w *World) release() {
	switch {
	case w.parallel:
	case w.depth == 1 && len(w.ops)+len(w.stages) > 0:
		w.flush()
	case w.depth == 0:
		panic("ecs: Unwind was called inside a loop; call it outside every loop, or wrap the code that panics in Defer")
	default:
		w.depth--
	}
}

// commit applies what has been queued, unless a loop is open.
func (w *World) commit() {
	if len(w.ops) > 0 && w.depth == 0 {
		w.flush()
	}
}

// enqueue returns the new op, which stays put until the next one.
func (w *World) enqueue(kind opKind, e Entity, c *change) *op {
	w.refuseParallel()
	w.ops = append(w.ops, op{})
	o := &w.ops[len(w.ops)-1]
	o.kind = kind
	o.entity = e
	o.change = c
	return o
}

// stage returns a table with the columns of home and room for a row, whose
// address stays put until the queue has been flushed.
func (w *World) stage(home *table) *table {
	t := home.openStage
	if t == nil || t.full() {
		t = w.openStage(home)
	}
	return t
}

func (w *World) openStage(home *table) *table {
	previous, capacity := home, minRows
	if home.openStage != nil {
		previous = home.openStage
		capacity = 4 * cap(home.openStage.entities)
	}
	if previous.nextStage == nil {
		t := w.newTable(home.components)
		t.home = home
		t.landing.connect(t, home)
		previous.nextStage = t
	}
	t := previous.nextStage
	if cap(t.entities) == 0 {
		t.resize(capacity)
	}
	home.openStage = t
	w.stages = append(w.stages, t)
	return t
}

// flush keeps all its state in the world, so that it can go on after a panic
// in an observer.
func (w *World) flush() {
	w.depth = 1
	for {
		if w.claimed < len(w.ops) {
			w.spans = append(w.spans, span{w.claimed, len(w.ops)})
			w.claimed = len(w.ops)
		}
		if len(w.spans) == 0 {
			break
		}
		top := &w.spans[len(w.spans)-1]
		for top.next < top.end && w.claimed == len(w.ops) {
			w.step(top)
		}
		if top.next == top.end {
			w.spans = w.spans[:len(w.spans)-1]
		}
	}
	for _, t := range w.stages {
		t.truncate(0)
		t.home.openStage = nil
	}
	w.ops = w.ops[:0]
	w.targets = w.targets[:0]
	w.stages = w.stages[:0]
	w.batch = w.batch[:0]
	w.claimed = 0
	w.depth = 0
}

// step works on the next op of a span. Observers may spawn and queue, which
// moves slots and ops, but cannot change any table.
func (w *World) step(top *span) {
	o := &w.ops[top.next]
	s := w.find(o.entity)
	if s == nil || o.orphan && o.change.remove[0].relation.linkOf(o.entity).target != 0 {
		top.next++
		return
	}
	t := w.tables[s.table]
	if t.home != nil {
		// An observer can act on a new entity before its opSpawn comes up, so
		// any op lands it; other kinds then get a second turn.
		if o.kind == opSpawn {
			top.next++
		}
		w.land(s, t)
		return
	}
	if t.observed && !o.warned {
		o.warned = true
		w.notifyBefore(o, t)
		o = &w.ops[top.next]
		s = &w.slots[o.entity.Index()]
	}
	top.next++
	switch o.kind {
	case opSpawn:
	case opDespawn:
		w.doomed[o.entity.Index()] = false
		w.despawn(o.entity, true)
	case opAlter:
		ed := w.edge(o.change, s.table)
		w.move(s, ed)
		for _, c := range o.change.add {
			c.assign(c.at(ed.to, int(s.row)), c.at(w.tables[o.stage], int(o.row)))
		}
		if o.shares {
			w.detach(o.change.add, ed.to, int(s.row))
		}
		if ed.to.observed {
			notifyOf(ed.to.observers[onAdd], o.entity, o.change.add)
		}
	case opRelate:
		o.change.add[0].relation.apply(s, w.targets[o.row])
	}
}

// land moves a new entity from its stage to its table.
func (w *World) land(s *slot, stage *table) {
	t := stage.home
	if t.full() {
		t.grow(1)
	}
	row := t.push()
	t.entities[row] = s.entity
	stage.landing.carry(int(s.row), int(s.row), row)
	s.table, s.row = t.id, uint32(row)
	if t.observed {
		t.notifySpawn(s.entity)
	}
}
