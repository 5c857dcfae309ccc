package inspect

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/runtime"
)

// currentPart returns the way to the part that is being shown, in a form that outlasts the frame.
func (in *Inspector) currentPart() (place, []string) {
	path := slices.Clone(in.form.path)
	for i := range path {
		path[i] = strings.Clone(path[i])
	}
	return in.form.place, path
}

// setter returns what changes the current part, which now holds v. It may be kept beyond the frame.
func (in *Inspector) setter(t *objectio.Type, v reflect.Value) func(*objectio.Node) {
	p, path := in.currentPart()
	before, err := in.editor.encode(t, v)
	return func(after *objectio.Node) {
		in.do(func() error {
			if err != nil {
				return err
			}
			return in.editor.set(p, path, before, after)
		})
	}
}

func leaf(form objectio.Form, text string) *objectio.Node { return new(objectio.Node).Set(form, text) }

// swapper is setter for a slice, map, pointer or interface: see [editor.swap].
func (in *Inspector) swapper() func(objectio.Change) {
	p, path := in.currentPart()
	return func(change objectio.Change) {
		in.do(func() error { return in.editor.swap(p, path, change) })
	}
}

// replaceWith changes the current part to another value of its type.
func (in *Inspector) replaceWith(other reflect.Value) {
	swap := in.swapper()
	swap(in.editor.swapValue(shallow.Copy(other)))
}

func (in *Inspector) fields(t *objectio.Type, v reflect.Value) {
	for i := range t.Fields {
		if f := &t.Fields[i]; !f.Hidden {
			disabled := in.ui.Disabled
			in.ui.Disabled = disabled || f.ReadOnly
			in.child(f.Name, f.Name, f, f.Type, f.Of(v))
			in.ui.Disabled = disabled
		}
	}
}

// child shows the part that is one step further in.
func (in *Inspector) child(step, label string, f *objectio.Field, t *objectio.Type, v reflect.Value) {
	in.form.path = append(in.form.path, step)
	in.ui.PushName(step)
	in.value(label, f, t, v)
	in.ui.Pop()
	in.form.path = in.form.path[:len(in.form.path)-1]
}

// value shows the editor that fits a type. The field, which gives the range, may be nil.
func (in *Inspector) value(label string, f *objectio.Field, t *objectio.Type, v reflect.Value) {
	u := in.ui
	switch t.Kind {
	case objectio.KindBool:
		if on := v.Bool(); u.Toggle(label, &on) {
			in.setter(t, v)(leaf(objectio.Bool, strconv.FormatBool(on)))
		}
	case objectio.KindInt, objectio.KindUint, objectio.KindFloat:
		in.numberRow(label, f, t, v)
	case objectio.KindVector:
		u.Split(u.Labeled(label), 0, 0)
		for i := range t.Fields {
			axis := &t.Fields[i]
			in.child(axis.Name, "", nil, axis.Type, axis.Of(v))
		}
	case objectio.KindString, objectio.KindText, objectio.KindColor:
		if c, ok := colorOf(v); ok {
			in.colorRow(label, c, t, v)
		} else {
			in.textRow(label, objectio.String, t, v)
		}
	case objectio.KindEnum:
		in.enumRow(label, t, v)
	case objectio.KindEntity:
		in.entityField(label, t, v)
	case objectio.KindResource:
		in.resourceField(label, t, v)
	case objectio.KindStruct:
		if in.fold(label, len(in.form.path) == 1 && len(t.Fields) <= 2) {
			u.Indent(u.Theme.Padding)
			in.fields(t, v)
			u.Indent(-u.Theme.Padding)
		}
	case objectio.KindArray, objectio.KindSlice:
		in.listRows(label, t, v)
	case objectio.KindMap:
		in.mapRows(label, t, v)
	case objectio.KindPointer:
		in.pointerRows(label, f, t, v)
	case objectio.KindInterface:
		in.interfaceRows(label, t, v)
	default:
		u.Text(t.Go.String(), u.Labeled(label), runtime.AlignLeft, u.Theme.Dim)
	}
}

// textOf returns a leaf as a file would have it.
func (in *Inspector) textOf(t *objectio.Type, v reflect.Value) string {
	switch t.Kind {
	case objectio.KindString:
		return v.String()
	case objectio.KindEnum:
		value := integerOf(v)
		for _, e := range t.Enum {
			if e.Value == value {
				return e.Name
			}
		}
	}
	n, err := in.editor.encode(t, v)
	if err != nil {
		return err.Error()
	}
	return n.Value
}

func integerOf(v reflect.Value) int64 {
	if v.CanInt() {
		return v.Int()
	}
	return int64(v.Uint())
}

func (in *Inspector) textRow(label string, form objectio.Form, t *objectio.Type, v reflect.Value) {
	if text, ok := in.ui.Entry(label, in.textOf(t, v)); ok {
		in.setter(t, v)(leaf(form, text))
	}
}

func (in *Inspector) numberRow(label string, f *objectio.Field, t *objectio.Type, v reflect.Value) {
	u := in.ui
	x, step := 0.0, 1.0
	switch t.Kind {
	case objectio.KindInt:
		x = float64(v.Int())
	case objectio.KindUint:
		x = float64(v.Uint())
	default:
		// A drag moves a large number faster.
		x = v.Float()
		step = 0.01
		if math.Abs(x) >= 100 {
			step = 1
		} else if math.Abs(x) >= 10 {
			step = 0.1
		}
	}
	whole := t.Kind != objectio.KindFloat
	if whole && v.Type().Bits() == 64 && math.Abs(x) >= 1<<53 {
		in.textRow(label, objectio.Number, t, v)
		return
	}
	changed := false
	if f != nil && !math.IsInf(f.Max-f.Min, 0) {
		u.Split(u.Labeled(label), 0, 2.6)
		position, notch := float32(x), float32(1)
		if !whole {
			step = math.Pow(10, math.Floor(math.Log10(f.Max-f.Min))-2)
			notch = float32(step)
		}
		label = ""
		changed = u.Slider("", &position, float32(f.Min), float32(f.Max), notch)
		if changed {
			x = math.Round(float64(position)/step) / (1 / step)
		}
	}
	if !u.Number(label, &x, step) && !changed {
		return
	}
	if whole && u.Dragging() {
		// A drag stops at the end of the type, where typing gets a message.
		low, high := 0.0, math.Ldexp(1, v.Type().Bits())-1
		if t.Kind == objectio.KindInt {
			low, high = -(high+1)/2, (high+1)/2-1
		}
		x = min(max(x, low), high)
	}
	in.setter(t, v)(leaf(objectio.Number, strconv.FormatFloat(x, 'f', -1, 64)))
}

// menuRow is a labelled button that opens a list.
func (in *Inspector) menuRow(label, text string) bool {
	in.ui.Place(in.ui.Labeled(label))
	return in.ui.Button(text)
}

func (in *Inspector) enumRow(label string, t *objectio.Type, v reflect.Value) {
	if !in.menuRow(label, in.textOf(t, v)) {
		return
	}
	var names []string
	for _, e := range t.Enum {
		names = append(names, e.Name)
	}
	set := in.setter(t, v)
	in.ask(dialog{title: label, options: names, current: in.textOf(t, v), choose: func(name string) { set(leaf(objectio.String, name)) }})
}
