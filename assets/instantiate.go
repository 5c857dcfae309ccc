package assets

import (
	"errors"
	"fmt"
	"reflect"
	"time"
)

// ErrNotCopyable is the result of [Instantiate] for a value that has no independent copy.
var ErrNotCopyable = errors.New("cannot be copied")

// Instantiate returns a deep copy of the resource called name, which it first
// loads if need be. The copy is the caller's, and shares only the resources
// that it has IDs of, and errors. Unexported fields are copied too.
//
// A value that holds a function, a channel, an unsafe pointer or a lock gives
// [ErrNotCopyable], unless *T has a method Clone() *T, which is then used instead.
func Instantiate[T any](owner Owner, name string) (*T, error) {
	s, kind := owner.scope(), kindOf[T]()
	if err := s.manager.loadable(kind, name); err != nil {
		return nil, err
	}
	v, err := s.manager.load(s, kind, name)
	if err != nil {
		return nil, err
	}
	if c, ok := v.value.(interface{ Clone() *T }); ok {
		return c.Clone(), nil
	}
	value := v.value.(*T)
	c := copier{copies: map[identity]reflect.Value{}}
	if err := c.detach(reflect.ValueOf(&value).Elem(), kind.Type().Name()); err != nil {
		return nil, named(name, err)
	}
	return value, nil
}

// identity stands for a pointer, map or slice, so that sharing and cycles are kept.
type identity struct {
	typ     reflect.Type
	address uintptr
	length  int
}

type copier struct{ copies map[identity]reflect.Value }

// detach replaces all that the addressable value v refers to with copies.
// field is the name of the nearest enclosing field, for errors.
func (c *copier) detach(v reflect.Value, field string) error {
	t := v.Type()
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if !v.IsNil() {
			return notCopyable(field, t)
		}
	case reflect.Struct:
		if t.PkgPath() == "sync" {
			return notCopyable(field, t)
		}
		for i := range t.NumField() {
			if err := c.detach(writable(v.Field(i)), t.Field(i).Name); err != nil {
				return err
			}
		}
	case reflect.Array:
		return c.detachElements(v, field)
	case reflect.Interface:
		if !v.IsNil() && !isConstant(t) {
			inner, err := c.copy(v.Elem(), field)
			v.Set(inner)
			return err
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !v.IsNil() && !isConstant(t) {
			return c.detachReference(v, field)
		}
	}
	return nil
}

func (c *copier) copy(v reflect.Value, field string) (reflect.Value, error) {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh, c.detach(fresh, field)
}

func (c *copier) detachReference(v reflect.Value, field string) error {
	t := v.Type()
	key := identity{typ: t, address: v.Pointer()}
	if t.Kind() == reflect.Slice {
		key.length = v.Len()
	}
	if known, ok := c.copies[key]; ok {
		v.Set(known)
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		fresh := reflect.New(t.Elem())
		fresh.Elem().Set(v.Elem())
		c.copies[key] = fresh
		v.Set(fresh)
		return c.detach(fresh.Elem(), field)
	case reflect.Slice:
		fresh := reflect.MakeSlice(t, v.Len(), v.Len())
		reflect.Copy(fresh, v)
		c.copies[key] = fresh
		v.Set(fresh)
		return c.detachElements(fresh, field)
	}
	fresh := reflect.MakeMapWithSize(t, v.Len())
	c.copies[key] = fresh
	for k, element := range v.Seq2() {
		k, keyErr := c.copy(k, field)
		element, err := c.copy(element, field)
		if keyErr != nil || err != nil {
			return errors.Join(keyErr, err)
		}
		fresh.SetMapIndex(k, element)
	}
	v.Set(fresh)
	return nil
}

func (c *copier) detachElements(v reflect.Value, field string) error {
	if isFlat(v.Type().Elem()) {
		return nil
	}
	for i := range v.Len() {
		if err := c.detach(v.Index(i), field); err != nil {
			return err
		}
	}
	return nil
}

// isFlat reports whether assignment copies all of a value.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !isFlat(f.Type) {
				return false
			}
		}
		return t.PkgPath() != "sync"
	}
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
}

// isConstant reports whether t points at something immutable whose address matters.
func isConstant(t reflect.Type) bool {
	return t == reflect.TypeFor[*time.Location]() || t == reflect.TypeFor[error]() || t.Implements(reflect.TypeFor[reflect.Type]())
}

func notCopyable(field string, t reflect.Type) error {
	return fmt.Errorf("%s, a %v, %w; give the resource's type a Clone method", field, t, ErrNotCopyable)
}
