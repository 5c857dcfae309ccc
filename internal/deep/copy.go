package deep

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Copy makes dst, which must be addressable, a copy of src that shares no
// pointer, slice or map with it. Pointers, maps and equal slices that are shared
// within src, or form cycles, do so in the copy. Slices that only overlap, and
// pointers into another value, become separate.
//
// These are assigned as they are: functions, channels, pointers that
// [HasIdentity], and fields tagged `ecs:"-"` that files and editors do not show.
func Copy(dst, src reflect.Value) { copyValue(dst, src, nil, false) }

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
	copyValue(dst, src, func(p pointer) { *(*E)(p) = remap(*(*E)(p)) }, false)
}

// Entities calls f for each entity in v but the zero one. Those in a map come in
// no fixed order. E is ecs.Entity.
func Entities[E any](v reflect.Value, f func(E)) {
	if !Of(v.Type()).Flat() {
		copyValue(reflect.Value{}, v, func(p pointer) { f(*(*E)(p)) }, true)
	}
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

// copyValue copies src to dst. If it is only looking for entities, there is no dst.
func copyValue(dst, src reflect.Value, visit func(entity pointer), looking bool) {
	t := Of(src.Type())
	if !looking {
		dst.Set(src)
		if t.holds[scopeExposed]&holdsReference == 0 {
			t.eachEntity(dst.Addr().UnsafePointer(), 1, scopeExposed, visit)
			return
		}
	}
	c := copiers.Get().(*Copier)
	c.looking = looking
	if looking {
		dst = t.At(c.staging.take(t, 1))
		dst.Set(src)
	}
	c.finish(t, dst.Addr().UnsafePointer(), visit)
	copiers.Put(c)
}

// A Copier copies several values at once, so that what they share with each
// other stays shared. Assign each, pass it to Add, and then call Detach. The
// zero value is ready, and only assigns the fields that are not state.
type Copier struct {
	// Keep, if set, reports whether p, a pointer or map of type t, is to stay as it is.
	Keep func(t reflect.Type, p unsafe.Pointer) bool

	scope   scope
	strict  bool // what cannot be copied is an error
	looking bool // the copy will be thrown away, so only the way to entities is copied
	err     error

	seen    seen
	copies  []pointer
	work    []span
	staged  []staged
	staging arenas
}

// NewCopier returns a copier that enters the same fields as [Copy].
func NewCopier() *Copier { return &Copier{scope: scopeExposed} }

// A span is an array of values that still share their references with the original.
type span struct {
	typ  *Type
	data pointer
	n    int
}

// staged is the contents of a map or an interface. They are put in when they
// are complete, as they cannot be changed afterwards.
type staged struct {
	typ   *Type
	to    reflect.Value
	items entries
}

// Add notes a value that has just been assigned, for [Copier.Detach].
func (c *Copier) Add(t *Type, p unsafe.Pointer) { c.queue(t, p, 1) }

// AddValue is [Copier.Add] for an addressable value.
func (c *Copier) AddValue(v reflect.Value) { c.Add(Of(v.Type()), v.Addr().UnsafePointer()) }

// Detach replaces all that the added values refer to with copies. What they
// share with each other stays shared.
func (c *Copier) Detach() {
	if len(c.work) > 0 {
		c.run(nil)
	}
}

// DetachRemap is [Copier.Detach], and puts each entity but the zero one through remap. E is ecs.Entity.
func DetachRemap[E any](c *Copier, remap func(E) E) {
	c.run(func(p pointer) { *(*E)(p) = remap(*(*E)(p)) })
}

func (c *Copier) finish(t *Type, p pointer, visit func(entity pointer)) {
	c.queue(t, p, 1)
	c.run(visit)
}

func (c *Copier) queue(t *Type, p pointer, n int) {
	if n > 0 && t.holds[c.scope] != 0 {
		c.work = append(c.work, span{t, p, n})
	}
}

func (c *Copier) run(visit func(entity pointer)) {
	for i := 0; i < len(c.work); i++ {
		s := c.work[i]
		s.typ.eachEntity(s.data, s.n, c.scope, visit)
		c.detachAll(s, s.typ, s.data, s.n)
	}
	// Inner values were staged later, and must be in place before the outer ones are.
	for _, s := range slices.Backward(c.staged) {
		if s.to.Kind() == reflect.Map {
			s.items.putIn(s.typ, s.to)
		} else {
			s.to.Set(s.typ.At(s.items.values))
		}
	}
	c.seen.reset()
	c.staging.reset()
	c.copies, c.work, c.staged = emptied(c.copies), emptied(c.work), emptied(c.staged)
}

// emptied returns list with no items, and nothing left in it for the collector to keep.
func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// eachEntity visits the entities that n values hold in themselves, but for the zero one.
func (t *Type) eachEntity(data pointer, n int, within scope, visit func(entity pointer)) {
	if visit == nil || t.holds[within]&holdsEntity == 0 {
		return
	}
	for i := range n {
		for _, leaf := range t.leaves {
			switch p := add(t.item(data, i), leaf.offset); {
			case leaf.scope > within:
			case leaf.kind == kindArray:
				leaf.elem.eachEntity(p, leaf.length, within, visit)
			case leaf.kind == kindEntity && *(*uint64)(p) != 0:
				visit(p)
			}
		}
	}
}

// detachAll works on n values of t that lie within a span.
func (c *Copier) detachAll(within span, t *Type, data pointer, n int) {
	for _, leaf := range t.leaves {
		if leaf.scope > c.scope || leaf.holds[c.scope]&^holdsEntity == 0 {
			continue
		}
		for i := range n {
			c.detach(within, leaf.Type, add(t.item(data, i), leaf.offset))
		}
	}
}

func (c *Copier) detach(within span, t *Type, p pointer) {
	switch t.kind {
	case kindArray:
		c.detachAll(within, t.elem, p, t.length)
	case kindPointer:
		target := (*pointer)(p)
		if *target != nil && t.elem.Size > 0 && !c.keeps(t, *target) {
			*target = c.copyArray(t.elem, *target, 1, markPointer)
		}
	case kindSlice:
		if s := (*sliceHeader)(p); s.data != nil {
			s.data, s.cap = c.copyArray(t.elem, s.data, s.len, s.len), s.len
		}
	case kindMap:
		c.detachMap(t, (*pointer)(p))
	case kindInterface:
		if inner, value := c.staging.unbox(t, p); inner != nil && inner.holds[c.scope] != 0 {
			c.queue(inner, value, 1)
			c.staged = append(c.staged, staged{inner, t.At(p), entries{values: value}})
		}
	default:
		if c.strict && c.err == nil && (t.kind != kindOpaque || !t.At(p).IsZero()) {
			offset := (uintptr(p) - uintptr(within.data)) % within.typ.Size
			c.err = fmt.Errorf("%s%s, a %s", within.typ.Name, within.typ.pathAt(offset, t), t.Name)
		}
	}
}

func (c *Copier) keeps(t *Type, p pointer) bool { return c.Keep != nil && c.Keep(t.Go, p) }

func (c *Copier) copyArray(t *Type, data pointer, n, length int) pointer {
	if c.looking && t.Flat() {
		return data
	}
	i, isNew := c.seen.add(markOf(t, data, length), uint64(len(c.copies)))
	if isNew {
		fresh := t.Allocate(n)
		t.Assign(fresh, data, n)
		c.copies = append(c.copies, fresh)
		c.queue(t, fresh, n)
	}
	return c.copies[i]
}

func (c *Copier) detachMap(t *Type, m *pointer) {
	if *m == nil || c.keeps(t, *m) || c.looking && t.key.Flat() && t.elem.Flat() {
		return
	}
	i, isNew := c.seen.add(markOf(t, *m, markMap), uint64(len(c.copies)))
	if isNew {
		items := c.staging.entriesOf(t, t.mapAt(m))
		fresh := reflect.MakeMapWithSize(t.Go, items.n)
		c.copies = append(c.copies, fresh.UnsafePointer())
		c.queue(t.key, items.keys, items.n)
		c.queue(t.elem, items.values, items.n)
		c.staged = append(c.staged, staged{t, fresh, items})
	}
	*m = c.copies[i]
}
