package textfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// JSON unmarshals text, as [Decode] returns it, into v. Unknown fields are
// ignored, and 5.0 is read as 5.
func JSON(file string, text []byte, v any) error {
	err := json.Unmarshal(withoutZeroFractions(text), v)
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return At(file, text, int(e.Offset)-1, explain(e, text))
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(e.Field, "the file")
		return At(file, text, int(e.Offset)-1, fmt.Errorf("%s: want %s, not %s", field, describe(e.Type), e.Value))
	}
	return fmt.Errorf("%s: %w", file, err)
}

// explain names the slips that are common in JSON written by hand.
func explain(e *json.SyntaxError, text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("the file is empty")
	}
	at := max(e.Offset-1, 0)
	switch c := text[at]; {
	case !strings.HasPrefix(e.Error(), "invalid character"):
	case c == '/':
		return fmt.Errorf("%w: JSON has no comments", e)
	case (c == '}' || c == ']') && bytes.HasSuffix(bytes.TrimSpace(text[:at]), []byte(",")):
		return fmt.Errorf("%w: remove the comma before it", e)
	}
	return e
}

// withoutZeroFractions puts spaces for the ".0" that some exporters give whole
// numbers, and that package json refuses in an integer. Every offset stays as it is.
func withoutZeroFractions(text []byte) []byte {
	if !bytes.Contains(text, []byte(".0")) {
		return text
	}
	text = bytes.Clone(text)
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case c == '.' && !inString:
			after := bytes.TrimLeft(text[i+1:], "0123456789.eE+-")
			fraction := text[i : len(text)-len(after)]
			if len(fraction) > 1 && len(bytes.TrimRight(fraction, "0")) == 1 {
				copy(fraction, bytes.Repeat([]byte(" "), len(fraction)))
			}
			i += len(fraction) - 1
		}
	}
	return text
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
