package textfile

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// visitor is given a value, the type that package json would read it into, and the fields that lead to it.
type visitor func(v *hujson.Value, t reflect.Type, path string) error

// walk visits v and all that it holds, except what t has no field for or unmarshals by itself.
func walk(v *hujson.Value, t reflect.Type, path string, visit visitor) error {
	w := walker{visit, map[reflect.Type][]field{}}
	return w.walk(v, t, path)
}

type walker struct {
	visit  visitor
	fields map[reflect.Type][]field
}

func (w walker) walk(v *hujson.Value, t reflect.Type, path string) error {
	for t.Kind() == reflect.Pointer && v.Value.Kind() != 'n' {
		t = t.Elem()
	}
	if t.PkgPath() != "" && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return nil
	}
	if err := w.visit(v, t, path); err != nil {
		return err
	}
	switch value := v.Value.(type) {
	case *hujson.Array:
		return w.elements(value, t, path)
	case *hujson.Object:
		return w.members(value, t, path)
	}
	return nil
}

func (w walker) elements(array *hujson.Array, t reflect.Type, path string) error {
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
		return nil
	}
	for i := range array.Elements {
		if err := w.walk(&array.Elements[i], t.Elem(), path); err != nil {
			return err
		}
	}
	return nil
}

func (w walker) members(object *hujson.Object, t reflect.Type, path string) error {
	if t.Kind() == reflect.Struct && w.fields[t] == nil {
		w.fields[t] = fieldsOf(t)
	}
	for i := range object.Members {
		member := &object.Members[i]
		var err error
		if t.Kind() == reflect.Map {
			err = w.walk(&member.Value, t.Elem(), path)
		} else if f := findField(w.fields[t], NameOf(member)); f != nil {
			err = w.walk(&member.Value, f.of, strings.TrimPrefix(path+"."+f.name, "."))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// field is a field of a struct, under the name that package json gives it.
type field struct {
	name string
	of   reflect.Type
}

func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		tag := f.Tag.Get("json")
		name, _, _ := strings.Cut(tag, ",")
		promotes := f.Anonymous && name == "" && (f.Type.Kind() == reflect.Struct || f.Type.Kind() == reflect.Pointer)
		if f.IsExported() && tag != "-" && !promotes {
			fields = append(fields, field{cmp.Or(name, f.Name), f.Type})
		}
	}
	return fields
}

// findField prefers the exact name to one in another letter case. It returns nil if there is neither.
func findField(fields []field, name string) *field {
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) })
	}
	if i < 0 {
		return nil
	}
	return &fields[i]
}
