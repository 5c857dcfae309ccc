package objectio

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/internal/deep"
)

// ErrReadOnly is the cause when an edit goes through a read-only field.
var ErrReadOnly = errors.New("the field is read-only")

// Edit reads n into one part of what pointer points to, as an editor does. Each
// step of path is a field's name, an index or a map's key; pointers and
// interfaces take no step. The new value is clamped to its field's range, and
// then each [Editable] on the way is told, the innermost first.
// After an error nothing has changed.
//
// To undo an edit, repeat it with the node that the part had before.
func (d *Decoder) Edit(pointer any, path []string, n *Node) error {
	return d.EditFunc(pointer, path, func(t *Type, v reflect.Value) error {
		value := deep.Clone(v)
		if err := d.DecodeValue(n, t, value); err != nil {
			return unfiled(err).Err
		}
		v.Set(value)
		return nil
	})
}

// Change alters a part of a value. After an error it must have changed nothing.
type Change func(t *Type, part reflect.Value) error

// EditFunc is [Decoder.Edit] with a function in place of the node. Use it for a part that
// holds pointers, whose targets a node would replace with copies.
func (d *Decoder) EditFunc(pointer any, path []string, change Change) error {
	t, v := d.target(pointer)
	if err := d.edit(t, v, path, change); err != nil {
		return &Error{Path: strings.Join(path, "."), Err: err}
	}
	return nil
}

func (d *Decoder) edit(t *Type, v reflect.Value, path []string, change Change) error {
	if len(path) == 0 {
		return change(t, v)
	}
	step, rest := path[0], path[1:]
	switch {
	case t.Field(step) != nil:
		return d.editField(t.Field(step), v, rest, change)
	case t.Kind == KindArray || t.Kind == KindSlice:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < v.Len() {
			return d.edit(t.Elem, v.Index(i), rest, change)
		}
	case t.Kind == KindPointer && !v.IsNil():
		return d.edit(t.Elem, v.Elem(), path, change)
	case t.Kind == KindInterface && !v.IsNil():
		value := shallow.Copy(v.Elem())
		err := d.edit(d.Types.TypeOf(value.Type()), value, path, change)
		v.Set(value)
		return err
	case t.Kind == KindMap && t.Key.isName():
		if key := t.Key.New(); d.DecodeValue(&Node{Form: String, Value: step}, t.Key, key) == nil && v.MapIndex(key).IsValid() {
			value := shallow.Copy(v.MapIndex(key))
			err := d.edit(t.Elem, value, rest, change)
			v.SetMapIndex(key, value)
			return err
		}
	}
	return fmt.Errorf("this %s has no part %q", t, step)
}

func (d *Decoder) editField(f *Field, owner reflect.Value, path []string, change Change) error {
	if f.ReadOnly {
		return ErrReadOnly
	}
	if err := d.edit(f.Type, f.Of(owner), path, change); err != nil {
		return err
	}
	f.outOfRange(f.Type, f.Of(owner), true)
	if hook, ok := owner.Addr().Interface().(Editable); ok {
		hook.OnEdit(f.Name)
	}
	return nil
}
