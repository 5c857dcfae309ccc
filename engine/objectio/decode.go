package objectio

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/internal/spelling"
)

// Decoder reads nodes into values. Only Types is required. Its errors are of type [*Error].
//
// A struct, an array and what a pointer points to keep the parts that a node
// leaves out. A slice or map is replaced, and so is an interface if the node has a type.
// New parts begin with their defaults.
type Decoder struct {
	Types *Registry
	// Resource loads a resource of like's type: see [LoadFrom].
	Resource func(like assets.Ref, name string) (assets.Ref, error)
	// Entity finds an entity by the name in n.
	Entity func(n *Node) (ecs.Entity, error)
	// Private also reads unexported fields with no tag.
	Private bool
	// Warn hears of each node that is read but suspect, or not read: the cause
	// is then [ErrUnknown]. If Warn is nil, an unknown field is an error.
	Warn func(n *Node, cause error)
	// World holds the resources that pointers may refer to: see [Decoder.UseShared].
	World *ecs.World
	// Allocate, if set, is told the size of each slice, map and other value before it is made, and may refuse it.
	Allocate func(bytes uint64) error

	shared    map[string]*sharedEntry // nil if the file has no table of them
	waiting   []*sharedEntry          // made, but not yet read
	following int                     // how many references lead to what is being read
	inOpaque  bool                    // so every field is read
}

// ErrMissing is what [Decoder.Resource] or [Decoder.Entity] wraps to let a read go on without
// something that it cannot find. The value is left zero, and [Decoder.Warn] is told.
var ErrMissing = errors.New("missing")

// ErrUnknown is the cause when a file has a field that its type lacks.
var ErrUnknown = errors.New("unknown")

// LoadFrom returns a [Decoder.Resource] that loads into a manager or a scope.
func LoadFrom(owner assets.Owner) func(assets.Ref, string) (assets.Ref, error) {
	return func(like assets.Ref, name string) (assets.Ref, error) { return assets.LoadRef(owner, like, name) }
}

// Unmarshal reads a file into what pointer points to. Unknown fields and
// values outside their ranges are warnings. After an error the value may be partly read.
func (r *Registry) Unmarshal(f Format, data []byte, pointer any) (warnings []*Error, err error) {
	root, err := f.Parse(data)
	if err != nil {
		return nil, err
	}
	d := Decoder{Types: r, Warn: func(n *Node, cause error) { warnings = append(warnings, n.Errorf("%w", cause)) }}
	err = d.Decode(root, pointer)
	return warnings, err
}

// Decode reads n into what pointer points to. A nil n changes nothing.
func (d *Decoder) Decode(n *Node, pointer any) error {
	t, v := d.target(pointer)
	if n == nil {
		return nil
	}
	n.claimed = true
	return d.DecodeValue(n, t, v)
}

func (d *Decoder) target(pointer any) (*Type, reflect.Value) {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		panic(fmt.Sprintf("objectio: cannot read into a %T; pass a pointer that is not nil", pointer))
	}
	return d.Types.TypeOf(v.Type().Elem()), v.Elem()
}

// DecodeValue is Decode for an addressable value of type t.
func (d *Decoder) DecodeValue(n *Node, t *Type, v reflect.Value) (err error) {
	switch {
	case t.Kind == KindStruct || t.Kind == KindVector:
		return d.structure(n, t, v)
	case d.refers(n, t):
		return d.resolve(n, t, v)
	case t.Kind == KindInterface && (n.Type != "" || n.Form != Null):
		return d.dynamic(n, t, v)
	case n.Form == Null && (t.Kind >= KindSlice || t.Kind == KindEntity || t.Kind == KindResource):
		v.SetZero()
	case t.Kind <= KindResource:
		err = d.scalar(n, t, v)
	case t.Kind == KindArray || t.Kind == KindPointer && d.owns(v):
		err = d.fill(n, t, v)
	case t.Kind >= KindSlice && t.Kind <= KindPointer:
		var fresh reflect.Value
		if fresh, err = d.allocate(n, t); err == nil {
			v.Set(fresh)
			err = d.fill(n, t, v)
		}
	default:
		err = n.mismatch(t.wanted())
	}
	if err != nil || !t.loader {
		return err
	}
	return n.Wrap(v.Addr().Interface().(Loader).OnLoad(d, n))
}

