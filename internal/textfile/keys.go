package textfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Key is a key of a JSON object, with the offsets of its opening quote and of its value.
type Key struct {
	Name          string
	Offset, Value int
}

// Keys lists the keys of the object that text starts with, up to the first syntax error.
func Keys(text []byte) []Key {
	d := json.NewDecoder(bytes.NewReader(text))
	if open, _ := d.Token(); open != json.Delim('{') {
		return nil
	}
	var keys []Key
	var value json.RawMessage
	for {
		start := int(d.InputOffset())
		token, _ := d.Token()
		name, ok := token.(string)
		if !ok {
			return keys
		}
		keys = append(keys, Key{name, start + bytes.IndexByte(text[start:], '"'), len(text)})
		if d.Decode(&value) != nil {
			return keys
		}
		keys[len(keys)-1].Value = int(d.InputOffset()) - len(value)
	}
}

// CheckKeys refuses a key that is repeated, or is not, in any letter case, the
// name of a field of the struct v. It descends into fields that are structs.
func CheckKeys(file string, text []byte, v any) error {
	return checkKeys(file, text, 0, reflect.TypeOf(v))
}

func checkKeys(file string, text []byte, start int, t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var names []string
	for field := range t.Fields() {
		names = append(names, strings.ToLower(field.Name))
	}
	seen := make([]bool, len(names))
	for _, key := range Keys(text[start:]) {
		i := slices.Index(names, strings.ToLower(key.Name))
		if i < 0 {
			return At(file, text, start+key.Offset, fmt.Errorf("unknown field %q; the fields are %s", key.Name, strings.Join(names, ", ")))
		}
		if seen[i] {
			return At(file, text, start+key.Offset, fmt.Errorf("field %q is given twice", key.Name))
		}
		seen[i] = true
		if err := checkKeys(file, text, start+key.Value, t.Field(i).Type); err != nil {
			return err
		}
	}
	return nil
}
