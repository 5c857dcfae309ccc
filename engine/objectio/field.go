package objectio

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Field describes an exposed field of a struct, from its declaration:
//
//	Speed float32 `obj:"speed,min=0,max=300"`
//
// The tag holds a name, which may be empty, and then any of min=N, max=N,
// readonly and hidden. The tag "-" leaves a field out. Any other tag, even an
// empty one, exposes an unexported field.
type Field struct {
	Name     string
	Type     *Type
	Min, Max float64 // infinite where the tag gives none
	ReadOnly bool    // saved and shown, but not to be edited
	Hidden   bool    // saved, but not to be shown

	index   []int
	private bool
	sealed  bool // private, but of an exported opaque struct that is embedded, so it is always saved
	ranged  bool
}

// Of returns the field within v, an addressable struct. It can be set, even if unexported.
func (f *Field) Of(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		v = v.Field(i)
	}
	return unlock(v)
}

// Field returns the exposed field of that name, or else the first whose name
// differs only by letter case, or nil.
func (t *Type) Field(name string) *Field {
	if i := findField(t.Fields, name); i >= 0 {
		return &t.Fields[i]
	}
	return nil
}

func findField(fields []Field, name string) int {
	if i := exactField(fields, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
}

func exactField(fields []Field, name string) int {
	for i := range fields {
		if fields[i].Name == name {
			return i
		}
	}
	return -1
}

// foreign reports whether a field is neither exposed nor part of the simulation's state.
func foreign(f reflect.StructField) bool {
	tag, tagged := f.Tag.Lookup("obj")
	return f.Tag.Get("ecs") == "-" && (tag == "-" || !tagged && !f.IsExported())
}

// fieldsOf needs r.mu.
func (r *Registry) fieldsOf(g reflect.Type) []Field {
	var own []Field
	for sf := range g.Fields() {
		tag, tagged := sf.Tag.Lookup("obj")
		if tag == "-" || sf.Name == "_" || foreign(sf) {
			continue
		}
		f := Field{Name: sf.Name, Type: r.describe(sf.Type), index: sf.Index, private: !tagged && !sf.IsExported()}
		if err := f.parseTag(tag); err != nil {
			panic(fmt.Sprintf("objectio: the tag of %v.%s: %v", g, sf.Name, err))
		}
		if exactField(own, f.Name) >= 0 {
			panic(fmt.Sprintf("objectio: %v has two fields called %q; rename one in its tag", g, f.Name))
		}
		own = append(own, f)
	}
	var fields []Field
	for _, f := range own {
		sf := g.Field(f.index[0])
		if _, tagged := sf.Tag.Lookup("obj"); tagged || !sf.Anonymous || sf.Type.Kind() != reflect.Struct {
			fields = append(fields, f)
			continue
		}
		// An embedded struct keeps a node of its own if it would lose a hook or a name without one.
		inner, t := r.fieldsOf(sf.Type), f.Type
		clash := func(in Field) bool { return exactField(own, in.Name) >= 0 || exactField(fields, in.Name) >= 0 }
		if t.Kind != KindStruct && t.Kind != KindVector || slices.ContainsFunc(inner, clash) ||
			t.saver && !implements[Saver](g) || t.loader && !implements[Loader](g) {
			f.private = false
			fields = append(fields, f)
			continue
		}
		for _, in := range inner {
			in.index = slices.Concat(f.index, in.index)
			in.sealed = in.sealed || sf.IsExported() && t.opaque()
			fields = append(fields, in)
		}
	}
	return fields
}

func (f *Field) parseTag(tag string) (err error) {
	f.Min, f.Max = math.Inf(-1), math.Inf(1)
	options := strings.Split(tag, ",")
	if strings.Contains(options[0], "=") || options[0] == "readonly" {
		return fmt.Errorf("%q stands where the name goes; put a comma before it", options[0])
	}
	if options[0] != "" {
		f.Name = options[0]
	}
	for _, option := range options[1:] {
		switch key, value, _ := strings.Cut(strings.TrimSpace(option), "="); key {
		case "readonly":
			f.ReadOnly = true
		case "hidden":
			f.Hidden = true
		case "min":
			f.Min, err = strconv.ParseFloat(value, 64)
		case "max":
			f.Max, err = strconv.ParseFloat(value, 64)
		default:
			err = fmt.Errorf("unknown option %q; use min=N, max=N, readonly or hidden", option)
		}
		if err != nil {
			return err
		}
	}
	if !(f.Min <= f.Max) {
		return fmt.Errorf("min %v is not below max %v; swap them", f.Min, f.Max)
	}
	f.ranged = !math.IsInf(f.Min, 0) || !math.IsInf(f.Max, 0)
	return nil
}

// outOfRange reports whether v, a number or vector of type t, is outside the
// field's range. With clamp, it moves v to the nearest value inside.
func (f *Field) outOfRange(t *Type, v reflect.Value, clamp bool) (out bool) {
	var x float64
	low, high := math.Ceil(f.Min), math.Floor(f.Max)
	switch t.Kind {
	case KindVector:
		for i := range t.Fields {
			out = f.outOfRange(t.Fields[i].Type, t.Fields[i].Of(v), clamp) || out
		}
		return out
	case KindInt:
		x = float64(v.Int())
	case KindUint:
		x = float64(v.Uint())
	case KindFloat:
		x = v.Float()
		low, high = f.Min, f.Max
		if v.Kind() == reflect.Float32 {
			low, high = float64(float32(low)), float64(float32(high))
		}
	default:
		return false
	}
	out = x < low || x > high
	if out && clamp {
		v.Set(reflect.ValueOf(min(max(x, low), high)).Convert(t.Go))
	}
	return out
}
