package objectio

import (
	"errors"
	"reflect"
	"strings"

	"github.com/sortie/sortie/engine/internal/shallow"
)

// owns reports whether a read may change what a pointer points to.
func (d *Decoder) owns(pointer reflect.Value) bool {
	return !pointer.IsNil() && !d.Types.IsRegisteredPointer(pointer) && (d.World == nil || !d.World.IsResource(pointer))
}

// reserve asks for room for count values of type t.
func (d *Decoder) reserve(n *Node, t *Type, count int) error {
	size := uint64(count) * uint64(t.Go.Size())
	if size > MaxSize {
		return n.Errorf("%d items of %s would take more than %d bytes", count, t, MaxSize)
	}
	if d.Allocate == nil {
		return nil
	}
	return n.Wrap(d.Allocate(size))
}

// length returns how many values n gives a pointer, slice or map.
func (d *Decoder) length(n *Node, t *Type) (int, error) {
	switch {
	case t.Kind == KindPointer:
		return 1, nil
	case t.isTable():
		return d.tableRows(n.Children)
	}
	return len(n.Children), nil
}

// allocate returns a pointer, slice or map with room for n, and with defaults in that room.
func (d *Decoder) allocate(n *Node, t *Type) (reflect.Value, error) {
	count, err := d.length(n, t)
	if err == nil {
		err = d.reserve(n, t.Elem, count)
	}
	if err == nil && t.Kind == KindMap {
		err = d.reserve(n, t.Key, count)
	}
	switch {
	case err != nil:
		return reflect.Value{}, err
	case t.Kind == KindPointer:
		return t.Elem.New().Addr(), nil
	case t.Kind == KindMap:
		return reflect.MakeMapWithSize(t.Go, count), nil
	}
	list := reflect.MakeSlice(t.Go, count, count)
	t.Elem.Fill(list)
	return list, nil
}

// fill reads n into an array, or into what allocate made for it.
func (d *Decoder) fill(n *Node, t *Type, v reflect.Value) error {
	switch t.Kind {
	case KindPointer:
		return d.DecodeValue(n, t.Elem, v.Elem())
	case KindMap:
		return d.entries(n, t, v)
	}
	items, ok := n.Items()
	if !ok {
		return n.mismatch(t.wanted())
	}
	if t.isTable() {
		return d.table(items, t, v)
	}
	if len(items) > v.Len() {
		return n.Errorf("want at most %d items, found %d", v.Len(), len(items))
	}
	for i, item := range items {
		if err := d.DecodeValue(item, t.Elem, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) entries(n *Node, t *Type, v reflect.Value) error {
	named := t.Key.isName()
	if named && n.Form != Object {
		return n.mismatch(t.wanted())
	}
	if !named && n.Form > List {
		return n.mismatch("a list of [key, value]")
	}
	for _, c := range n.Children {
		key, valueNode, err := d.key(c, t.Key)
		if err != nil {
			return err
		}
		if valueNode == nil {
			continue
		}
		value := t.Elem.New()
		if err := d.DecodeValue(valueNode, t.Elem, value); err != nil {
			return err
		}
		count := v.Len()
		v.SetMapIndex(key, value)
		if v.Len() == count {
			return c.Errorf("the key appears twice")
		}
	}
	return nil
}

// key reads the key of a map's entry, and returns it with the node of the value.
// That node is nil if the key names something missing; the whole entry has then been warned of.
func (d *Decoder) key(entry *Node, t *Type) (key reflect.Value, value *Node, err error) {
	key = t.New()
	if t.isName() {
		strict := Decoder{Types: d.Types, Resource: d.Resource, Entity: d.Entity, Private: d.Private}
		err := strict.DecodeValue(keyOf(entry, entry.Name), t, key)
		if err != nil && d.Warn != nil && errors.Is(err, ErrMissing) {
			d.Warn(entry, errors.Unwrap(err))
			return key, nil, nil
		}
		return key, entry, err
	}
	if entry.Form != List || len(entry.Children) != 2 {
		return key, nil, entry.mismatch("[key, value]")
	}
	if err := d.DecodeValue(entry.Children[0], t, key); err != nil {
		return key, nil, err
	}
	if !key.Comparable() {
		return key, nil, entry.Children[0].Errorf("this value cannot be a key")
	}
	return key, entry.Children[1], nil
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
	if err := d.reserve(n, held, 1); err != nil {
		return err
	}
	if err := d.DecodeValue(n, held, value); err != nil {
		return err
	}
	v.Set(value)
	return nil
}
