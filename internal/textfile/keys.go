package textfile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/internal/spelling"
)

// Key is a key of a JSON object, with the offsets of its opening quote and of its value.
type Key struct {
	Name          string
	Offset, Value int
}

// Keys lists the keys of the object that text starts with, after any comments.
// It checks no syntax, so it can tell what a broken file was meant to be.
func Keys(text []byte) []Key {
	var keys []Key
	var last byte
	depth := 0
	for t := range tokens(text) {
		switch c := t.text[0]; {
		case t.isComment():
			continue
		case depth == 0 && c != '{':
			return nil
		case depth == 1 && c == '"' && (last == '{' || last == ','):
			keys = append(keys, Key{hujson.Literal(t.text).String(), t.offset, len(text)})
		case depth == 1 && last == ':' && len(keys) > 0:
			keys[len(keys)-1].Value = t.offset
		}
		last = t.text[0]
		depth += t.nesting()
		if depth == 0 {
			break
		}
	}
	return keys
}

// CheckKeys refuses a key that is repeated, or that in no letter case names a field of the
// struct that [JSON] would read its object into. v is as for JSON, and is not changed.
func CheckKeys(file string, text []byte, v any) error {
	root, err := Parse(file, text)
	if err != nil {
		return err
	}
	return walk(&root, reflect.TypeOf(v), "", func(v *hujson.Value, t reflect.Type, _ string) error {
		object, ok := v.Value.(*hujson.Object)
		if ok && t.Kind() == reflect.Map {
			return checkRepeats(file, text, object)
		}
		if !ok || t.Kind() != reflect.Struct {
			return nil
		}
		fields := fieldsOf(t)
		seen := map[*field]bool{}
		for i := range object.Members {
			name, offset := NameOf(&object.Members[i]), object.Members[i].Name.StartOffset
			f := findField(fields, name)
			if f == nil {
				return At(file, text, offset, unknownField(name, fields))
			}
			if seen[f] {
				return At(file, text, offset, fmt.Errorf("field %q is given twice", name))
			}
			seen[f] = true
		}
		return nil
	})
}

// checkRepeats refuses a key that an object has twice, as a map would keep only the last.
func checkRepeats(file string, text []byte, object *hujson.Object) error {
	seen := map[string]bool{}
	for i := range object.Members {
		name := NameOf(&object.Members[i])
		if seen[name] {
			return At(file, text, object.Members[i].Name.StartOffset, fmt.Errorf("%.60q is given twice", name))
		}
		seen[name] = true
	}
	return nil
}

func unknownField(name string, fields []field) error {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = strings.ToLower(f.name)
	}
	return fmt.Errorf("unknown field %.60q; the fields are %s%s", name, strings.Join(names, ", "), spelling.Hint(name, names))
}
