package deep

import "reflect"

// An arena hands out room for values of one type, all of which is taken back at once.
type arena struct {
	typ     *Type
	chunks  []chunk
	current int // the chunk being filled; those after it are empty
}

type chunk struct {
	data           pointer
	used, capacity int
	stale          int // how many values were in use before the last rewind
}

const (
	minChunkBytes = 64
	// spareBytes is the unused memory that an arena may keep, however little is in use.
	spareBytes = 4096
)

// take returns room for n values, which stays put until the next rewind. n is not 0.
func (a *arena) take(n int) pointer {
	for ; a.current < len(a.chunks); a.current++ {
		c := &a.chunks[a.current]
		if n <= c.capacity-c.used {
			c.used += n
			return a.typ.item(c.data, c.used-n)
		}
		if c.used == 0 {
			break
		}
	}
	used, _ := a.count()
	fresh := a.newChunk(max(n+n/4, used/4))
	fresh.used = n
	if a.current == len(a.chunks) {
		a.chunks = append(a.chunks, fresh)
	} else {
		a.chunks[a.current] = fresh
	}
	return fresh.data
}

func (a *arena) newChunk(capacity int) chunk {
	capacity = max(capacity, minChunkBytes/max(int(a.typ.Size), 1))
	return chunk{data: a.typ.Allocate(capacity), capacity: capacity}
}

func (a *arena) count() (used, capacity int) {
	for _, c := range a.chunks {
		used += c.used
		capacity += c.capacity
	}
	return used, capacity
}

func (a *arena) wasteful() bool {
	used, capacity := a.count()
	return (capacity-2*used)*int(a.typ.Size) > spareBytes
}

// rewind takes all room back. It keeps the memory, unless far less was used.
func (a *arena) rewind() {
	if a.wasteful() {
		used, _ := a.count()
		a.chunks = []chunk{a.newChunk(used + used/4)}
	}
	for i := range a.chunks {
		c := &a.chunks[i]
		c.stale = max(c.stale, c.used)
		c.used = 0
	}
	a.current = 0
}

// wipe zeroes the values that were not overwritten since the last rewind, so that they keep nothing alive.
func (a *arena) wipe() {
	for i := range a.chunks {
		c := &a.chunks[i]
		if !a.typ.Plain && c.stale > c.used {
			a.typ.Clear(a.typ.item(c.data, c.used), c.stale-c.used)
		}
		c.stale = 0
	}
}

// trim frees the empty chunks, if they are many.
func (a *arena) trim() {
	for len(a.chunks) > 0 && a.chunks[len(a.chunks)-1].used == 0 && a.wasteful() {
		last := len(a.chunks) - 1
		a.chunks[last] = chunk{}
		a.chunks = a.chunks[:last]
	}
}

// arenas has an arena for each type that it has been asked for.
type arenas struct {
	byType []int32 // from Type.index to 1 more than a place in all, or 0
	all    []arena
}

// take returns room for n values of t, or nil for none.
func (m *arenas) take(t *Type, n int) pointer {
	if n == 0 {
		return nil
	}
	if int(t.index) >= len(m.byType) || m.byType[t.index] == 0 {
		m.open(t)
	}
	return m.all[m.byType[t.index]-1].take(n)
}

func (m *arenas) open(t *Type) {
	if missing := int(t.index) + 1 - len(m.byType); missing > 0 {
		m.byType = append(m.byType, make([]int32, missing)...)
	}
	m.all = append(m.all, arena{typ: t})
	m.byType[t.index] = int32(len(m.all))
}

// copyOf returns a shallow copy of n values.
func (m *arenas) copyOf(t *Type, src pointer, n int) pointer {
	if int(t.index) < len(m.byType) && m.byType[t.index] != 0 && t.Plain {
		// Most slices are short, so the calls of the general case would be most of their cost.
		if a := &m.all[m.byType[t.index]-1]; a.current < len(a.chunks) {
			if c := &a.chunks[a.current]; n < c.capacity-c.used {
				dst := t.item(c.data, c.used)
				c.used += n
				copy(t.bytesOf(dst, n), t.bytesOf(src, n))
				return dst
			}
		}
	}
	dst := m.take(t, n)
	t.Assign(dst, src, n)
	return dst
}

// unbox returns the type of what the interface at p holds, and a shallow copy
// of it. The type is nil for a nil interface.
func (m *arenas) unbox(t *Type, p pointer) (*Type, pointer) {
	held := t.At(p).Elem()
	if !held.IsValid() {
		return nil, nil
	}
	inner := Of(held.Type())
	value := m.take(inner, 1)
	inner.At(value).Set(held)
	return inner, value
}

// entries are a map's keys and values in two arrays.
type entries struct {
	keys, values pointer
	n            int
}

// entriesOf returns a shallow copy of the entries of a map of type t, in no fixed order.
func (m *arenas) entriesOf(t *Type, of reflect.Value) entries {
	n := of.Len()
	e := entries{m.take(t.key, n), m.take(t.elem, n), n}
	for i, it := 0, of.MapRange(); i < n && it.Next(); i++ {
		t.key.At(t.key.item(e.keys, i)).SetIterKey(it)
		t.elem.At(t.elem.item(e.values, i)).SetIterValue(it)
	}
	return e
}

// putIn adds the entries to a map of type t.
func (e entries) putIn(t *Type, to reflect.Value) {
	for i := range e.n {
		to.SetMapIndex(t.key.At(t.key.item(e.keys, i)), t.elem.At(t.elem.item(e.values, i)))
	}
}

// reset empties scratch space after a use.
func (m *arenas) reset() {
	for i := range m.all {
		m.all[i].rewind()
		m.all[i].wipe()
	}
}

// rewind starts to overwrite what m holds. Call settle when it is filled again.
func (m *arenas) rewind() {
	for i := range m.all {
		m.all[i].rewind()
	}
}

func (m *arenas) settle() {
	for i := range m.all {
		m.all[i].trim()
		m.all[i].wipe()
	}
}

func (m *arenas) bytes() int {
	total := sliceBytes(m.byType) + sliceBytes(m.all)
	for i := range m.all {
		a := &m.all[i]
		_, capacity := a.count()
		total += capacity*int(a.typ.Size) + sliceBytes(a.chunks)
	}
	return total
}

func sliceBytes[T any](list []T) int { return cap(list) * int(reflect.TypeFor[T]().Size()) }
