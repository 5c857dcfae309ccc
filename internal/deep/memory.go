package deep

import (
	"bytes"
	"reflect"
	"runtime"
	"unsafe"
)

// All pointer arithmetic of the package is in this file, under three rules.
//
//  1. Values live in memory allocated with their own type, and each word that
//     holds a pointer is written as a pointer, so that the collector sees it.
//  2. A pointer always lies inside its allocation: never one past the end.
//  3. An address held as a number is only compared, never made a pointer again.
type pointer = unsafe.Pointer

const wordSize = unsafe.Sizeof(uintptr(0))

// sliceHeader is the layout of every slice.
type sliceHeader struct {
	data     pointer
	len, cap int
}

func add(base pointer, offset uintptr) pointer { return unsafe.Add(base, offset) }

// item returns the address of value i of an array of t.
func (t *Type) item(base pointer, i int) pointer { return unsafe.Add(base, uintptr(i)*t.Size) }

func (t *Type) bytesOf(p pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*t.Size)
}

func textBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func textAddress(s string) uintptr { return uintptr(pointer(unsafe.StringData(s))) }

// wordBytes views words as bytes. Every supported processor is little-endian.
func wordBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(pointer(unsafe.SliceData(words))), 8*len(words))
}

// At returns the value at p, which can be set even if it is an unexported field.
func (t *Type) At(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.Go, p).Elem() }

// mapAt returns the map of type t whose one word is at p.
func (t *Type) mapAt(p *pointer) reflect.Value { return t.At(pointer(p)) }

// Allocate returns n zero values, at an address that is never nil.
func (t *Type) Allocate(n int) unsafe.Pointer {
	switch {
	case t.Plain:
		return pointer(unsafe.SliceData(make([]uint64, (uintptr(n)*t.Size+7)/8)))
	case n == 1:
		return reflect.New(t.Go).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(t.Go), n, n).UnsafePointer()
}

// Assign copies n values, as an assignment does. The two ranges are the same or do not overlap.
func (t *Type) Assign(dst, src unsafe.Pointer, n int) {
	if t.Plain {
		copy(t.bytesOf(dst, n), t.bytesOf(src, n))
		return
	}
	// The pointers go first, a block at a time, so that the bytes are moved while in the cache.
	for first := 0; first < n; first += blockLength {
		to, from, count := t.item(dst, first), t.item(src, first), min(n-first, blockLength)
		for _, offset := range t.pointers {
			for at, end := offset, uintptr(count)*t.Size; at < end; at += t.Size {
				*(*pointer)(add(to, at)) = *(*pointer)(add(from, at))
			}
		}
		copy(t.bytesOf(to, count), t.bytesOf(from, count))
	}
}

// Clear zeroes n values.
func (t *Type) Clear(p unsafe.Pointer, n int) {
	if !t.Plain {
		for i := range n {
			for _, offset := range t.pointers {
				*(*pointer)(add(t.item(p, i), offset)) = nil
			}
		}
	}
	clear(t.bytesOf(p, n))
}

// update is Assign, but writes nothing where nothing differs. So data that
// never changes can be shared with other goroutines.
func (t *Type) update(dst, src pointer, n int) {
	if !bytes.Equal(t.bytesOf(dst, n), t.bytesOf(src, n)) {
		t.Assign(dst, src, n)
	}
}

// appendPointers adds the offsets of the pointer words of a t that lies at offset.
func appendPointers(list []uintptr, t reflect.Type, offset uintptr) []uintptr {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			list = appendPointers(list, f.Type, offset+f.Offset)
		}
	case reflect.Array:
		first := appendPointers(nil, t.Elem(), offset)
		for i := 0; len(first) > 0 && i < t.Len(); i++ {
			for _, word := range first {
				list = append(list, word+uintptr(i)*t.Elem().Size())
			}
		}
	case reflect.Interface:
		list = append(list, offset, offset+wordSize)
	case reflect.String, reflect.Slice, reflect.Map, reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		list = append(list, offset)
	default:
	}
	return list
}

// captures reports whether the function value f carries variables with it.
//
// A function that captures nothing is a constant of the program, which the
// linker puts with all the others, before the program's variables. A closure is
// on the heap, which lies after the variables or far before the constants.
func captures(f pointer) bool {
	const farBefore = 64 << 20
	plain := runtime.GC
	constants := uintptr(*(*pointer)(pointer(&plain)))
	variables := uintptr(pointer(&known))
	return uintptr(f) >= variables || uintptr(f)+farBefore < constants
}
