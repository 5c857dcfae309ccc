package deep

import (
	"reflect"
	"sync"
)

// Copy makes dst, which must be addressable, a copy of src that shares no
// pointer, slice or map with it. Pointers, maps and equal slices that are shared
// within src, or form cycles, do so in the copy. Slices that only overlap, and
// pointers into another value, become separate.
//
// These are assigned as they are: functions, channels, pointers that
// [HasIdentity], and fields tagged `ecs:"-"` that files and editors do not show.
func Copy(dst, src reflect.Value) { copyValue(dst, src, nil) }

// Clone returns an addressable [Copy] of v.
func Clone(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	Copy(clone, v)
	return clone
}

// CopyRemap is [Copy], and puts each entity but the zero one through remap,
// unless that is nil. E is ecs.Entity.
func CopyRemap[E any](dst, src reflect.Value, remap func(E) E) {
	if remap == nil {
		Copy(dst, src)
		return
	}
	copyValue(dst, src, func(p pointer) { *(*E)(p) = remap(*(*E)(p)) })
}

// Remap puts each entity but the zero one in some addressable values through remap, in
// place, so that all that they share stays shared. An entity in slices that overlap
// goes through more than once. E is ecs.Entity.
func Remap[E any](values []reflect.Value, remap func(E) E) {
	c := Copier{scope: scopeExposed, inPlace: true}
	for _, v := range values {
		c.AddValue(v)
	}
	DetachRemap(&c, remap)
}

// CopyAll is [Copy] of every field, however it is tagged. It fails, naming the
// field, on a function, channel, lock, unsafe pointer or part of the engine.
func CopyAll[T any](src *T) (*T, error) {
	c := Copier{scope: scopeAll, strict: true}
	t, value := Of(reflect.TypeFor[T]()), new(*src)
	// What points back at src must come to point at the copy.
	c.seen.add(markOf(t, pointer(src), markPointer), 0)
	c.copies = append(c.copies, pointer(value))
	c.finish(t, pointer(value), nil)
	if c.err != nil {
		return nil, c.err
	}
	return value, nil
}

var copiers = sync.Pool{New: func() any { return NewCopier() }}

func copyValue(dst, src reflect.Value, visit func(entity pointer)) {
	dst.Set(src)
	t, value := Of(src.Type()), dst.Addr().UnsafePointer()
	if t.holds[scopeExposed]&holdsReference == 0 {
		t.eachEntity(value, 1, scopeExposed, visit)
		return
	}
	c := copiers.Get().(*Copier)
	c.finish(t, value, visit)
	copiers.Put(c)
}
