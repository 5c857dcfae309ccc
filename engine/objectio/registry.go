package objectio

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/deep"
)

// Registry holds the descriptions of types, and their names. Register
// everything first; after that it is safe for concurrent use.
type Registry struct {
	mu    sync.Mutex
	types map[reflect.Type]*Type
	names map[string]*Type // in lower case

	pointers     map[string]reflect.Value
	pointerNames map[namedPointer]string
}

// NewRegistry returns a registry that knows Go's basic types by their names,
// colours and durations as text, and that a [geom.Transform] has scale 1.
func NewRegistry() *Registry {
	r := &Registry{
		types: map[reflect.Type]*Type{}, names: map[string]*Type{},
		pointers: map[string]reflect.Value{}, pointerNames: map[namedPointer]string{},
	}
	for _, v := range []any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0,
	} {
		t := r.describe(reflect.TypeOf(v))
		t.Name = t.Go.Name()
		r.names[t.Name] = t
	}
	SetText(r, time.Duration.String, time.ParseDuration)
	SetText(r, formatColor[color.RGBA], parseColor[color.RGBA])
	SetText(r, formatColor[color.NRGBA], parseColor[color.NRGBA])
	TypeFor[color.RGBA](r).Kind, TypeFor[color.NRGBA](r).Kind = KindColor, KindColor
	SetDefault(r, geom.At(0, 0))
	return r
}

// TypeOf describes g, registered or not. It panics if a tag is malformed.
func (r *Registry) TypeOf(g reflect.Type) *Type {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.describe(g)
}

// TypeFor describes T, as [Registry.TypeOf] does.
func TypeFor[T any](r *Registry) *Type { return r.TypeOf(reflect.TypeFor[T]()) }

// Lookup returns the type registered under name in any letter case, or nil.
func (r *Registry) Lookup(name string) *Type {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.names[strings.ToLower(name)]
}

// Implementations returns the registered types, sorted by name, that the interface type t can hold by value or by pointer.
func (r *Registry) Implementations(t *Type) []*Type {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := slices.SortedFunc(maps.Values(r.names), func(a, b *Type) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(all, func(c *Type) bool { return !reflect.PointerTo(c.Go).Implements(t.Go) })
}

// ErrClash means that a name or a type is registered already.
var ErrClash = errors.New("registered already")

// Register gives T the name by which files know it. Only types that are held
// in interfaces need one. Names that differ only by letter case clash.
// Registering the same type under the same name again does nothing.
func Register[T any](r *Registry, name string) error {
	t := TypeFor[T](r)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch other := r.names[strings.ToLower(name)]; {
	case name == "" || name[0] == '*':
		return fmt.Errorf("objectio: %q cannot name %v: a name is not empty and does not begin with *", name, t.Go)
	case other != nil && other != t:
		return fmt.Errorf("objectio: cannot register %v: the name %q is %w, for %v", t.Go, name, ErrClash, other.Go)
	case t.Name != "" && t.Name != name:
		return fmt.Errorf("objectio: cannot register %q: %v is %w, as %q", name, t.Go, ErrClash, t.Name)
	}
	t.Name = name
	r.names[strings.ToLower(name)] = t
	return nil
}

// Rename gives a registered type another name, and frees the one that it had. The new name must be free.
func (r *Registry) Rename(t *Type, name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.names, strings.ToLower(t.Name))
	t.Name = name
	r.names[strings.ToLower(name)] = t
}

type namedPointer struct {
	address uintptr
	of      reflect.Type
}

// RegisterPointer names a pointer to something that lives outside the world, such as a package-level
// variable or a sentinel error. Scenes and saved games then hold the name, and a load gives back
// the very same pointer, so == goes on working. What it points to is not saved.
func RegisterPointer[T any](r *Registry, name string, pointer T) error {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() || name == "" {
		panic(fmt.Sprintf("objectio: RegisterPointer of a %T as %q; pass a name, and a pointer that is not nil", pointer, name))
	}
	key := namedPointer{v.Pointer(), v.Type()}
	if other := r.pointerNames[key]; other != name && (other != "" || r.pointers[name].IsValid()) {
		return fmt.Errorf("objectio: cannot register a %T as %q: the name or the pointer is %w", pointer, name, ErrClash)
	}
	r.pointers[name] = v
	r.pointerNames[key] = name
	return nil
}

// IsRegisteredPointer reports whether v was given to [RegisterPointer]. A copy must not follow it.
func (r *Registry) IsRegisteredPointer(v reflect.Value) bool { return r.nameOfPointer(v) != "" }

func (r *Registry) nameOfPointer(v reflect.Value) string {
	if len(r.pointerNames) == 0 || v.Kind() != reflect.Pointer {
		return ""
	}
	return r.pointerNames[namedPointer{v.Pointer(), v.Type()}]
}

// SetDefault sets the value that a T has before a file is read into it.
// It takes the place of [Defaulter].
func SetDefault[T any](r *Registry, value T) {
	t := TypeFor[T](r)
	t.defaults = deep.Clone(reflect.ValueOf(&value).Elem())
}

// SetText makes T convert to and from text, as if it had the methods of
// [encoding.TextMarshaler] and [encoding.TextUnmarshaler].
func SetText[T any](r *Registry, format func(T) string, parse func(string) (T, error)) {
	t := TypeFor[T](r)
	t.Kind = KindText
	t.Fields, t.private = nil, nil
	t.format = func(v reflect.Value) (string, error) { return format(*v.Addr().Interface().(*T)), nil }
	t.parse = func(v reflect.Value, text string) error {
		value, err := parse(strings.Clone(text))
		if err == nil {
			*v.Addr().Interface().(*T) = value
		}
		return err
	}
}

// Integer is any integer type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// SetEnum names the values of T. A value with no name is written as a number.
func SetEnum[T Integer](r *Registry, names map[string]T) {
	t := TypeFor[T](r)
	if t.Go.PkgPath() == "" {
		panic(fmt.Sprintf("objectio: SetEnum would rename every %v; declare a type for the values", t.Go))
	}
	t.Kind, t.Enum = KindEnum, nil
	for name, value := range names {
		t.Enum = append(t.Enum, EnumValue{name, int64(value)})
	}
	slices.SortFunc(t.Enum, func(a, b EnumValue) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Name, b.Name)) })
}
