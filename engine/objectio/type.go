package objectio

import (
	"cmp"
	"encoding"
	"reflect"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/internal/deep"
)

// Kind says how a type is written, and so which editor fits it.
type Kind uint8

// The kinds. Those up to KindResource are one node with a value.
const (
	KindBool        Kind = iota
	KindInt              // signed
	KindUint             // unsigned
	KindFloat            // float32 or float64
	KindString           // any bytes
	KindEnum             // an integer, written by its name in [Type.Enum]
	KindText             // converts to and from text
	KindColor            // color.RGBA or color.NRGBA, as "#rrggbbaa"
	KindEntity           // an ecs.Entity
	KindResource         // an assets.ID, written by name; [Type.Resource] is what it identifies
	KindVector           // a struct whose fields are the numbers X and Y
	KindStruct           // see [Type.Fields]
	KindArray            // of [Type.Elem]
	KindSlice            // of [Type.Elem]
	KindMap              // from [Type.Key] to [Type.Elem]
	KindPointer          // to [Type.Elem]
	KindInterface        // holds a registered type, which [Node.Type] names
	KindUnsupported      // a function, channel or the like: only its zero value is saved
)

// Type describes a Go type. A [Registry] makes it; do not change it.
type Type struct {
	Go       reflect.Type
	Name     string // as registered, or empty
	Kind     Kind
	Fields   []Field // the exposed fields in order, with those of embedded structs
	Key      *Type
	Elem     *Type
	Enum     []EnumValue // by value
	Resource reflect.Type

	private  []Field // unexported and untagged
	parts    []*Type // of every Go field; nil for one that is foreign
	defaults reflect.Value
	format   func(reflect.Value) (string, error)
	parse    func(reflect.Value, string) error

	saver, loader, defaulter, tabular bool
	// identity marks a pointer or handle for which a copy is no substitute.
	identity bool
}

// EnumValue is one named value of an integer type.
type EnumValue struct {
	Name  string
	Value int64
}

// Enum is an integer type whose values have names: EnumNames()[0] for 0, and so on.
// For other values, or a type from elsewhere, use [SetEnum].
type Enum interface {
	EnumNames() []string
}

// Saver is a type with a save hook. OnSave runs after the exposed fields are
// in n, the value's own node, and may add to it or change it. Do not keep n.
// One save may call it more than once, so it must change nothing else.
type Saver interface {
	OnSave(e *Encoder, n *Node) error
}

// Loader is a type with a load hook. OnLoad runs after the exposed fields are
// read from n, the value's own node. A child that it fetches with [Node.Child]
// or decodes does not count as unknown. Do not keep n.
type Loader interface {
	OnLoad(d *Decoder, n *Node) error
}

// Editable is a struct with an edit hook. OnEdit runs after [Decoder.Edit] has
// changed the named field, or something within it.
type Editable interface {
	OnEdit(field string)
}

