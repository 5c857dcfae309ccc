package ecs

// spawn makes an entity with the components of t. The caller writes them to
// the row returned, then calls spawned.
func (w *World) spawn(t *table) (Entity, *table, int) {
	if w.depth != 0 || t.full() || w.alive+1 == cap(w.slots) {
		t = w.makeRoom(t)
	}
	row := t.push()
	e := w.allocate(t.id, uint32(row))
	t.entities[row] = e
	w.alive++
	return e, t, row
}

// makeRoom returns t, or inside a loop its stage, ready for one more entity.
func (w *World) makeRoom(t *table) *table {
	w.refuseParallel()
	if w.alive+1 == cap(w.slots) {
		w.reserve(1)
	}
	if w.depth != 0 {
		return w.stage(t)
	}
	if t.full() {
		t.grow(1)
	}
	return t
}

func (w *World) spawned(t *table, e Entity) {
	if w.depth != 0 || t.observed {
		w.announce(t, e)
	}
}

func (w *World) announce(t *table, e Entity) {
	if w.depth != 0 {
		w.enqueue(opSpawn, e, nil)
		return
	}
	w.depth++
	t.notifySpawn(e)
	w.release()
}

// Despawn removes an entity and its components. Entities whose relations point
// at it are cleaned up: see [Link] and [Owned].
//
// It reports whether this call is the one that does it: false if e is dead, or
// was already despawned in the current loop.
func (w *World) Despawn(e Entity) bool { return w.despawn(e, false) }

// despawn does it now if it can, or if the queue says that the time has come.
func (w *World) despawn(e Entity, due bool) bool {
	s := w.find(e)
	if s == nil {
		return false
	}
	t := w.tables[s.table]
	if !due && (w.depth != 0 || t.observed) {
		return w.despawnLater(e, t)
	}
	row := s.row
	last := w.pop(t, row)
	w.vacate(s, e.Index())
	w.alive--
	if int(row) != last || len(t.exit.wholes) > 0 {
		t.exit.carry(int(row), last, 0)
	}
	if w.links > 0 {
		w.sever(e.Index())
		w.commit()
	}
	return true
}

func (w *World) despawnLater(e Entity, t *table) bool {
	if w.Doomed(e) {
		w.refuseParallel()
		return false
	}
	o := w.doom(e)
	if w.depth == 0 {
		// This is flush for one op. The op stays queued in case of a panic.
		w.depth = 1
		o.warned = true
		t.notifyDespawn(e)
		w.doomed[e.Index()] = false
		w.despawn(e, true)
		if len(w.ops) == 1 {
			w.ops = w.ops[:0]
		}
		w.release()
	}
	return true
}
