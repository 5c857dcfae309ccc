package ecs

import (
	"encoding/binary"
	"slices"
)

// minRows is the capacity that a table starts with.
const minRows = 16

// A table holds the entities that have exactly one set of components, with a
// column for each. Every column has cap(entities) rows. Past len(entities),
// rows are zero if they can hold pointers, and arbitrary otherwise.
type table struct {
	entities   []Entity
	id         uint32
	observers  []*observer // those whose filter matches
	exit       []route     // drops every column
	columns    []column
	components []*component // in the order of compareComponents, as are columns and ids
	ids        []ID

	// A stage is a table of fixed capacity, hidden from queries, in which new
	// values wait for a loop to end. home is the table that it stands in for.
	home      *table
	nextStage *table  // of a home, its first stage; of a stage, a larger one
	openStage *table  // of a home, the stage being filled
	landing   []route // of a stage, to the columns of home
}

type column struct {
	data      pointer
	size      uintptr
	plainSize uintptr // size, or 0 if the values hold pointers
	component *component
}

// A route says where one column's value goes when an entity leaves a table.
type route struct{ from, to *column }

func (c *column) at(row int) pointer { return element(c.data, row, c.size) }

// evict moves gap to dst and end to gap, and releases what end refers to.
func (c *column) evict(dst, gap, end pointer) {
	s := c.component.shape
	if dst != gap {
		s.assign(dst, gap)
	}
	if gap != end {
		s.assign(gap, end)
	}
	if !s.plain {
		s.assign(end, s.zero)
	}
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
		w.attachObservers(t)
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
		columns:    make([]column, len(components)),
		ids:        make([]ID, len(components)),
	}
	w.tables = append(w.tables, t)
	for _, c := range w.components {
		c.columns = append(c.columns, nil)
	}
	for i, c := range components {
		t.ids[i] = c.id
		t.columns[i] = column{size: c.size, component: c}
		if c.plain {
			t.columns[i].plainSize = c.size
		}
	}
	t.exit = t.routesTo(nil)
	t.resize(0)
	return t
}

// compareTables is the order of iteration. It depends on the components alone,
// so tables that are empty, or were made in another order, change nothing.
func compareTables(a, b *table) int {
	return slices.CompareFunc(a.components, b.components, compareComponents)
}

// routesTo pairs the columns that hold data with those of dst, which may be nil.
func (t *table) routesTo(dst *table) []route {
	routes := make([]route, 0, len(t.columns))
	for i, c := range t.components {
		if c.size == 0 {
			continue
		}
		r := route{from: &t.columns[i]}
		if dst != nil && c.in(dst) {
			r.to = &dst.columns[slices.Index(dst.components, c)]
		}
		routes = append(routes, r)
	}
	return routes
}

func (t *table) resize(capacity int) {
	n := len(t.entities)
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	for i, c := range t.components {
		data := c.allocate(capacity)
		c.assignRange(data, 0, t.columns[i].data, 0, n)
		t.columns[i].data, c.columns[t.id] = data, data
	}
}

// extend adds n rows, which the caller must fill, and returns the first.
func (t *table) extend(n int) int {
	row := len(t.entities)
	if row+n > cap(t.entities) {
		t.resize(max(row+n, 2*row, minRows))
	}
	t.entities = t.entities[:row+n]
	return row
}

// truncate drops the rows from n on, and releases what they refer to.
func (t *table) truncate(n int) {
	for i, c := range t.components {
		if !c.plain {
			c.clear(t.columns[i].data, n, len(t.entities)-n)
		}
	}
	t.entities = t.entities[:n]
}

// zero clears n rows that extend has just added.
func (t *table) zero(row, n int) {
	for i, c := range t.components {
		if c.plain {
			c.clear(t.columns[i].data, row, n)
		}
	}
}

// removeRow fills the row's gap with the last row. Its values go by routes to
// row `to` of another table.
func (w *World) removeRow(t *table, row uint32, routes []route, to int) {
	last := len(t.entities) - 1
	moved := t.entities[last]
	t.entities[row] = moved
	t.entities = t.entities[:last]
	w.slots[moved.Index()].row = row
	evict(routes, int(row), last, to)
}
