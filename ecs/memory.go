package ecs

import (
	"reflect"
	"unsafe"
)

// All pointer arithmetic of the package is in this file, under three rules.
//
//  1. Values that hold pointers live in memory allocated with their own type,
//     and are written only by typed assignment, so the collector sees them.
//     Only plain values, which hold none, are moved as bytes.
//  2. A pointer always lies inside its allocation: never one past the end.
//  3. A pointer is converted only to the type that it was allocated for.
type pointer = unsafe.Pointer

// element returns the address of item i of an array. A nil base with a zero
// size gives nil.
func element(base pointer, i int, size uintptr) pointer {
	return unsafe.Add(base, uintptr(i)*size)
}

func field(base pointer, offset uintptr) pointer { return unsafe.Add(base, offset) }

// sliceAt returns the n values at p, or nil if p is nil.
func sliceAt[T any](p pointer, n int) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice((*T)(p), n)
}

func bytesAt(p pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// sliceHeader is the layout of every slice.
type sliceHeader struct {
	data     pointer
	len, cap int
}

// valueAt returns the settable value at p, even if it is an unexported field.
func valueAt(t reflect.Type, p pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

// allocate returns n zero values, at an address that is never nil.
func (s *shape) allocate(n int) pointer {
	if s.plain {
		return pointer(unsafe.SliceData(make([]uint64, (uintptr(n)*s.size+7)/8)))
	}
	return reflect.MakeSlice(reflect.SliceOf(s.typ), n, n).UnsafePointer()
}

// assign is *dst = *src.
func (s *shape) assign(dst, src pointer) {
	switch {
	case s.plain:
		copy(bytesAt(dst, s.size), bytesAt(src, s.size))
	case s.typedAssign != nil:
		s.typedAssign(dst, src)
	default:
		valueAt(s.typ, dst).Set(valueAt(s.typ, src))
	}
}

func assignAs[T any](dst, src pointer) { *(*T)(dst) = *(*T)(src) }

// assignRange copies n values from src[from:] to dst[to:].
func (s *shape) assignRange(dst pointer, to int, src pointer, from, n int) {
	if n == 0 {
		return
	}
	dst, src = element(dst, to, s.size), element(src, from, s.size)
	if s.plain {
		copy(bytesAt(dst, uintptr(n)*s.size), bytesAt(src, uintptr(n)*s.size))
		return
	}
	for i := range n {
		s.assign(element(dst, i, s.size), element(src, i, s.size))
	}
}

// fill sets base[from:from+n] to the value at src.
func (s *shape) fill(base pointer, from, n int, src pointer) {
	if n == 0 {
		return
	}
	s.assign(element(base, from, s.size), src)
	for done := 1; done < n; done *= 2 {
		s.assignRange(base, from+done, base, from, min(done, n-done))
	}
}

// clear zeroes base[from:from+n].
func (s *shape) clear(base pointer, from, n int) {
	if n == 0 {
		return
	}
	if s.plain {
		clear(bytesAt(element(base, from, s.size), uintptr(n)*s.size))
		return
	}
	for i := range n {
		s.assign(element(base, from+i, s.size), s.zero)
	}
}

// evict takes one row out of each column and moves the last row into the gap.
// The value goes to row `to` of the column that the route names, if any.
func evict(routes []route, row, last, to int) {
	for _, r := range routes {
		c := r.from
		gap, end := element(c.data, row, c.size), element(c.data, last, c.size)
		dst := gap
		if r.to != nil {
			dst = element(r.to.data, to, c.size)
		}
		// Two overlapping moves cover every size from one width to twice that.
		switch n := c.plainSize; {
		case n-8 <= 8:
			shift[[8]byte](dst, gap, end, n-8)
		case n-16 <= 16:
			shift[[16]byte](dst, gap, end, n-16)
		case n-4 <= 4:
			shift[[4]byte](dst, gap, end, n-4)
		default:
			c.evict(dst, gap, end)
		}
	}
}

// shift is *a, *b = *b, *c for values of one T and `extra` more bytes.
func shift[T [4]byte | [8]byte | [16]byte](a, b, c pointer, extra uintptr) {
	tail := (*T)(unsafe.Add(b, extra))
	*(*T)(a), *(*T)(unsafe.Add(a, extra)), *(*T)(b), *tail = *(*T)(b), *tail, *(*T)(c), *(*T)(unsafe.Add(c, extra))
}
