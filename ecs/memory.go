package ecs

import (
	"reflect"
	"unsafe"
)

// All pointer arithmetic of the package is in this file, under three rules.
//
//  1. Values that hold pointers live in memory allocated with their own type,
//     and each pointer is written as a pointer, so the collector sees them.
//     Only plain values, which hold none, are moved as bytes.
//  2. A pointer always lies inside its allocation: never one past the end.
//     Columns have a spare row, so that a loop may step past its last.
//     Nothing is added to nil, as the compiler assumes that no sum is nil.
//  3. A pointer is converted only to the type that it was allocated for.
type pointer = unsafe.Pointer

// element returns the address of item i of an array.
func element(base pointer, i int, size uintptr) pointer {
	return unsafe.Add(base, uintptr(i)*size)
}

// item is element for a type known at compile time.
func item[T any](base pointer, i int) *T {
	return (*T)(unsafe.Add(base, uintptr(i)*unsafe.Sizeof(*(*T)(base))))
}

// optionalItem is item for a column that may be nil.
func optionalItem[T any](base pointer, i int) *T {
	offset := uintptr(i) * unsafe.Sizeof(*(*T)(base))
	if base != nil {
		base = unsafe.Add(base, offset)
	}
	return (*T)(base)
}

// next steps to the following item of a column that may be nil.
func next[T any](p *T) *T {
	if p != nil {
		p = (*T)(unsafe.Add(pointer(p), unsafe.Sizeof(*p)))
	}
	return p
}

func field(base pointer, offset uintptr) pointer { return unsafe.Add(base, offset) }

// sliceAt returns the n values at p, or nil if p is nil.
func sliceAt[T any](p *T, n int) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice(p, n)
}

func bytesAt(p pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// value returns the settable value at p.
func (s *shape) value(p pointer) reflect.Value { return s.about.At(p) }

// allocate returns n zero values, at an address that is never nil.
func (s *shape) allocate(n int) pointer { return s.about.Allocate(n) }

// assign is *dst = *src.
func (s *shape) assign(dst, src pointer) {
	switch {
	case s.plain:
		copy(bytesAt(dst, s.size), bytesAt(src, s.size))
	case s.typed != nil:
		s.typed.assign(dst, src)
	default:
		s.about.Assign(dst, src, 1)
	}
}

// assignRange copies n values from src[from:] to dst[to:].
func (s *shape) assignRange(dst pointer, to int, src pointer, from, n int) {
	if n == 0 {
		return
	}
	dst, src = element(dst, to, s.size), element(src, from, s.size)
	switch {
	case s.plain:
		copy(bytesAt(dst, uintptr(n)*s.size), bytesAt(src, uintptr(n)*s.size))
	case s.typed != nil:
		s.typed.assignRange(dst, src, n)
	default:
		s.about.Assign(dst, src, n)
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
	switch {
	case n == 0:
	case s.plain:
		clear(bytesAt(element(base, from, s.size), uintptr(n)*s.size))
	case s.typed != nil:
		s.typed.clear(element(base, from, s.size), n)
	default:
		s.about.Clear(element(base, from, s.size), n)
	}
}

// shift is *dst, *gap = *gap, *end, and then releases what end refers to. Any
// two may be the same.
func (s *shape) shift(dst, gap, end pointer) {
	if s.typed != nil {
		s.typed.shift(dst, gap, end)
		return
	}
	s.assign(dst, gap)
	s.assign(gap, end)
	if !s.plain {
		s.about.Clear(end, 1)
	}
}

// shift is shape.shift for one piece of a route.
func shift[T byte | [4]byte | [8]byte | [16]byte](p *piece, row, last, to int) {
	from, dst, stride := p.from, p.to, int(p.stride)
	gap := (*T)(unsafe.Add(from, row*stride))
	if dst != nil {
		*(*T)(unsafe.Add(dst, to*stride)) = *gap
	}
	*gap = *(*T)(unsafe.Add(from, last*stride))
}

// assigner does without reflection what a shape needs for a type with pointers.
type assigner interface {
	assign(dst, src pointer)
	assignRange(dst, src pointer, n int)
	clear(p pointer, n int)
	shift(dst, gap, end pointer)
}

type assignerOf[T any] struct{}

func (*assignerOf[T]) assign(dst, src pointer) { *(*T)(dst) = *(*T)(src) }

func (*assignerOf[T]) assignRange(dst, src pointer, n int) {
	copy(sliceAt((*T)(dst), n), sliceAt((*T)(src), n))
}

func (*assignerOf[T]) clear(p pointer, n int) { clear(sliceAt((*T)(p), n)) }

func (*assignerOf[T]) shift(dst, gap, end pointer) {
	var zero T
	*(*T)(dst) = *(*T)(gap)
	*(*T)(gap) = *(*T)(end)
	*(*T)(end) = zero
}