func (d *Decoder) scalar(n *Node, t *Type, v reflect.Value) (err error) {
	text, ok := n.Text()
	switch {
	case !ok:
		err = errSyntax
	case t.Kind == KindFloat:
		err = parseFloat(v, text)
	case t.Kind == KindInt || t.Kind == KindUint:
		err = parseInteger(v, text)
	case t.Kind == KindString:
		v.SetString(strings.Clone(text)) // or it would keep the whole file in memory
	case t.Kind == KindBool:
		v.SetBool(strings.EqualFold(text, "true"))
		if !v.Bool() && !strings.EqualFold(text, "false") {
			err = errSyntax
		}
	case t.Kind == KindEnum:
		err = t.parseEnum(v, text)
	case t.Kind == KindText || t.Kind == KindColor:
		err = t.parse(v, text)
	case text == "":
		v.SetZero()
	case t.Kind == KindEntity && d.Entity != nil:
		*entityIn(v), err = d.Entity(n)
	case t.Kind == KindEntity:
		err = errors.New("an entity is loaded by name, which takes Decoder.Entity; or load through package scene")
	case d.Resource == nil:
		err = errors.New("a resource is loaded by name, which takes an asset manager")
	default:
		var id assets.Ref
		if id, err = d.Resource(reflect.Zero(t.Go).Interface().(assets.Ref), strings.Clone(text)); err == nil {
			v.Set(reflect.ValueOf(id))
		}
	}
	if err == errSyntax { //nolint:errorlint // never wrapped
		return n.mismatch(t.wanted())
	}
	if err != nil && d.Warn != nil && errors.Is(err, ErrMissing) {
		v.SetZero()
		d.Warn(n, err)
		return nil
	}
	return n.Wrap(err)
}

func (d *Decoder) structure(n *Node, t *Type, v reflect.Value) error {
	short := n.Form == List && t.Kind == KindVector && len(n.Children) == 2
	if n.Form != Object && !short && !t.loader {
		return n.mismatch(t.wanted())
	}
	if t.opaque() && !d.inOpaque {
		d.inOpaque = true
		defer func() { d.inOpaque = false }()
	}
	var few [2]uint64
	seen := few[:]
	if count := len(t.Fields) + len(t.private); count > 64*len(few) {
		seen = make([]uint64, count/64+1)
	}
	var unknown []*Node
	for i, c := range n.Children {
		if !short && (i >= len(t.Fields) || t.Fields[i].Name != c.Name) {
			i = d.fieldIndex(t, c.Name)
			if i < 0 {
				c.claimed = false
				unknown = append(unknown, c)
				continue
			}
		}
		f := t.field(i)
		if seen[i/64]&(1<<(i%64)) != 0 {
			return c.Errorf("the field %s appears twice", f.Name)
		}
		seen[i/64] |= 1 << (i % 64)
		field := f.Of(v)
		if err := d.DecodeValue(c, f.Type, field); err != nil {
			return err
		}
		if f.ranged && d.Warn != nil && f.outOfRange(f.Type, field, false) {
			d.Warn(c, fmt.Errorf("%s is outside its range, %v to %v", f.Name, f.Min, f.Max))
		}
	}
	if t.loader {
		if err := v.Addr().Interface().(Loader).OnLoad(d, n); err != nil {
			return n.Wrap(err)
		}
	}
	for _, c := range unknown {
		switch {
		case c.claimed:
		case n.Form != Object:
			return n.mismatch(t.wanted())
		default:
			if err := d.unknown(c, t); err != nil {
				return err
			}
		}
	}
	return nil
}

// unknown reports a node that is no field of t.
func (d *Decoder) unknown(n *Node, t *Type) error {
	if d.Warn == nil {
		return n.Wrap(unknownField{t, n.Name})
	}
	d.Warn(n, unknownField{t, n.Name})
	return nil
}

// fieldIndex counts the private fields after the exposed ones.
func (d *Decoder) fieldIndex(t *Type, name string) int {
	if i := exactField(t.private, name); i >= 0 && !t.saver && (d.Private || d.inOpaque || t.private[i].sealed) {
		return len(t.Fields) + i
	}
	return findField(t.Fields, name)
}

func (t *Type) field(i int) *Field {
	if i < len(t.Fields) {
		return &t.Fields[i]
	}
	return &t.private[i-len(t.Fields)]
}

type unknownField struct {
	of   *Type
	name string
}

func (unknownField) Unwrap() error { return ErrUnknown }

func (u unknownField) Error() string {
	names := make([]string, len(u.of.Fields))
	for i, f := range u.of.Fields {
		names[i] = f.Name
	}
	return fmt.Sprintf("unknown field %.60q; %s has %s%s", u.name, u.of, cmp.Or(strings.Join(names, ", "), "none"), spelling.Hint(u.name, names))
}
