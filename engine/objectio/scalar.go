package objectio

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// nanBits returns the NaN that is written as plain "NaN", and the bits of an infinity.
func nanBits(size int) (plain, infinity uint64) {
	if size == 32 {
		return 0x7fc00000, 0x7f800000
	}
	return 0x7ff8000000000001, 0x7ff0000000000000
}

// appendWord appends a number or a boolean, and returns the form of a node that holds it.
func appendWord(dst []byte, t *Type, v reflect.Value) ([]byte, Form) {
	switch t.Kind {
	case KindBool:
		return strconv.AppendBool(dst, v.Bool()), Bool
	case KindFloat:
		return appendFloat(dst, v)
	}
	return appendInteger(dst, v), Number
}

// appendFloat appends the shortest text that reads back as v's bits.
func appendFloat(dst []byte, v reflect.Value) ([]byte, Form) {
	f, size := v.Float(), 64
	if v.Kind() == reflect.Float32 {
		size = 32
	}
	switch abs := math.Abs(f); {
	case abs == 0 || abs >= 1e-6 && abs < 1e21:
		return strconv.AppendFloat(dst, f, 'f', -1, size), Number
	case abs <= math.MaxFloat64:
		return strconv.AppendFloat(dst, f, 'g', -1, size), Number
	}
	if plain, _ := nanBits(size); math.IsNaN(f) && floatBits(v) != plain {
		return fmt.Appendf(dst, "NaN(%#x)", floatBits(v)), String
	}
	return strconv.AppendFloat(dst, f, 'g', -1, size), String
}

var errSyntax = errors.New("not of this kind")

func parseFloat(v reflect.Value, text string) error {
	size := v.Type().Bits()
	plain, infinity := nanBits(size)
	if payload, ok := strings.CutPrefix(text, "NaN("); ok {
		bits, err := strconv.ParseUint(strings.TrimSuffix(payload, ")"), 0, size)
		if err != nil || bits&^(1<<(size-1)) <= infinity {
			return errSyntax
		}
		setFloatBits(v, bits)
		return nil
	}
	f, err := strconv.ParseFloat(text, size)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%.60s is too large for a float%d", text, size)
	case err != nil:
		return errSyntax
	case math.IsNaN(f):
		setFloatBits(v, plain)
	default:
		v.SetFloat(f)
	}
	return nil
}

func appendInteger(dst []byte, v reflect.Value) []byte {
	if v.CanInt() {
		return strconv.AppendInt(dst, v.Int(), 10)
	}
	return strconv.AppendUint(dst, v.Uint(), 10)
}

// parseInteger also takes 3.0 and 1e3, where they are exact.
func parseInteger(v reflect.Value, text string) error {
	text = strings.TrimSuffix(text, ".0")
	i, err := strconv.ParseInt(text, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		f, floatErr := strconv.ParseFloat(text, 64)
		if floatErr != nil || f != math.Trunc(f) || math.Abs(f) >= 1<<53 {
			return errSyntax
		}
		i, err = int64(f), nil
	}
	if v.CanInt() {
		if err != nil || v.OverflowInt(i) {
			bits := v.Type().Bits()
			return fmt.Errorf("%.60s is outside %d to %d", text, int64(-1)<<(bits-1), int64(math.MaxInt64)>>(64-bits))
		}
		v.SetInt(i)
		return nil
	}
	u := uint64(i)
	if err != nil {
		u, err = strconv.ParseUint(text, 10, 64)
	}
	if err != nil || i < 0 || v.OverflowUint(u) {
		return fmt.Errorf("%.60s is outside 0 to %d", text, uint64(math.MaxUint64)>>(64-v.Type().Bits()))
	}
	v.SetUint(u)
	return nil
}

func (t *Type) enumName(v reflect.Value) (string, bool) {
	var value int64
	if v.CanInt() {
		value = v.Int()
	} else {
		value = int64(v.Uint())
	}
	for _, e := range t.Enum {
		if e.Value == value {
			return e.Name, true
		}
	}
	return "", false
}

func (t *Type) parseEnum(v reflect.Value, text string) error {
	var found *EnumValue
	for i, e := range t.Enum {
		if e.Name == text || found == nil && strings.EqualFold(e.Name, text) {
			found = &t.Enum[i]
		}
	}
	switch {
	case found == nil:
		return parseInteger(v, text)
	case v.CanInt():
		v.SetInt(found.Value)
	default:
		v.SetUint(uint64(found.Value))
	}
	return nil
}

// wanted says in a modder's words what a node for t must be.
func (t *Type) wanted() string {
	switch t.Kind {
	case KindBool:
		return "true or false"
	case KindInt, KindUint:
		return "a whole number"
	case KindFloat:
		return "a number"
	case KindEnum:
		names := make([]string, len(t.Enum))
		for i, e := range t.Enum {
			names[i] = e.Name
		}
		return "one of " + strings.Join(names, ", ")
	case KindColor:
		return `a colour such as "#ff8000"`
	case KindEntity:
		return "the id of an entity"
	case KindResource:
		return "the name of a file"
	case KindVector:
		return "[x, y]"
	case KindStruct, KindMap:
		return "an object"
	case KindArray, KindSlice:
		return "a list"
	case KindUnsupported:
		return "null"
	}
	return "text"
}

func formatColor[T color.RGBA | color.NRGBA](value T) string {
	c := color.NRGBA(value)
	return "#" + strings.TrimSuffix(hex.EncodeToString([]byte{c.R, c.G, c.B, c.A}), "ff")
}

func parseColor[T color.RGBA | color.NRGBA](text string) (T, error) {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var long []byte
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
		digits = string(long)
	}
	b, err := hex.DecodeString(digits)
	if !ok || err != nil || len(b) != 3 && len(b) != 4 {
		return T{}, errSyntax
	}
	b = append(b, 0xff)
	return T(color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}), nil
}
