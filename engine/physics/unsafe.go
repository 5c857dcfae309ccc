package physics

import "unsafe"

// sameBytes is a quick test for a == b, which is most of the cost of a body that sleeps. It may say
// false of equal values, whose padding or string addresses differ, so the caller then compares them properly.
// It says true of unequal ones only if they hold a NaN, which the state never does.
func sameBytes[T any](a, b *T) bool {
	size := unsafe.Sizeof(*a)
	return unsafe.String((*byte)(unsafe.Pointer(a)), size) == unsafe.String((*byte)(unsafe.Pointer(b)), size)
}
