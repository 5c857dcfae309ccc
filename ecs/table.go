package ecs

import (
	"encoding/binary"
	"slices"
)

const (
	minRows   = 16 // the capacity that a table starts with
	pageSize  = 4096
	cacheLine = 64
)

// A table holds the entities that have exactly one set of components, with a
// column for each. Every column has cap(entities)+1 rows. Past len(entities),
// rows are zero if they can hold pointers, and arbitrary otherwise.
type table struct {
	entities   []Entity
	id         uint32
	observed   bool // by any observer
	columns    []pointer
	exit       route        // drops every column
	routes     []*route     // all that start or end here
	components []*component // in the order of compareComponents, as are columns and ids
	ids        []ID
	observers  [events][]*observer // those whose filter matches

	// A stage is a table of fixed capacity, hidden from queries, in which new
	// values wait for a loop to end. home is the table that it stands in for.
	home      *table
	nextStage *table // of a home, its first stage; of a stage, a larger one
	openStage *table // of a home, the stage being filled
	landing   route  // of a stage, to home
}

// archetype returns the table for a set of components in any order.
func (w *World) archetype(components []*component) *table {
	components = slices.Clone(components)
	slices.SortFunc(components, compareComponents)
	w.key = appendKey(w.key[:0], components)
	t := w.archetypes[string(w.key)]
	if t == nil {
		t = w.newTable(components)
		w.archetypes[string(w.key)] = t
		for _, o := range w.observers {
			t.attach(o)
		}
	}
	return t
}

func appendKey(key []byte, components []*component) []byte {
	for _, c := range components {
		key = binary.LittleEndian.AppendUint16(key, uint16(c.id))
	}
	return key
}

func (w *World) newTable(components []*component) *table {
	t := &table{
		id:         uint32(len(w.tables)),
		components: components,
		columns:    make([]pointer, len(components)),
		ids:        make([]ID, len(components)),
	}
	w.tables = append(w.tables, t)
	for _, c := range w.components {
		c.columns = append(c.columns, nil)
		w.updateDirect(c)
	}
	for i, c := range components {
		t.ids[i] = c.id
	}
	t.resize(0)
	t.exit.connect(t, nil)
	return t
}

// compareTables is the order of iteration. It depends on the components alone,
// so tables that are empty, or were made in another order, change nothing.
func compareTables(a, b *table) int {
	return slices.CompareFunc(a.components, b.components, compareComponents)
}

func (t *table) resize(capacity int) {
	n := len(t.entities)
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	for i, c := range t.components {
		// Large blocks all start on a page boundary, so without a skew the same
		// row of every column would compete for one set of the cache.
		skew := 0
		if size := int(c.size); size*capacity >= 4*pageSize {
			skew = (int(t.id)*13 + i*5 + 3) * cacheLine % pageSize / size
		}
		data := element(c.allocate(skew+capacity+1), skew, c.size)
		c.assignRange(data, 0, t.columns[i], 0, n)
		t.columns[i], c.columns[t.id] = data, data
	}
	for _, r := range t.routes {
		r.bind()
	}
}

// extend adds n rows, which the caller must fill, and returns the first.
func (t *table) extend(n int) int {
	row := len(t.entities)
	if row+n > cap(t.entities) {
		t.grow(n)
	}
	t.entities = t.entities[:row+n]
	return row
}

// truncate drops the rows from n on, and releases what they refer to.
func (t *table) truncate(n int) {
	for i, c := range t.components {
		if !c.plain {
			c.clear(t.columns[i], n, len(t.entities)-n)
		}
	}
	t.entities = t.entities[:n]
}

// zero clears n rows that extend has just added.
func (t *table) zero(row, n int) {
	for i, c := range t.components {
		if c.plain {
			c.clear(t.columns[i], row, n)
		}
	}
}

// push is extend(1), cheap enough to inline, for a table that is not full.
func (t *table) push() int {
	row := len(t.entities)
	t.entities = t.entities[:row+1]
	return row
}

func (t *table) full() bool { return len(t.entities) == cap(t.entities) }

// grow makes room for n more rows.
func (t *table) grow(n int) { t.resize(max(len(t.entities)+n, grown(len(t.entities)))) }

// grown returns the capacity that follows n. Small steps cost more in
// allocations than they save in memory.
func grown(n int) int { return max(minRows, 2*n, min(4*n, 1024)) }

// pop moves the last entity to a row that is being left, and returns where it
// was. The caller moves its values.
func (w *World) pop(t *table, row uint32) int {
	last := len(t.entities) - 1
	moved := t.entities[last]
	w.slots[moved.bits&indexMask].row, t.entities[row] = row, moved
	t.entities = t.entities[:last]
	return last
}
