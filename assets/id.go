package assets

import (
	"fmt"
	"reflect"
)

// ID identifies a resource of type T in one [Manager]. Zero is no resource.
// An ID stays the same when its resource is reloaded or updated, and is never
// given to another resource. Save names, not IDs: see [NameOf].
type ID[T any] uint32

const (
	indexBits = 20
	// maxResources is the most resources that one manager holds at a time.
	maxResources = 1<<indexBits - 1
)

// Index returns a small number that no other live resource has, for use as a
// slice index. It is used again after the resource is destroyed.
func (id ID[T]) Index() int { return int(id & maxResources) }

// Type returns the type T.
func (ID[T]) Type() reflect.Type { return reflect.TypeFor[T]() }

// Transient marks an ID as a value that differs between runs, with the order
// of loading, so that the checksums of package ecs hash its name and not its number.
func (ID[T]) Transient() {}

// Ref is an [ID] of any type, for code that works by reflection.
// Every ID[T] is a Ref; nothing else is, but for pointers to one and structs that embed one.
type Ref interface {
	Index() int
	Type() reflect.Type

	bits() uint32
	// with returns an ID of the same type. The zero one, with(0), is this
	// package's token for the type: a "kind".
	with(bits uint32) Ref
}

func (id ID[T]) bits() uint32      { return uint32(id) }
func (ID[T]) with(bits uint32) Ref { return ID[T](bits) }

func kindOf[T any]() Ref { return ID[T](0) }

// IsID reports whether t is ID[T] for some T. If so, the values of t are a [Ref].
func IsID(t reflect.Type) bool {
	return t.Kind() == reflect.Uint32 && t.Implements(reflect.TypeFor[Ref]())
}

func typed[T any](bits uint32, err error) (ID[T], error) { return ID[T](bits), err }

func describe(kind Ref, name string) string { return fmt.Sprintf("%s %q", kind.Type().Name(), name) }
