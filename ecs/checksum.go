package ecs

import (
	"cmp"
	"math"
	"math/bits"
	"reflect"
	"slices"
)

// Checksum returns a hash of the simulation's state: the entities with their
// indices, order, components and relations, the order of free indices, and the
// resources that are not transient. It panics inside a loop.
//
// It is the same on every platform. It ignores padding, addresses, capacities,
// the order of maps, the bits of a NaN, which dead entity a handle refers to,
// empty tables, and the order in which types and queries were made. It leaves
// out the fields that [World.Snapshot] does not follow. Renaming a type
// changes it. It detects accidents, not forgery.
func (w *World) Checksum() uint64 {
	w.refuseDeferred("Checksum")
	h := &w.hasher
	h.sum, h.depth, h.inKey = 0, 0, false
	defer func() { clear(h.known) }()

	h.add(uint64(w.alive))
	for i := w.free; i != 0; i = w.slots[i].row {
		h.add(uint64(i))
	}
	for _, t := range w.everything.matches() {
		if len(t.entities) > 0 {
			h.table(t)
		}
	}
	for _, r := range w.resources.sorted {
		if r.isState() {
			h.text(r.name)
			h.values(r.shape, r.data, 1, 0)
		}
	}
	return h.sum ^ h.sum>>32
}

type hasher struct {
	world *World
	sum   uint64
	known map[reference]uint64 // so that shared values are walked once, and cycles end
	depth nesting
	inKey bool // a pointer in a map's key stands for its address, so it is not followed
}

// mix is one to one in each argument, so a single changed value always shows.
func mix(sum, v uint64) uint64 {
	const odd1, odd2 = 0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9
	v = (v + 1) * odd1
	return bits.RotateLeft64(sum^v^v>>32, 29) * odd2
}

func (h *hasher) add(v uint64) { h.sum = mix(h.sum, v) }

func (h *hasher) flag(set bool) {
	if set {
		h.add(1)
	} else {
		h.add(0)
	}
}

func (h *hasher) text(s string) {
	h.add(uint64(len(s)))
	var word uint64
	for i := range len(s) {
		if word = word<<8 | uint64(s[i]); i%8 == 7 || i == len(s)-1 {
			h.add(word)
		}
	}
}

func (h *hasher) table(t *table) {
	h.add(uint64(len(t.entities)))
	for _, e := range t.entities {
		h.add(uint64(e.Index()))
	}
	for i, c := range t.components {
		h.text(c.name)
		h.values(c.shape, t.columns[i], len(t.entities), c.size)
		if c.relation != nil {
			for _, e := range t.entities {
				l := c.relation.linkOf(e)
				h.add(uint64(l.target)<<32 | uint64(l.next))
			}
		}
	}
}

