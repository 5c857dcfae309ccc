package objectio

import (
	"bytes"
	"reflect"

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
	// World, after [Encoder.Survey], lets a pointer to one of its resources be saved as such.
	World *ecs.World

	sharing  *sharing  // nil without a survey
	field    fieldName // the innermost that is being encoded
	inKey    bool      // of a map
	inOpaque bool      // so every field is saved
	text     []byte    // nodes refer to it, so it is only appended to
	depth    int
	visiting map[reference]bool // to find cycles, without a survey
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
			n.Value = assets.NameOf(e.Assets, v.Addr().Interface().(assets.Ref))
			if n.Value == "" {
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
		e.word(n, t, v)
	}
	return nil
}

// word writes a number or a boolean.
func (e *Encoder) word(n *Node, t *Type, v reflect.Value) {
	const longest = 32
	if cap(e.text)-len(e.text) < longest {
		e.text = make([]byte, 0, min(2*cap(e.text)+4*longest, 16<<10))
	}
	start := len(e.text)
	e.text, n.Form = appendWord(e.text, t, v)
	n.Value = ownString(e.text[start:])
}
