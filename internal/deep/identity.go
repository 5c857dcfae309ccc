package deep

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// module is the start of the engine's import paths, with its last slash.
var module = strings.TrimSuffix(reflect.TypeFor[scope]().PkgPath(), "internal/deep")

// HasIdentity reports whether t is a pointer to something for which a copy is
// no substitute: an error, a type, a time zone, a world or its tools, a running
// part of the engine, or a file, connection or logger. No walk follows it.
func HasIdentity(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && (isConstant(t) || isService(t.Elem(), map[reflect.Type]bool{}))
}

func isConstant(t reflect.Type) bool {
	return t == reflect.TypeFor[*time.Location]() ||
		t.Implements(reflect.TypeFor[reflect.Type]()) || t.Implements(reflect.TypeFor[error]())
}

// isService reports whether t does work, as opposed to holding a game's data.
// A type of the engine does if it holds a lock, the runtime or another service.
func isService(t reflect.Type, tried map[reflect.Type]bool) bool {
	if t.Kind() != reflect.Struct || tried[t] {
		return false
	}
	tried[t] = true
	switch folder(t) {
	case "ecs":
		return slices.ContainsFunc([]string{"World", "Query", "Map", "Relation", "Snapshot"}, func(tool string) bool {
			return strings.HasPrefix(t.Name(), tool)
		})
	case "engine", "runtime", "assets":
		for f := range t.Fields() {
			if f.Tag.Get("ecs") != "-" && marksService(f.Type, tried) {
				return true
			}
		}
		return false
	}
	return slices.Contains([]string{"os", "net", "net/http", "log", "log/slog", "context", "regexp", "testing"}, t.PkgPath())
}

func marksService(t reflect.Type, tried map[reflect.Type]bool) bool {
	switch t.Kind() {
	case reflect.Interface:
		return folder(t) == "runtime"
	case reflect.Pointer:
		return isService(t.Elem(), tried)
	default:
		return t.PkgPath() == "sync" || isService(t, tried)
	}
}

// folder returns the top folder of the engine that t is declared in, or "".
func folder(t reflect.Type) string {
	path, ours := strings.CutPrefix(t.PkgPath(), module)
	if !ours || strings.HasSuffix(path, "_test") {
		return ""
	}
	top, _, _ := strings.Cut(path, "/")
	return top
}

// isEntity reports whether the struct t is ecs.Entity, or is defined by it.
func isEntity(t reflect.Type) bool {
	return t.NumField() == 1 && t.Field(0).Name == "bits" && t.Field(0).PkgPath == module+"ecs"
}

func isID(t reflect.Type) bool {
	return t.PkgPath() == module+"assets" && strings.HasPrefix(t.Name(), "ID[")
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

// makeOpaque marks t as a type that no walk looks into, and chooses its label.
func (t *Type) makeOpaque() {
	t.kind = kindOpaque
	name := func(pointer) string { return "set" }
	switch {
	case t.Go.Kind() == reflect.Struct:
		name = t.labelUnique
	case t.Go.Implements(reflect.TypeFor[error]()):
		name = t.labelError
	case t.Go.Kind() != reflect.Pointer:
	case isConstant(t.Go):
		name = func(p pointer) string { return t.At(p).Interface().(fmt.Stringer).String() }
	default:
		t.hold(scopeState, holdsService)
	}
	t.label = func(p pointer) string {
		if t.At(p).IsZero() {
			return "nil"
		}
		return name(p)
	}
}

func (t *Type) labelError(p pointer) string {
	v := t.At(p)
	if v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil() {
		return "a nil pointer"
	}
	return v.Interface().(error).Error()
}

// labelUnique names a unique.Handle by its value, unless that holds addresses.
func (t *Type) labelUnique(p pointer) string {
	value := t.At(p).Field(0).Elem()
	if value.Kind() == reflect.String {
		return value.String()
	}
	if Of(value.Type()).Plain {
		return fmt.Sprint(value)
	}
	return "set"
}