// values hashes n values that lie stride bytes apart, one field of them all at
// a time, so that the type is looked at once and not n times.
func (h *hasher) values(s *shape, p pointer, n int, stride uintptr) {
	if n == 0 || s.size == 0 {
		return
	}
	switch s.kind {
	case kindIgnored:
	case kindStruct:
		for _, f := range s.fields {
			h.values(f.shape, field(p, f.offset), n, stride)
		}
	case kindSigned:
		h.sum = mixIntegers[int8, int16, int32, int64](h.sum, s.size, p, n, stride)
	case kindUnsigned:
		h.sum = mixIntegers[uint8, uint16, uint32, uint64](h.sum, s.size, p, n, stride)
	case kindFloat:
		if s.size == 4 {
			h.sum = mixFloats[float32](h.sum, p, n, stride)
		} else {
			h.sum = mixFloats[float64](h.sum, p, n, stride)
		}
	default:
		for i := range n {
			h.value(s, element(p, i, stride))
		}
	}
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func mixIntegers[T1, T2, T4, T8 integer](sum uint64, size uintptr, p pointer, n int, stride uintptr) uint64 {
	for i := range n {
		switch v := element(p, i, stride); size {
		case 1:
			sum = mix(sum, uint64(*(*T1)(v)))
		case 2:
			sum = mix(sum, uint64(*(*T2)(v)))
		case 4:
			sum = mix(sum, uint64(*(*T4)(v)))
		default:
			sum = mix(sum, uint64(*(*T8)(v)))
		}
	}
	return sum
}

// mixFloats treats all NaNs alike, as processors differ in the bits they give one.
func mixFloats[T float32 | float64](sum uint64, p pointer, n int, stride uintptr) uint64 {
	for i := range n {
		v := float64(*(*T)(element(p, i, stride)))
		if math.IsNaN(v) {
			v = math.NaN()
		}
		sum = mix(sum, math.Float64bits(v))
	}
	return sum
}

func (h *hasher) value(s *shape, p pointer) {
	switch s.kind {
	case kindOpaque:
		h.flag(*(*pointer)(p) != nil)
	case kindEntity:
		if e := *(*Entity)(p); e.IsZero() || h.world.Alive(e) {
			h.add(uint64(e.Index()))
		} else {
			h.add(MaxEntities + 1)
		}
	case kindString:
		h.text(*(*string)(p))
	case kindArray:
		h.values(s.elem, p, s.length, s.elem.size)
	default:
		h.depth.enter(s)
		h.follow(s, p)
		h.depth--
	}
}

// follow hashes what a reference leads to. Nil slices and maps count as empty.
func (h *hasher) follow(s *shape, p pointer) {
	switch s.kind {
	case kindSlice:
		slice := (*sliceHeader)(p)
		h.add(uint64(slice.len))
		h.values(s.elem, slice.data, slice.len, s.elem.size)
	case kindInterface:
		v := s.value(p).Elem()
		if h.flag(v.IsValid()); v.IsValid() {
			inner := h.world.shapes.of(v.Type())
			h.text(inner.name)
			h.values(inner, addressable(v).Addr().UnsafePointer(), 1, 0)
		}
	case kindMap:
		m := s.value(p)
		if h.add(uint64(m.Len())); m.Len() > 0 {
			h.once(reference{m.UnsafePointer(), s}, func() { h.entries(s, m) })
		}
	default:
		to := *(*pointer)(p)
		if h.flag(to != nil); to != nil && !h.inKey && !h.world.resources.holds(s.elem.typ, to) {
			h.once(reference{to, s}, func() { h.values(s.elem, to, 1, 0) })
		}
	}
}

// apart returns the hash of what walk adds, and leaves the sum as it was.
func (h *hasher) apart(walk func()) uint64 {
	outer := h.sum
	h.sum = 0
	walk()
	inner := h.sum
	h.sum = outer
	return inner
}

func (h *hasher) once(ref reference, walk func()) {
	sum, ok := h.known[ref]
	if !ok {
		if h.known == nil {
			h.known = map[reference]uint64{}
		}
		h.known[ref] = 0
		sum = h.apart(walk)
		h.known[ref] = sum
	}
	h.add(sum)
}

// entries adds up a map's entries. It walks them in the order of their keys'
// hashes, because a cycle hashes by where it is entered.
func (h *hasher) entries(s *shape, m reflect.Value) {
	type entry struct {
		key   uint64
		value pointer
	}
	entries := make([]entry, 0, m.Len())
	key, values := reflect.New(s.key.typ), s.elem.allocate(m.Len())
	h.inKey = true
	for it := m.MapRange(); it.Next(); {
		value := element(values, len(entries), s.elem.size)
		key.Elem().SetIterKey(it)
		s.elem.value(value).SetIterValue(it)
		entries = append(entries, entry{h.apart(func() { h.values(s.key, key.UnsafePointer(), 1, 0) }), value})
	}
	h.inKey = false
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	var total uint64
	for _, e := range entries {
		total += mix(e.key, h.apart(func() { h.values(s.elem, e.value, 1, 0) }))
	}
	h.add(total)
}
