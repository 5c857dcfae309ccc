package objectio

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/shallow"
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
}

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
	case t.Kind == KindInterface && (n.Type != "" || n.Form != Null):
		return d.dynamic(n, t, v)
	case n.Form == Null && (t.Kind >= KindSlice || t.Kind == KindEntity || t.Kind == KindResource):
		v.SetZero()
	case t.Kind <= KindResource:
		err = d.scalar(n, t, v)
	case t.Kind == KindArray || t.Kind == KindSlice:
		err = d.list(n, t, v)
	case t.Kind == KindMap:
		err = d.entries(n, t, v)
	case t.Kind == KindPointer:
		if v.IsNil() {
			v.Set(t.Elem.New().Addr())
		}
		err = d.DecodeValue(n, t.Elem, v.Elem())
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
		if v.SetBool(strings.EqualFold(text, "true")); !v.Bool() && !strings.EqualFold(text, "false") {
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
	return n.Wrap(err)
}

func (d *Decoder) structure(n *Node, t *Type, v reflect.Value) error {
	short := n.Form == List && t.Kind == KindVector && len(n.Children) == 2
	if n.Form != Object && !short && !t.loader {
		return n.mismatch(t.wanted())
	}
	var few [2]uint64
	seen := few[:]
	if count := len(t.Fields) + len(t.private); count > 64*len(few) {
		seen = make([]uint64, count/64+1)
	}
	var unknown []*Node
	for i, c := range n.Children {
		if !short && (i >= len(t.Fields) || t.Fields[i].Name != c.Name) {
			if i = d.fieldIndex(t, c.Name); i < 0 {
				c.claimed, unknown = false, append(unknown, c)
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
		case d.Warn == nil:
			return c.Wrap(unknownField{t, c.Name})
		default:
			d.Warn(c, unknownField{t, c.Name})
		}
	}
	return nil
}

// fieldIndex counts the private fields after the exposed ones.
func (d *Decoder) fieldIndex(t *Type, name string) int {
	if i := exactField(t.private, name); i >= 0 && d.Private && !t.saver {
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
	names := []string{"none"}
	for i, f := range u.of.Fields {
		names = append(names[:i], f.Name)
	}
	return fmt.Sprintf("unknown field %.60q; %s has %s", u.name, u.of, strings.Join(names, ", "))
}

func (d *Decoder) list(n *Node, t *Type, v reflect.Value) error {
	items, ok := n.Items()
	switch {
	case !ok:
		return n.mismatch(t.wanted())
	case t.Kind == KindArray && len(items) > v.Len():
		return n.Errorf("want at most %d items, found %d", v.Len(), len(items))
	case t.Kind == KindSlice:
		if uint64(len(items))*uint64(t.Elem.Go.Size()) > MaxSize {
			return n.Errorf("%d items of %s would take more than %d bytes", len(items), t.Elem, MaxSize)
		}
		v.Set(reflect.MakeSlice(t.Go, len(items), len(items)))
		t.Elem.Fill(v)
	}
	for i, item := range items {
		if err := d.DecodeValue(item, t.Elem, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) entries(n *Node, t *Type, v reflect.Value) error {
	if named := t.Key.isName(); named && n.Form != Object {
		return n.mismatch(t.wanted())
	} else if !named && n.Form > List {
		return n.mismatch("a list of [key, value]")
	}
	v.Set(reflect.MakeMapWithSize(t.Go, len(n.Children)))
	for i, c := range n.Children {
		keyNode, valueNode := keyOf(c, c.Name), c
		if !t.Key.isName() {
			if c.Form != List || len(c.Children) != 2 {
				return c.mismatch("[key, value]")
			}
			keyNode, valueNode = c.Children[0], c.Children[1]
		}
		key, value := t.Key.New(), t.Elem.New()
		if err := d.DecodeValue(keyNode, t.Key, key); err != nil {
			return err
		}
		if !key.Comparable() {
			return keyNode.Errorf("this value cannot be a key")
		}
		if err := d.DecodeValue(valueNode, t.Elem, value); err != nil {
			return err
		}
		if v.SetMapIndex(key, value); v.Len() <= i {
			return c.Errorf("the key appears twice")
		}
	}
	return nil
}

// keyOf returns a node at n's place that holds text.
func keyOf(n *Node, text string) *Node {
	return &Node{Name: n.Name, Parent: n.Parent, Line: n.Line, Form: String, Value: text}
}

func (d *Decoder) dynamic(n *Node, t *Type, v reflect.Value) error {
	name, pointer := strings.CutPrefix(n.Type, "*")
	var value reflect.Value
	held := d.Types.Lookup(name)
	switch {
	case n.Type == "" && !v.IsNil():
		held, value = d.Types.TypeOf(v.Elem().Type()), shallow.Copy(v.Elem())
	case held != nil && !pointer && held.Go.Implements(t.Go) && held.Kind != KindInterface:
		value = held.New()
	case held != nil && reflect.PointerTo(held.Go).Implements(t.Go) && held.Kind != KindInterface:
		held = d.Types.TypeOf(reflect.PointerTo(held.Go))
		value = held.New()
	default:
		var names []string
		for _, c := range d.Types.Implementations(t) {
			names = append(names, c.Name)
		}
		return n.Errorf("want a %s that is one of [%s], found %.60q", typeKey, strings.Join(names, ", "), n.Type)
	}
	if err := d.DecodeValue(n, held, value); err != nil {
		return err
	}
	v.Set(value)
	return nil
}
