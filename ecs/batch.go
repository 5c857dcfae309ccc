package ecs

import (
	"fmt"
	"slices"
)

// Selection is the entities that a batch operation works on: any query.
type Selection interface{ query() *Query }

// spawnBatch makes n entities with zero components, and opens a loop in which
// the caller may fill them in. The caller passes the result to endSpawnBatch.
func (w *World) spawnBatch(t *table, n int) []Entity {
	if n < 0 {
		panic(fmt.Sprintf("ecs: SpawnBatch of %d entities; the count must not be negative", n))
	}
	w.refuseParallel()
	w.reserve(n)
	w.depth++
	if w.depth > 1 {
		first := len(w.batch)
		for range n {
			e, stage, row := w.spawn(t)
			stage.zero(row, 1)
			w.spawned(stage, e)
			w.batch = append(w.batch, e)
		}
		return w.batch[first:]
	}
	first := t.extend(n)
	t.zero(first, n)
	entities := t.entities[first:]
	for i := range entities {
		entities[i] = w.allocate(t.id, uint32(first+i))
	}
	w.alive += n
	return entities
}

// firstRun returns the place of the first entity of a batch, and how many from
// there on are in consecutive rows.
func (w *World) firstRun(entities []Entity) (t *table, row, n int) {
	s := w.find(entities[0])
	t, row = w.tables[s.table], int(s.row)
	return t, row, min(len(entities), len(t.entities)-row)
}

func (w *World) endSpawnBatch(t *table, entities []Entity) {
	if w.depth == 1 && t.observed {
		for _, e := range entities {
			t.notifySpawn(e)
		}
	}
	w.release()
}

func (w *World) selected(s Selection) []*table {
	q := s.query()
	if q.world != w {
		panic("ecs: the query belongs to another world; make one for this world")
	}
	w.refuseParallel()
	return q.matches()
}

// DespawnBatch despawns every entity that the query matches now.
func (w *World) DespawnBatch(s Selection) {
	tables := w.selected(s)
	oneByOne := w.depth != 0 || w.links > 0 ||
		slices.ContainsFunc(tables, func(t *table) bool { return t.observed })
	for _, t := range tables {
		if oneByOne {
			for _, e := range t.entities {
				if !w.Doomed(e) {
					w.doom(e)
				}
			}
			continue
		}
		for _, e := range t.entities {
			w.vacate(&w.slots[e.Index()], e.Index())
		}
		w.alive -= len(t.entities)
		t.truncate(0)
	}
	w.commit()
}

// alterBatch applies a change to every entity that the query matches now. The
// values to add are in one row of a stage, and each entity gets its own copy.
func (w *World) alterBatch(tables []*table, c *change, stage *table, row int) {
	oneByOne := w.depth != 0 || slices.ContainsFunc(tables, func(t *table) bool {
		return len(t.entities) > 0 && w.edge(c, t.id).observed()
	})
	shares := slices.ContainsFunc(c.add, func(added *component) bool { return added.about.Deep })
	w.hold()
	for _, t := range tables {
		if oneByOne {
			for _, e := range t.entities {
				o := w.enqueue(opAlter, e, c)
				o.stage, o.row = stage.id, uint32(row)
				o.shares = shares
			}
		} else if n := len(t.entities); n > 0 {
			ed := w.edge(c, t.id)
			first := w.moveAll(ed)
			for _, added := range c.add {
				added.fill(added.columns[ed.to.id], first, n, added.at(stage, row))
			}
			for i := 0; shares && i < n; i++ {
				w.detach(c.add, ed.to, first+i)
			}
		}
	}
	w.release()
}

// moveAll takes a whole table along an edge, and returns its first new row.
func (w *World) moveAll(ed *edge) int {
	if ed.from == ed.to {
		return 0
	}
	entities := ed.from.entities
	first := ed.to.extend(len(entities))
	copy(ed.to.entities[first:], entities)
	for i, c := range ed.from.components {
		if c.in(ed.to) {
			c.assignRange(c.columns[ed.to.id], first, ed.from.columns[i], 0, len(entities))
		}
	}
	slots, id := w.slots, ed.to.id
	for i, e := range entities {
		s := &slots[e.Index()]
		s.table, s.row = id, uint32(first+i)
	}
	for _, r := range ed.unlinks {
		for _, e := range entities {
			r.unlink(e.Index())
		}
	}
	ed.from.truncate(0)
	return first
}
