package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/internal/reference"
)

// Properties are custom properties, by name. Objects may share them, so do not
// change them. Each method returns its fallback if the property is absent or
// cannot be read as that type.
type Properties map[string]Property

// Property is the value of a custom property.
type Property struct {
	// Type is string, int, float, bool, color, file, object, class or list.
	// JSON does not say what a class's members are, so each of those is a
	// string, float, bool, class or list.
	Type string
	// Class is the name of its custom class or enum, if any.
	Class string
	// Text is the value as text, for every type but class and list.
	Text    string
	Members Properties
	Items   []Property

	file string // that it was read from
}

// String returns a property as text.
func (p Properties) String(name, fallback string) string {
	if v, ok := p[name]; ok {
		return v.Text
	}
	return fallback
}

// Int returns a whole number, or the ID that an object property holds.
func (p Properties) Int(name string, fallback int) int {
	if text := p[name].Text; text != "" {
		if v, err := strconv.Atoi(text); err == nil {
			return v
		}
	}
	return fallback
}

// Float returns a number.
func (p Properties) Float(name string, fallback float32) float32 {
	if text := p[name].Text; text != "" {
		if v, err := strconv.ParseFloat(text, 32); err == nil {
			return float32(v)
		}
	}
	return fallback
}

// Bool returns a flag.
func (p Properties) Bool(name string, fallback bool) bool {
	if text := p[name].Text; text != "" {
		if v, err := strconv.ParseBool(text); err == nil {
			return v
		}
	}
	return fallback
}

// Color returns a colour.
func (p Properties) Color(name string, fallback color.NRGBA) color.NRGBA {
	c, _ := parseColor(p[name].Text, fallback)
	return c
}

// File returns the path that a file property leads to, from the root of the map's tree, or "".
func (p Properties) File(name string) string { return reference.Resolve(p[name].file, p[name].Text) }

// over returns p with those of base that it lacks.
func (p Properties) over(base Properties) Properties {
	if len(base) == 0 {
		return p
	}
	if len(p) == 0 {
		return base
	}
	merged := maps.Clone(base)
	maps.Copy(merged, p)
	return merged
}

// parseColor reads #RGB, #RRGGBB or #AARRGGBB. An empty text, or an error, gives fallback.
func parseColor(text string, fallback color.NRGBA) (color.NRGBA, error) {
	if text == "" {
		return fallback, nil
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 && digits != text {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 && len(digits) != 8 {
		return fallback, fmt.Errorf("want a colour as #RGB, #RRGGBB or #AARRGGBB, not %q", text)
	}
	if len(digits) == 6 {
		argb |= 0xff << 24
	}
	return color.NRGBA{R: uint8(argb >> 16), G: uint8(argb >> 8), B: uint8(argb), A: uint8(argb >> 24)}, nil
}

func convertProperties(file string, list []rawProperty, depth int) (Properties, error) {
	if len(list) == 0 {
		return nil, nil
	}
	all := make(Properties, len(list))
	for _, raw := range list {
		p, err := raw.convert(file, depth)
		if err != nil {
			return nil, fmt.Errorf("property %q: %w", raw.Name, err)
		}
		all[raw.Name] = p
	}
	return all, nil
}

func (raw rawProperty) convert(file string, depth int) (p Property, err error) {
	if depth >= maxDepth {
		return p, fmt.Errorf("nested more than %d deep", maxDepth)
	}
	if err := raw.unpackJSON(); err != nil {
		return p, err
	}
	p = Property{Type: cmp.Or(strings.ToLower(raw.Type), "string"), Class: raw.PropertyType, file: file}
	text := valueOr(raw.Attribute, raw.Body)
	switch p.Type {
	case "class":
		p.Members, err = convertProperties(file, raw.Members, depth+1)
	case "list":
		p.Items = make([]Property, len(raw.Items))
		for i := 0; i < len(raw.Items) && err == nil; i++ {
			p.Items[i], err = raw.Items[i].convert(file, depth+1)
		}
	case "int", "float", "object":
		if string(raw.Value) == "null" {
			return p, errors.New("want a number, not null")
		}
		v, bad := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
		if bad != nil || math.IsNaN(v) || math.IsInf(v, 0) || p.Type != "float" && v != math.Trunc(v) {
			return p, fmt.Errorf("%q is not a valid %s", text, p.Type)
		}
		p.Text = strconv.FormatFloat(v, 'f', -1, 64)
	case "bool":
		v, bad := strconv.ParseBool(cmp.Or(strings.TrimSpace(text), "false"))
		if bad != nil {
			return p, fmt.Errorf("want true or false, not %q", text)
		}
		p.Text = strconv.FormatBool(v)
	case "color":
		p.Text = text
		_, err = parseColor(text, color.NRGBA{})
	default:
		p.Text = text
	}
	return p, err
}

// unpackJSON moves a JSON value to where XML has it.
func (raw *rawProperty) unpackJSON() (err error) {
	if len(raw.Value) == 0 {
		return nil
	}
	var implied string
	switch raw.Value[0] {
	case '{':
		var members map[string]json.RawMessage
		implied = "class"
		err = json.Unmarshal(raw.Value, &members)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			raw.Members = append(raw.Members, rawProperty{Name: name, Value: members[name]})
		}
	case '[':
		implied = "list"
		err = json.Unmarshal(raw.Value, &raw.Items)
	case '"', 'n':
		implied = "string"
		err = json.Unmarshal(raw.Value, &raw.Body)
	case 't', 'f':
		implied = "bool"
		raw.Body = string(raw.Value)
	default:
		implied = "float"
		raw.Body = string(raw.Value)
	}
	raw.Type = cmp.Or(raw.Type, implied)
	return err
}
