package objectio

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/internal/deep"
)

func (e *Encoder) composite(n *Node, t *Type, v reflect.Value) (err error) {
	if (t.Kind >= KindSlice || t.identity) && v.IsZero() {
		if t.Kind >= KindSlice {
			n.Form = Null
		}
		return nil
	}
	// A level of the tree may take a pointer and a value.
	if e.depth > 2*MaxDepth {
		return n.Wrap(errTooDeep)
	}
	e.depth++
	switch {
	case e.named(n, v):
	case t.identity && !t.hasOwnForm():
		err = n.Wrap(errIdentity(t))
	case t.Kind == KindStruct || t.Kind == KindVector:
		err = e.structure(n, t, v)
	case t.Kind == KindArray:
		err = e.items(n, t, v)
	case t.Kind == KindInterface:
		err = e.dynamic(n, v.Elem())
	case t.Kind == KindUnsupported:
		err = n.Errorf("a %v cannot be saved; keep a name or a number that stands for it, or tag the field `obj:\"-\"`", t.Go)
	case e.sharing != nil && t.shareable():
		err = e.shared(n, t, v)
	default:
		err = e.acyclic(n, t, v)
	}
	e.depth--
	return err
}

// hasOwnForm reports whether t points to a type that was told how to save itself.
func (t *Type) hasOwnForm() bool {
	return t.Kind == KindPointer && (t.Elem.Kind == KindText || t.Elem.saver)
}

func errIdentity(t *Type) error {
	return fmt.Errorf("a copy is no substitute for a %v, so it cannot be saved; name it with objectio.RegisterPointer, "+
		"keep it in a system or ecs.SetTransient, or tag the field `obj:\"-\" ecs:\"-\"`", t.Go)
}

// acyclic encodes what a pointer, slice or map refers to, unless that contains it.
func (e *Encoder) acyclic(n *Node, t *Type, v reflect.Value) error {
	// Shallow values, which are nearly all, skip the search for cycles.
	if e.depth > 6 {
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
	return e.target(n, t, v)
}

// target encodes what a pointer, slice or map refers to.
func (e *Encoder) target(n *Node, t *Type, v reflect.Value) error {
	switch t.Kind {
	case KindPointer:
		return e.EncodeValue(n, t.Elem, v.Elem())
	case KindMap:
		return e.entries(n, t, v)
	}
	return e.items(n, t, v)
}

func (e *Encoder) items(n *Node, t *Type, v reflect.Value) error {
	n.Form = List
	if e.surveying() && deep.Of(t.Elem.Go).Flat() {
		return nil
	}
	if e.Private && t.isTable() {
		return e.table(n, t, v)
	}
	for i := range v.Len() {
		if err := e.EncodeValue(n.Add(""), t.Elem, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) structure(n *Node, t *Type, v reflect.Value) error {
	outer, wasInOpaque := e.field, e.inOpaque
	// A field that exposes nothing of itself would otherwise come back as zero.
	e.inOpaque = wasInOpaque || t.opaque() && e.depth > 1
	err := e.fields(n, t, t.Fields, v)
	if err == nil && !t.saver {
		err = e.fields(n, t, t.private, v)
	}
	e.field, e.inOpaque = outer, wasInOpaque
	return err
}

func (e *Encoder) fields(n *Node, t *Type, fields []Field, v reflect.Value) error {
	for i := range fields {
		f := &fields[i]
		if f.private && !f.sealed && !e.Private && !e.inOpaque {
			continue
		}
		field := f.Of(v)
		if f.Type.Kind == KindUnsupported && field.IsZero() {
			continue
		}
		e.field = fieldName{t, f.Name}
		if err := e.EncodeValue(n.Add(f.Name), f.Type, field); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) dynamic(n *Node, v reflect.Value) error {
	if e.named(n, v) {
		return nil
	}
	t := e.Types.TypeOf(v.Type())
	if t.identity && !t.hasOwnForm() {
		return n.Wrap(errIdentity(t))
	}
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
		e.inKey = true
		err := e.EncodeValue(entry.keyNode, t.Key, entry.key)
		e.inKey = false
		if err != nil {
			return err
		}
		entry.text = entry.keyNode.Value
		if !t.Key.isName() {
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
		if i > 0 && entries[i-1].text == entry.text && !e.surveying() {
			return n.Errorf("two keys are both written as %.60q", entry.text)
		}
		child := n.Add(entry.text)
		if !t.Key.isName() {
			n.Form, child.Form = List, List
			child.Name = ""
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
