package ecs

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"time"
)

// maxNesting bounds how deeply snapshots and checksums follow references.
const maxNesting = 100_000

// A shape is what copying and hashing need to know about a type.
type shape struct {
	typ   reflect.Type
	name  string
	size  uintptr
	plain bool     // holds no pointers
	deep  bool     // refers to memory that a snapshot must copy
	zero  pointer  // a zero value, unless plain
	typed assigner // nil if plain, or known only by reflection

	nilPointer any // to typ

	kind      shapeKind
	fields    []shapeField
	key, elem *shape
	length    int // of an array
}

type shapeField struct {
	offset uintptr
	*shape
}

type shapeKind uint8

const (
	kindIgnored  shapeKind = iota // not state: assigned as it is, and never hashed
	kindOpaque                    // cannot be looked into: assigned as it is; only nil or not is hashed
	kindSigned                    // hashed as 64 bits, whatever the size of int
	kindUnsigned                  // and bool
	kindFloat
	kindEntity
	kindString
	kindStruct
	kindArray // and complex numbers
	kindSlice
	kindMap
	kindPointer
	kindInterface
)

type shapes map[reflect.Type]*shape

func compareTypes(a, b *shape) int {
	if order := cmp.Compare(a.name, b.name); order != 0 {
		return order
	}
	return cmp.Compare(a.typ.PkgPath(), b.typ.PkgPath())
}

// ignoredShape returns the shape of a t that is not state.
func ignoredShape(t reflect.Type) *shape {
	s := &shape{typ: t, name: t.String(), size: t.Size(), plain: isPlain(t), nilPointer: reflect.Zero(reflect.PointerTo(t)).Interface()}
	if !s.plain {
		s.zero = reflect.New(t).UnsafePointer()
	}
	return s
}

func (all shapes) of(t reflect.Type) *shape {
	if s := all[t]; s != nil {
		return s
	}
	s := ignoredShape(t)
	all[t] = s
	if isTransient(t) {
		return s
	}
	switch t.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		s.kind = kindSigned
	case reflect.Bool, reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		s.kind = kindUnsigned
	case reflect.Float32, reflect.Float64:
		s.kind = kindFloat
	case reflect.Complex64:
		s.kind, s.elem, s.length = kindArray, all.of(reflect.TypeFor[float32]()), 2
	case reflect.Complex128:
		s.kind, s.elem, s.length = kindArray, all.of(reflect.TypeFor[float64]()), 2
	case reflect.String:
		s.kind, s.typed = kindString, new(assignerOf[string])
	case reflect.Struct:
		all.describeStruct(s)
	case reflect.Array:
		s.kind, s.length, s.deep = kindArray, t.Len(), !s.plain // for a cycle that comes back here
		s.elem = all.of(t.Elem())
		s.deep = s.deep && s.elem.deep
	case reflect.Slice:
		s.kind, s.deep = kindSlice, true
		s.elem = all.of(t.Elem())
	case reflect.Map:
		s.kind, s.deep = kindMap, true
		s.key, s.elem = all.of(t.Key()), all.of(t.Elem())
	case reflect.Pointer:
		s.kind, s.typed = kindOpaque, new(assignerOf[pointer])
		if !HasIdentity(t) {
			s.kind, s.deep = kindPointer, true
			s.elem = all.of(t.Elem())
		}
	case reflect.Interface:
		s.kind, s.deep = kindInterface, true
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		s.kind, s.typed = kindOpaque, new(assignerOf[pointer])
	case reflect.Uintptr, reflect.Invalid: // an address
	}
	return s
}

func (all shapes) describeStruct(s *shape) {
	if s.typ.ConvertibleTo(reflect.TypeFor[Entity]()) {
		s.kind = kindEntity
		return
	}
	if pkg := s.typ.PkgPath(); pkg == "unique" || pkg == "weak" {
		return // their pointers mean something only by address
	}
	s.kind, s.deep = kindStruct, !s.plain // for a cycle that comes back here
	deep := false
	for f := range s.typ.Fields() {
		var fs *shape
		switch tag := f.Tag.Get("ecs"); {
		case f.Type.Size() == 0:
			continue
		case tag == "-" || f.Name == "_":
			fs = ignoredShape(f.Type)
		case tag == "":
			fs = all.of(f.Type)
		default:
			delete(all, s.typ)
			panic(fmt.Sprintf(`ecs: field %s.%s has the tag ecs:%q; the only one is ecs:"-"`, s.name, f.Name, tag))
		}
		s.fields = append(s.fields, shapeField{f.Offset, fs})
		deep = deep || fs.deep
	}
	s.deep = deep
}

func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() == 0 || isPlain(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isPlain(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.String, reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface,
		reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return false
	default:
		return true
	}
}

// isTransient reports whether t declares a Transient method. One that a struct
// gets from an embedded field covers only that field.
func isTransient(t reflect.Type) bool {
	marker := reflect.TypeFor[interface{ Transient() }]()
	if !t.Implements(marker) {
		return false
	}
	if t.Kind() == reflect.Pointer && t.Elem().Implements(marker) {
		return isTransient(t.Elem())
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && f.Type.Implements(marker) {
				return false
			}
		}
	}
	return true
}

// HasIdentity reports whether t is a pointer to something for which a copy is no
// substitute: a world or its tools, a type, a time zone or an error. Deep copies do not follow it.
func HasIdentity(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer {
		return false
	}
	if to := t.Elem(); to.PkgPath() == reflect.TypeFor[World]().PkgPath() {
		for _, name := range [...]string{"World", "Query", "Map", "Relation", "Snapshot"} {
			if strings.HasPrefix(to.Name(), name) {
				return true
			}
		}
	}
	return t == reflect.TypeFor[*time.Location]() ||
		t.Implements(reflect.TypeFor[reflect.Type]()) || t.Implements(reflect.TypeFor[error]())
}

// A reference is a pointer or map that has been met, with its type.
type reference struct {
	address pointer
	shape   *shape
}

// nesting counts the references that have been followed to get to a value.
type nesting int

func (n *nesting) enter(s *shape) {
	if *n++; *n > maxNesting {
		panic(fmt.Sprintf(`ecs: a %s lies more than %d references deep; flatten it, or tag its field ecs:"-"`, s.name, maxNesting))
	}
	if *n%256 == 0 && runtime.GOARCH == "wasm" {
		runtime.Gosched() // empties the browser's call stack, which is too small for the limit
	}
}
