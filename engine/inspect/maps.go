package inspect

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
)

// keysPerFrame is how many of a map's keys are sorted in a frame, on average. A larger map's list is renewed less often.
const keysPerFrame = 200

// keyList is the keys of a map that is showing, in order.
type keyList struct {
	of      reflect.Value
	entries []mapEntry
	wait    int // frames until it is renewed
}

type mapEntry struct {
	name string
	key  reflect.Value
}

// hasNamedKeys reports whether a map's keys have text. Only those can be steps of a path.
func hasNamedKeys(t *objectio.Type) bool { return t.Key.Kind <= objectio.KindResource }

// keysOf returns the keys of the current part, which is the map v.
func (in *Inspector) keysOf(t *objectio.Type, v reflect.Value) []mapEntry {
	l := in.form.keys[in.key()]
	if l != nil && l.wait > 0 && l.of.UnsafePointer() == v.UnsafePointer() {
		l.wait--
		return l.entries
	}
	l = &keyList{of: shallow.Copy(v), wait: v.Len() / keysPerFrame}
	for _, key := range v.MapKeys() {
		if hasNamedKeys(t) {
			l.entries = append(l.entries, mapEntry{in.textOf(t.Key, shallow.Copy(key)), key})
		} else {
			l.entries = append(l.entries, mapEntry{fmt.Sprint(key), key})
		}
	}
	slices.SortFunc(l.entries, func(a, b mapEntry) int { return cmp.Compare(a.name, b.name) })
	if in.form.keys == nil {
		in.form.keys = map[string]*keyList{}
	}
	in.form.keys[strings.Clone(in.key())] = l
	return l.entries
}

func (in *Inspector) mapRows(label string, t *objectio.Type, v reflect.Value) {
	u := in.ui
	if !in.fold(in.counted(label, v.Len()), false) {
		return
	}
	entries, disabled := in.keysOf(t, v), u.Disabled
	u.Disabled = disabled || !hasNamedKeys(t)
	u.Indent(u.Theme.Padding)
	first, end := in.page(len(entries))
	for _, e := range entries[first:end] {
		if value := v.MapIndex(e.key); value.IsValid() {
			in.child(e.name, e.name, nil, t.Elem, shallow.Copy(value))
		}
	}
	if name, ok := u.Entry("Add key", ""); ok {
		in.changeKeys(t, v, name, t.Elem.New())
	}
	if name, ok := u.Entry("Remove key", ""); ok {
		in.changeKeys(t, v, name, reflect.Value{})
	}
	u.Indent(-u.Theme.Padding)
	u.Disabled = disabled
}

// changeKeys adds an entry that is not there or, given no value, removes one that is.
func (in *Inspector) changeKeys(t *objectio.Type, v reflect.Value, name string, value reflect.Value) {
	form, key := objectio.String, t.Key.New()
	switch t.Key.Kind {
	case objectio.KindBool:
		form = objectio.Bool
	case objectio.KindInt, objectio.KindUint, objectio.KindFloat:
		form = objectio.Number
	}
	if err := in.editor.decoder.DecodeValue(leaf(form, name), t.Key, key); err != nil {
		in.notice.show(err.Error(), true)
		return
	}
	if v.MapIndex(key).IsValid() == value.IsValid() {
		in.notice.show(fmt.Sprintf("The key %q is as you ask already", name), false)
		return
	}
	if v.IsNil() {
		first := reflect.MakeMap(t.Go)
		first.SetMapIndex(key, value)
		in.replaceWith(first)
		return
	}
	swap := in.swapper()
	swap(in.editor.swapEntry(t.Go, key, value))
	delete(in.form.keys, in.key())
}
