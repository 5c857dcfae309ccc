package inspect

import (
	"math"
	"reflect"
	"strings"

	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/internal/deep"
	"github.com/sortie/sortie/runtime"
)

// pageSize is the most items of a list or map that show at once.
const pageSize = 32

// page returns the range to show of count items, under a control to turn the page if there are many.
func (in *Inspector) page(count int) (first, end int) {
	if count <= pageSize {
		return 0, count
	}
	u := in.ui
	disabled, from := u.Disabled, float64(in.form.pages[in.key()])
	u.Disabled = in.dialog.isOpen()
	if u.Number("Show from", &from, pageSize) && !math.IsNaN(from) {
		if in.form.pages == nil {
			in.form.pages = map[string]int{}
		}
		in.form.pages[strings.Clone(in.key())] = int(min(max(from, 0), float64(count-1)))
	}
	u.Disabled = disabled
	first = min(in.form.pages[in.key()], count-1)
	return first, min(first+pageSize, count)
}

func (in *Inspector) counted(label string, count int) string {
	return in.ui.Join(label, "  [", in.ui.Int(count), "]")
}

func (in *Inspector) listRows(label string, t *objectio.Type, v reflect.Value) {
	u, grows := in.ui, t.Kind == objectio.KindSlice
	if grows {
		u.Row(0, 1, 1)
	}
	open := in.fold(in.counted(label, v.Len()), false)
	if grows && u.Button("+") {
		in.replaceWith(reflect.Append(v.Slice3(0, v.Len(), v.Len()), t.Elem.New()))
		in.setUnfolded(true)
	}
	if grows && u.Button("−") && v.Len() > 0 {
		// With no spare capacity, an append by the game leaves the last item for undoing.
		in.replaceWith(v.Slice3(0, v.Len()-1, v.Len()-1))
	}
	if !open {
		return
	}
	u.Indent(u.Theme.Padding)
	first, end := in.page(v.Len())
	for i := first; i < end; i++ {
		in.child(u.Int(i), u.Int(i), nil, t.Elem, v.Index(i))
	}
	u.Indent(-u.Theme.Padding)
}

func (in *Inspector) pointerRows(label string, f *objectio.Field, t *objectio.Type, v reflect.Value) {
	u, present := in.ui, !v.IsNil()
	// A pointer to a pointer can lead round in a circle with no fold to stop at, and the engine's insides are not the game's to edit.
	if t.Elem.Kind == objectio.KindPointer || deep.HasIdentity(t.Go) {
		u.Text(t.Go.String(), u.Labeled(label), runtime.AlignLeft, u.Theme.Dim)
		return
	}
	if u.Toggle(label, &present) {
		other := reflect.New(t.Go).Elem()
		if present {
			other.Set(t.Elem.New().Addr())
		}
		in.replaceWith(other)
	}
	u.Tip("Clear the box for nil")
	if !v.IsNil() {
		u.Indent(u.Theme.Padding)
		in.value("Value", f, t.Elem, v.Elem())
		u.Indent(-u.Theme.Padding)
	}
}

func (in *Inspector) interfaceRows(label string, t *objectio.Type, v reflect.Value) {
	u, types, name := in.ui, in.editor.registry.Types(), none
	var held *objectio.Type
	var value reflect.Value
	if !v.IsNil() {
		value = v.Elem()
		if value.Kind() == reflect.Pointer && !value.IsNil() {
			value = value.Elem()
		} else {
			value = shallow.Copy(value)
		}
		held = types.TypeOf(value.Type())
		name = held.String()
	}
	if in.menuRow(label, name) {
		in.askForType(label, name, t)
	}
	// An interface that leads straight to another can go round in a circle.
	if held != nil && held.Kind != objectio.KindInterface && held.Kind != objectio.KindPointer {
		u.Indent(u.Theme.Padding)
		in.value("Value", nil, held, value)
		u.Indent(-u.Theme.Padding)
	}
}

func (in *Inspector) askForType(label, current string, t *objectio.Type) {
	types, names := in.editor.registry.Types(), []string{none}
	for _, held := range types.Implementations(t) {
		names = append(names, held.Name)
	}
	swap := in.swapper()
	in.ask(dialog{title: label, options: names, current: current, choose: func(name string) {
		other := reflect.New(t.Go).Elem()
		if held := types.Lookup(name); held != nil && held.Go.Implements(t.Go) {
			other.Set(held.New())
		} else if held != nil {
			other.Set(held.New().Addr())
		}
		swap(in.editor.swapValue(other))
	}})
}
