package textfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// JSON unmarshals text, as [Decode] returns it, into v. Unknown fields are ignored.
func JSON(file string, text []byte, v any) error {
	err := json.Unmarshal(text, v)
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return At(file, text, int(e.Offset)-1, e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(e.Field, "the file")
		return At(file, text, int(e.Offset)-1, fmt.Errorf("%s: want %s, not %s", field, describe(e.Type), e.Value))
	}
	return fmt.Errorf("%s: %w", file, err)
}

func describe(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number that is not negative"
	case zero.CanFloat():
		return "a number"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Slice, reflect.Array:
		return "an array"
	}
	return "an object"
}
