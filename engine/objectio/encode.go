package objectio

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/shallow"
)

// Encoder turns values into nodes. Only Types is required. Its errors are of type [*Error].
type Encoder struct {
	Types *Registry
	// Assets gives the names of resources.
	Assets *assets.Manager
	// Entity names an entity other than the zero one.
	Entity func(ecs.Entity) string
	// Private includes unexported fields with no tag, as a saved game must, except in a [Saver].
	Private bool

	text     []byte // nodes refer to it, so it is only appended to
	depth    int
	visiting map[reference]bool
}

// Marshal returns value, or what it points to, as a file.
func (r *Registry) Marshal(f Format, value any) ([]byte, error) {
	var root Node
	if err := (&Encoder{Types: r}).Encode(&root, value); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := f.Write(&out, &root); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// Encode fills n, an empty node, from value or from what it points to.
func (e *Encoder) Encode(n *Node, value any) error {
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		n.Form = Null
		return nil
	case v.Kind() == reflect.Pointer:
		v = v.Elem()
	default:
		v = shallow.Copy(v)
	}
	return e.EncodeValue(n, e.Types.TypeOf(v.Type()), v)
}

// EncodeValue is Encode for an addressable value of type t.
func (e *Encoder) EncodeValue(n *Node, t *Type, v reflect.Value) error {
	if t.saver {
		return e.withHook(n, t, v)
	}
	return e.exposed(n, t, v)
}

func (e *Encoder) exposed(n *Node, t *Type, v reflect.Value) error {
	if t.Kind <= KindResource {
		return e.scalar(n, t, v)
	}
	return e.composite(n, t, v)
}

func (e *Encoder) withHook(n *Node, t *Type, v reflect.Value) error {
	if err := e.exposed(n, t, v); err != nil {
		return err
	}
	if e.depth > 2*MaxDepth {
		return n.Errorf("%w, or is %w", ErrCycle, errTooDeep)
	}
	e.depth++
	err := v.Addr().Interface().(Saver).OnSave(e, n)
	e.depth--
	if err != nil || n.Form != Object {
		return n.Wrap(err)
	}
	return uniqueNames(n, "OnSave added a name that is there already; Remove that first")
}

func uniqueNames(n *Node, problem string) error {
	seen := map[string]bool{}
	for _, c := range n.Children {
		if seen[c.Name] {
			return c.Errorf("%s", problem)
		}
		seen[c.Name] = true
	}
	return nil
}

func (e *Encoder) scalar(n *Node, t *Type, v reflect.Value) (err error) {
	n.Form = String
	switch t.Kind {
	case KindBool:
		n.Form, n.Value = Bool, strconv.FormatBool(v.Bool())
	case KindString:
		n.Value = v.String()
	case KindText, KindColor:
		n.Value, err = t.format(v)
		return n.Wrap(err)
	case KindEntity:
		switch entity := *entityIn(v); {
		case entity == ecs.Entity{}:
			n.Form = Null
		case e.Entity != nil:
			n.Value = e.Entity(entity)
		default:
			return n.Errorf("an entity is saved by name, which takes Encoder.Entity; or save through package scene")
		}
	case KindResource:
		switch {
		case v.IsZero():
			n.Form = Null
		case e.Assets == nil:
			return n.Errorf("a resource is saved by name, which takes an asset manager")
		default:
			if n.Value = assets.NameOf(e.Assets, v.Addr().Interface().(assets.Ref)); n.Value == "" {
				return n.Errorf("the %s has been destroyed or has no name, so it cannot be saved", t.Resource.Name())
			}
		}
	case KindEnum:
		if name, ok := t.enumName(v); ok {
			n.Value = name
			break
		}
		fallthrough
	default:
		e.number(n, t, v)
	}
	return nil
}

func (e *Encoder) number(n *Node, t *Type, v reflect.Value) {
	const longest = 32
	if cap(e.text)-len(e.text) < longest {
		e.text = make([]byte, 0, min(2*cap(e.text)+4*longest, 16<<10))
	}
	start := len(e.text)
	if n.Form = Number; t.Kind == KindFloat {
		e.text, n.Form = appendFloat(e.text, v)
	} else {
		e.text = appendInteger(e.text, v)
	}
	n.Value = ownString(e.text[start:])
}

