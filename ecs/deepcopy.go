package ecs

import "reflect"

// A copier copies values and all that they refer to. Pointers and maps that
// are shared in the original, or form cycles, do so in the copy.
type copier struct {
	world  *World
	copies map[reference]pointer
	depth  nesting
	// recycle says that the destination's old slices belong to it alone, as in
	// a snapshot, so their memory can be used again.
	recycle bool
	// bytes counts the memory that the copies' slices, maps and pointers refer to.
	bytes int
}

func (c *copier) start(recycle bool) {
	c.recycle, c.depth, c.bytes = recycle, 0, 0
	clear(c.copies)
}

func (c *copier) finish() { clear(c.copies) }

// values copies an array of n values.
func (c *copier) values(s *shape, dst, src pointer, n int) {
	if !s.deep {
		s.assignRange(dst, 0, src, 0, n)
		return
	}
	for i := range n {
		c.value(s, element(dst, i, s.size), element(src, i, s.size))
	}
}

func (c *copier) value(s *shape, dst, src pointer) {
	switch {
	case !s.deep:
		s.assign(dst, src)
	case s.kind == kindStruct:
		for _, f := range s.fields {
			c.value(f.shape, field(dst, f.offset), field(src, f.offset))
		}
	case s.kind == kindArray:
		c.values(s.elem, dst, src, s.length)
	default:
		c.depth.enter(s)
		switch s.kind {
		case kindSlice:
			c.slice(s, (*sliceHeader)(dst), (*sliceHeader)(src))
		case kindInterface:
			c.dynamic(s.value(dst), s.value(src))
		default:
			c.shared(s, dst, src)
		}
		c.depth--
	}
}

func (c *copier) slice(s *shape, dst, src *sliceHeader) {
	if src.data == nil {
		*dst = sliceHeader{}
		return
	}
	if !c.recycle || dst.data == nil || dst.cap < src.len {
		*dst = sliceHeader{data: s.elem.allocate(src.len), cap: src.len}
	}
	dst.len = src.len
	c.bytes += dst.cap * int(s.elem.size)
	c.values(s.elem, dst.data, src.data, src.len)
}

// shared copies a pointer or a map, each of which is one word.
func (c *copier) shared(s *shape, dst, src pointer) {
	original := *(*pointer)(src)
	if original == nil || s.kind == kindPointer && c.world.resources.holds(s.elem.typ, original) {
		*(*pointer)(dst) = original
		return
	}
	ref := reference{original, s}
	if known, ok := c.copies[ref]; ok {
		*(*pointer)(dst) = known
		return
	}
	if c.copies == nil {
		c.copies = map[reference]pointer{}
	}
	if s.kind == kindPointer {
		fresh := reflect.New(s.elem.typ).UnsafePointer()
		c.bytes += int(s.elem.size)
		c.copies[ref], *(*pointer)(dst) = fresh, fresh
		c.value(s.elem, fresh, original)
		return
	}
	from := s.value(src)
	to := reflect.MakeMapWithSize(s.typ, from.Len())
	c.bytes += from.Len() * int(s.key.size+s.elem.size)
	c.copies[ref], *(*pointer)(dst) = to.UnsafePointer(), to.UnsafePointer()
	key, elem := reflect.New(s.key.typ).Elem(), reflect.New(s.elem.typ).Elem()
	for entries := from.MapRange(); entries.Next(); {
		key.SetIterKey(entries)
		elem.SetIterValue(entries)
		to.SetMapIndex(c.detached(s.key, key), c.detached(s.elem, elem))
	}
}

// dynamic copies an interface.
func (c *copier) dynamic(dst, src reflect.Value) {
	if !src.IsNil() {
		if s := c.world.shapes.of(src.Elem().Type()); s.deep {
			src = c.detached(s, addressable(src.Elem()))
		}
	}
	dst.Set(src)
}

// detached returns a value equal to v that shares no memory with it once
// assigned. v must be addressable.
func (c *copier) detached(s *shape, v reflect.Value) reflect.Value {
	if !s.deep {
		return v
	}
	fresh := reflect.New(s.typ)
	c.value(s, fresh.UnsafePointer(), v.Addr().UnsafePointer())
	return fresh.Elem()
}

func addressable(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}
