package ldtk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// fieldReader turns the fields of a level or an entity into properties.
type fieldReader struct {
	*parser
	// Points are cells of this grid, which starts at origin.
	grid   tiled.Grid
	origin geom.Vec
}

// convertFields leaves out the fields that are null, so that a fallback or a prefab's value holds.
func (p *parser) convertFields(fields []rawField, grid tiled.Grid, origin geom.Vec) (tiled.Properties, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	r := fieldReader{p, grid, origin}
	properties := make(tiled.Properties, len(fields))
	for _, field := range fields {
		if isNull(field.Value) {
			continue
		}
		property, err := r.convert(field.Type, field.Value)
		if err != nil {
			return nil, fmt.Errorf("field %q: want a value of the type %s, not %.40s", field.Identifier, field.Type, field.Value)
		}
		properties[field.Identifier] = property
	}
	return properties, nil
}

func isNull(value json.RawMessage) bool { return len(value) == 0 || bytes.Equal(value, []byte("null")) }

func (r fieldReader) convert(kind string, value json.RawMessage) (tiled.Property, error) {
	element, isArray := strings.CutPrefix(kind, "Array<")
	if !isArray {
		return r.convertOne(kind, value)
	}
	values, err := parse[[]json.RawMessage](value)
	list := tiled.Property{Type: "list", Items: make([]tiled.Property, len(values))}
	for i := 0; i < len(values) && err == nil; i++ {
		if !isNull(values[i]) {
			list.Items[i], err = r.convertOne(strings.TrimSuffix(element, ">"), values[i])
		}
	}
	return list, err
}

func (r fieldReader) convertOne(kind string, value json.RawMessage) (tiled.Property, error) {
	switch kind {
	case "Int":
		v, err := parse[int64](value)
		return integer(v), err
	case "Float":
		v, err := parse[float64](value)
		return float(v), err
	case "Bool":
		v, err := parse[bool](value)
		return tiled.Property{Type: "bool", Text: strconv.FormatBool(v)}, err
	case "Point":
		v, err := parse[struct{ CX, CY int32 }](value)
		at := r.origin.Add(r.grid.Center(image.Pt(int(v.CX), int(v.CY))))
		return tiled.Property{Type: "class", Class: kind, Members: tiled.Properties{"X": float(float64(at.X)), "Y": float(float64(at.Y))}}, err
	case "Tile":
		v, err := parse[struct{ X, Y, W, H int64 }](value)
		members := tiled.Properties{"X": integer(v.X), "Y": integer(v.Y), "Width": integer(v.W), "Height": integer(v.H)}
		return tiled.Property{Type: "class", Class: kind, Members: members}, err
	case "EntityRef":
		v, err := parse[struct{ EntityIID, LevelIID string }](value)
		property := tiled.Property{Type: "object", Text: strconv.Itoa(r.entities[v.EntityIID])}
		if l := r.byIID[v.LevelIID]; l != nil {
			property.Members = tiled.Properties{"Level": {Type: "string", Text: l.name}}
		}
		return property, err
	}
	text, err := parse[string](value)
	switch kind {
	case "Color":
		return tiled.Property{Type: "color", Text: text}, err
	case "FilePath":
		return tiled.Property{Type: "file", Text: reference.Resolve(r.file, text)}, err
	}
	_, enum, _ := strings.Cut(kind, "Enum.")
	return tiled.Property{Type: "string", Class: enum, Text: text}, err
}

func parse[T any](value json.RawMessage) (v T, err error) {
	err = json.Unmarshal(value, &v)
	return v, err
}

func integer(v int64) tiled.Property {
	return tiled.Property{Type: "int", Text: strconv.FormatInt(v, 10)}
}

func float(v float64) tiled.Property {
	return tiled.Property{Type: "float", Text: strconv.FormatFloat(v, 'f', -1, 64)}
}
