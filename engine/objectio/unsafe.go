package objectio

import (
	"reflect"
	"runtime"
	"unsafe"

	"github.com/sortie/sortie/ecs"
)

// Each function here views memory as the type that reflection says it has, or
// as an integer of the same size. Each reflect.Value must be addressable.

// unlock makes an unexported field readable and settable.
func unlock(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}

// floatBits does not go through float64, which would change a signalling NaN.
func floatBits(v reflect.Value) uint64 {
	if v.Kind() == reflect.Float32 {
		return uint64(*(*uint32)(unsafe.Pointer(v.UnsafeAddr())))
	}
	return *(*uint64)(unsafe.Pointer(v.UnsafeAddr()))
}

func setFloatBits(v reflect.Value, bits uint64) {
	if v.Kind() == reflect.Float32 {
		*(*uint32)(unsafe.Pointer(v.UnsafeAddr())) = uint32(bits)
	} else {
		*(*uint64)(unsafe.Pointer(v.UnsafeAddr())) = bits
	}
}

func entityIn(v reflect.Value) *ecs.Entity { return (*ecs.Entity)(unsafe.Pointer(v.UnsafeAddr())) }

// ownString views as a string bytes that nothing will change again.
func ownString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// isPackageLevel reports whether a pointer leads to memory that the linker laid out, and not to the heap.
// The runtime gives such memory an empty cleanup, as it is never freed.
func isPackageLevel(pointer reflect.Value) bool {
	cleanup := runtime.AddCleanup((*byte)(pointer.UnsafePointer()), func(struct{}) {}, struct{}{})
	cleanup.Stop()
	return cleanup == runtime.Cleanup{}
}
