package deep

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A Copier copies several values at once, so that what they share with each
// other stays shared. Assign each, pass it to Add, and then call Detach. The
// zero value is ready, and only assigns the fields that are not state.
type Copier struct {
	// Keep, if set, reports whether p, a pointer or map of type t, is to stay as it is.
	Keep func(t reflect.Type, p unsafe.Pointer) bool

	scope  scope
	strict bool // what cannot be copied is an error
	// inPlace keeps the references, and changes only the entities behind them.
	inPlace bool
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
	if n > 0 && c.enters(t) {
		c.work = append(c.work, span{t, p, n})
	}
}

func (c *Copier) run(visit func(entity pointer)) {
	for i := 0; i < len(c.work); i++ { //nolint:intrange // the list grows meanwhile
		s := c.work[i]
		s.typ.eachEntity(s.data, s.n, c.scope, visit)
		c.detachAll(s, s.typ, s.data, s.n)
	}
	// Inner values were staged later, and must be in place before the outer ones are.
	for _, s := range slices.Backward(c.staged) {
		if s.to.Kind() == reflect.Map {
			s.to.Clear()
			s.items.putIn(s.typ, s.to)
		} else {
			s.to.Set(s.typ.At(s.items.values))
		}
	}
	c.seen.reset()
	c.staging.reset()
	c.copies = emptied(c.copies)
	c.work = emptied(c.work)
	c.staged = emptied(c.staged)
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
		if target := (*pointer)(p); *target != nil && t.elem.Size > 0 && !c.keeps(t, *target) {
			c.detachArray(t.elem, target, 1, markPointer)
		}
	case kindSlice:
		s := (*sliceHeader)(p)
		if s.data != nil {
			c.detachArray(t.elem, &s.data, s.len, s.len)
		}
		if !c.inPlace {
			s.cap = s.len
		}
	case kindMap:
		if m := (*pointer)(p); *m != nil && !c.keeps(t, *m) {
			c.detachMap(t, m)
		}
	case kindInterface:
		if inner, value := c.staging.unbox(t, p); inner != nil && c.enters(inner) {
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

// enters reports whether there is anything to do within a value of t.
func (c *Copier) enters(t *Type) bool {
	holds := t.holds[c.scope]
	switch {
	case c.strict:
		return holds != 0
	case c.inPlace && holds&holdsLock != 0:
		return false // other goroutines may be using it
	}
	return holds&(holdsReference|holdsEntity) != 0
}

// detachArray works on the n values that *data points at. length is that of their mark.
func (c *Copier) detachArray(t *Type, data *pointer, n, length int) {
	i, isNew := c.seen.add(markOf(t, *data, length), uint64(len(c.copies)))
	if c.inPlace {
		if isNew {
			c.queue(t, *data, n)
		}
		return
	}
	if isNew {
		fresh := t.Allocate(n)
		t.Assign(fresh, *data, n)
		c.copies = append(c.copies, fresh)
		c.queue(t, fresh, n)
	}
	*data = c.copies[i]
}

func (c *Copier) detachMap(t *Type, m *pointer) {
	if c.inPlace && !c.enters(t.key) && !c.enters(t.elem) {
		return
	}
	i, isNew := c.seen.add(markOf(t, *m, markMap), uint64(len(c.copies)))
	if isNew {
		to := t.mapAt(m)
		items := c.staging.entriesOf(t, to)
		if !c.inPlace {
			to = reflect.MakeMapWithSize(t.Go, items.n)
		}
		c.copies = append(c.copies, to.UnsafePointer())
		c.queue(t.key, items.keys, items.n)
		c.queue(t.elem, items.values, items.n)
		c.staged = append(c.staged, staged{t, to, items})
	}
	if !c.inPlace {
		*m = c.copies[i]
	}
}