func (e *Encoder) composite(n *Node, t *Type, v reflect.Value) (err error) {
	if t.Kind >= KindSlice && v.IsZero() {
		n.Form = Null
		return nil
	}
	// A level of the tree may take a pointer and a value.
	if e.depth > 2*MaxDepth {
		return n.Wrap(errTooDeep)
	}
	// Shallow values, which are nearly all, skip the search for cycles.
	if e.depth > 6 && t.Kind >= KindSlice && t.Kind <= KindPointer {
		ref := referenceOf(t, v)
		if e.visiting[ref] {
			return n.Errorf("%w; tag the field that leads back `obj:\"-\"`", ErrCycle)
		}
		if e.visiting == nil {
			e.visiting = map[reference]bool{}
		}
		e.visiting[ref] = true
		defer delete(e.visiting, ref)
	}
	e.depth++
	switch t.Kind {
	case KindStruct, KindVector:
		if err = e.fields(n, t.Fields, v); err == nil && e.Private && !t.saver {
			err = e.fields(n, t.private, v)
		}
	case KindArray, KindSlice:
		n.Form = List
		for i := 0; i < v.Len() && err == nil; i++ {
			err = e.EncodeValue(n.Add(""), t.Elem, v.Index(i))
		}
	case KindPointer:
		err = e.EncodeValue(n, t.Elem, v.Elem())
	case KindMap:
		err = e.entries(n, t, v)
	case KindInterface:
		err = e.dynamic(n, v.Elem())
	default:
		err = n.Errorf("a %v cannot be saved; tag the field `obj:\"-\"`", t.Go)
	}
	e.depth--
	return err
}

func (e *Encoder) fields(n *Node, fields []Field, v reflect.Value) error {
	for i := range fields {
		f := &fields[i]
		field := f.Of(v)
		if f.Type.Kind == KindUnsupported && field.IsZero() {
			continue
		}
		if err := e.EncodeValue(n.Add(f.Name), f.Type, field); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) dynamic(n *Node, v reflect.Value) error {
	t := e.Types.TypeOf(v.Type())
	name := t.Name
	if name == "" && t.Kind == KindPointer && t.Elem.Name != "" {
		name = "*" + t.Elem.Name
	}
	if name == "" {
		return n.Errorf("%v is in an interface, so it needs a name; call objectio.Register", t.Go)
	}
	err := e.EncodeValue(n, t, shallow.Copy(v))
	n.Type = name
	return err
}

// entries writes a map as an object if its keys have text, and otherwise as a list of [key, value].
func (e *Encoder) entries(n *Node, t *Type, v reflect.Value) error {
	type entry struct {
		key, value reflect.Value
		keyNode    *Node
		text       string
	}
	entries := make([]entry, 0, v.Len())
	for it := v.MapRange(); it.Next(); {
		entries = append(entries, entry{key: shallow.Copy(it.Key()), value: it.Value()})
	}
	if t.Key.Kind == KindEntity {
		// Encoder.Entity may make up names as it meets entities, so it must meet them in a fixed order.
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key.Field(0).Uint(), b.key.Field(0).Uint()) })
	}
	for i := range entries {
		entry := &entries[i]
		entry.keyNode = &Node{Name: "(key)", Parent: n}
		if err := e.EncodeValue(entry.keyNode, t.Key, entry.key); err != nil {
			return err
		}
		if entry.text = entry.keyNode.Value; !t.Key.isName() {
			entry.text = entry.keyNode.String()
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if t.Key.numeric() {
			return cmp.Or(cmp.Compare(len(a.text), len(b.text)), cmp.Compare(a.text, b.text))
		}
		return cmp.Compare(a.text, b.text)
	})
	for i, entry := range entries {
		if i > 0 && entries[i-1].text == entry.text {
			return n.Errorf("two keys are both written as %.60q", entry.text)
		}
		child := n.Add(entry.text)
		if !t.Key.isName() {
			n.Form, child.Form, child.Name = List, List, ""
			entry.keyNode.Name, entry.keyNode.Parent = "", nil
			child.Append(entry.keyNode)
			child = child.Add("")
		}
		if err := e.EncodeValue(child, t.Elem, shallow.Copy(entry.value)); err != nil {
			return err
		}
	}
	return nil
}

// isName reports whether a map's key of this type is written as the name of a child.
func (t *Type) isName() bool { return t.Kind <= KindResource && !t.saver }
