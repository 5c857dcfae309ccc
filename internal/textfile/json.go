package textfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/tailscale/hujson"
)

// JSON unmarshals text, as [Decode] returns it and in the dialect of [Parse], into v.
//
// Unknown fields are ignored: see [CheckKeys]. 5.0 and 5e0 are read as 5. A null is refused where
// v has a number, and is otherwise what package json makes of it. A [json.RawMessage] or
// [json.Unmarshaler] in v gets standard JSON. After an error of type, the rest of v has been read.
func JSON(file string, text []byte, v any) error {
	d, err := newDocument(file, text)
	if err != nil {
		return err
	}
	// Most files are standard JSON. Those need no tree, which would be large for a map's cells.
	if !d.needsRewrite {
		err := json.Unmarshal(text, v)
		if _, invalid := errors.AsType[*json.SyntaxError](err); !invalid {
			return d.unmarshalError(err, func(offset int) int { return offset })
		}
	}
	root, err := d.parse(d.masked, 0)
	if err != nil {
		return err
	}
	nullErr := walk(&root, reflect.TypeOf(v), "", d.refuseNull)
	originalOffset := standardize(&root)
	return cmp.Or(d.unmarshalError(json.Unmarshal(root.Pack(), v), originalOffset), nullErr)
}

// standardize makes root standard JSON. The result maps the offset of a byte that is the
// last of a literal, or the first of an object or array, back to the text that root was read from.
func standardize(root *hujson.Value) (originalOffset func(int) int) {
	var places []int
	for v := range root.All() {
		literal, ok := v.Value.(hujson.Literal)
		if !ok {
			places = append(places, v.StartOffset)
			continue
		}
		places = append(places, v.EndOffset-1)
		if whole := asWholeNumber(literal); whole != nil {
			v.Value = whole
		}
	}
	root.Minimize()
	return func(offset int) int {
		count := 0
		for v := range root.All() {
			if v.StartOffset > offset {
				break
			}
			count++
		}
		return places[max(count-1, 0)]
	}
}

// asWholeNumber returns a whole number that has a point or an exponent without them, because
// package json refuses it for an integer. For any other literal it returns nil.
func asWholeNumber(literal hujson.Literal) hujson.Literal {
	if literal.Kind() != '0' {
		return nil
	}
	digits := 1
	for digits < len(literal) && literal[digits]-'0' < 10 {
		digits++
	}
	if digits == len(literal) {
		return nil
	}
	rest := digits + 1
	for rest < len(literal) && literal[rest] == '0' {
		rest++
	}
	if literal[digits] == '.' && rest == len(literal) {
		return literal[:digits] // This is exact however many digits there are.
	}
	x, err := strconv.ParseFloat(string(literal), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) >= 1<<53 {
		return nil
	}
	return strconv.AppendFloat(nil, x, 'f', 0, 64)
}

// refuseNull allows for package json passing over a null, which would leave a number at 0.
func (d *document) refuseNull(v *hujson.Value, t reflect.Type, path string) error {
	if v.Value.Kind() != 'n' || t.Kind() < reflect.Int || t.Kind() > reflect.Float64 {
		return nil
	}
	return At(d.file, d.text, v.StartOffset, fmt.Errorf("%s: want %s, not null", cmp.Or(path, "the file"), describe(t)))
}

func (d *document) unmarshalError(err error, originalOffset func(int) int) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		last := originalOffset(int(e.Offset) - 1)
		found := cmp.Or(nonFiniteEnding(d.text[:min(last+1, len(d.text))]), e.Value)
		cause := fmt.Errorf("%s: want %s, not %s", cmp.Or(e.Field, "the file"), describe(e.Type), found)
		return At(d.file, d.text, last, cause)
	}
	return fmt.Errorf("%s: %w", d.file, err)
}

// nonFiniteEnding returns the bare NaN or Infinity with which text ends, or "". Package json is given those as strings.
func nonFiniteEnding(text []byte) string {
	for _, word := range []string{"NaN", "-Infinity", "Infinity"} {
		if bytes.HasSuffix(text, []byte(word)) {
			return word
		}
	}
	return ""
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