// Defaulter is a type whose default is not its zero value. SetDefaults is
// called on a value whose fields have their own types' defaults.
type Defaulter interface {
	SetDefaults()
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

func isEntity(g reflect.Type) bool {
	return g.Kind() == reflect.Struct && g.ConvertibleTo(reflect.TypeFor[ecs.Entity]())
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// String returns the registered name, or else Go's.
func (t *Type) String() string { return cmp.Or(t.Name, t.Go.String()) }

// New returns an addressable value with the type's defaults.
func (t *Type) New() reflect.Value {
	v := reflect.New(t.Go).Elem()
	t.setDefaults(v)
	return v
}

// Fill gives their defaults to the elements of a slice or addressable array of t, which are zero.
func (t *Type) Fill(list reflect.Value) {
	for i := range list.Len() {
		switch {
		case i == 0 || t.refers():
			t.setDefaults(list.Index(i))
		case i == 1 && list.Index(0).IsZero():
			return
		default:
			list.Index(i).Set(list.Index(0))
		}
	}
}

// setDefaults gives v, which is addressable and zero, its defaults.
func (t *Type) setDefaults(v reflect.Value) {
	if t.defaults.IsValid() {
		deep.Copy(v, t.defaults)
		return
	}
	for i, part := range t.parts {
		if part != nil {
			part.setDefaults(unlock(v.Field(i)))
		}
	}
	if t.Go.Kind() == reflect.Array {
		t.Elem.Fill(v)
	}
	if t.defaulter {
		v.Addr().Interface().(Defaulter).SetDefaults()
	}
}

// describe needs r.mu.
func (r *Registry) describe(g reflect.Type) *Type {
	if t := r.types[g]; t != nil {
		return t
	}
	t := &Type{Go: g, Kind: kindOf(g)}
	t.saver = implements[Saver](g)
	t.loader = implements[Loader](g)
	t.defaulter = implements[Defaulter](g)
	t.tabular = g.Kind() == reflect.Struct && implements[Tabular](g)
	t.identity = deep.HasIdentity(g) || g.PkgPath() == "unique" || g.PkgPath() == "weak"
	r.types[g] = t
	switch g.Kind() {
	case reflect.Map:
		t.Key, t.Elem = r.describe(g.Key()), r.describe(g.Elem())
	case reflect.Array, reflect.Slice, reflect.Pointer:
		t.Elem = r.describe(g.Elem())
	case reflect.Struct:
		for f := range g.Fields() {
			if foreign(f) {
				t.parts = append(t.parts, nil)
			} else {
				t.parts = append(t.parts, r.describe(f.Type))
			}
		}
	}
	switch t.Kind {
	case KindInt, KindUint:
		if enum, ok := reflect.New(g).Interface().(Enum); ok {
			t.Kind = KindEnum
			for value, name := range enum.EnumNames() {
				t.Enum = append(t.Enum, EnumValue{name, int64(value)})
			}
		}
	case KindResource:
		t.Resource = reflect.Zero(g).Interface().(assets.Ref).Type()
	case KindText:
		t.format, t.parse = marshalText, unmarshalText
		if t.Go == reflect.TypeFor[time.Time]() {
			t.format, t.parse = formatTime, parseTime
		}
	case KindStruct:
		for _, f := range r.fieldsOf(g) {
			if f.private {
				t.private = append(t.private, f)
			} else {
				t.Fields = append(t.Fields, f)
			}
		}
		if f := t.Fields; len(f) == 2 && f[0].Name == "X" && f[1].Name == "Y" && f[0].Type.numeric() && f[1].Type.numeric() {
			t.Kind = KindVector
		}
	}
	return t
}

// refers reports whether an assignment of a t leaves memory shared.
func (t *Type) refers() bool { return deep.Of(t.Go).Deep }

// opaque reports whether t is a struct that has state and exposes none of it, such as a rand.PCG.
func (t *Type) opaque() bool { return len(t.Fields) == 0 && len(t.private) > 0 && !t.saver }

func (t *Type) numeric() bool { return t.Kind >= KindInt && t.Kind <= KindFloat }

func kindOf(g reflect.Type) Kind {
	switch {
	case isEntity(g):
		return KindEntity
	case assets.IsID(g):
		return KindResource
	case implements[textual](g) && !borrowsText(g):
		return KindText
	}
	switch g.Kind() {
	case reflect.Bool:
		return KindBool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return KindInt
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return KindUint
	case reflect.Float32, reflect.Float64:
		return KindFloat
	case reflect.String:
		return KindString
	case reflect.Struct:
		return KindStruct
	case reflect.Array:
		return KindArray
	case reflect.Slice:
		return KindSlice
	case reflect.Map:
		return KindMap
	case reflect.Pointer:
		return KindPointer
	case reflect.Interface:
		return KindInterface
	}
	return KindUnsupported
}

// borrowsText reports whether g may have its text methods from an embedded
// field. They would leave out the other fields.
func borrowsText(g reflect.Type) bool {
	if g.Kind() != reflect.Struct {
		return false
	}
	for f := range g.Fields() {
		if f.Anonymous && (f.Type.Implements(reflect.TypeFor[textual]()) || implements[textual](f.Type)) {
			return true
		}
	}
	return false
}

func marshalText(v reflect.Value) (string, error) {
	text, err := v.Addr().Interface().(textual).MarshalText()
	return string(text), err
}

func unmarshalText(v reflect.Value, text string) error {
	return v.Addr().Interface().(textual).UnmarshalText([]byte(text))
}
