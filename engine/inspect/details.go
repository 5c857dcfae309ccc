package inspect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// form is the state of the right-hand panel.
type form struct {
	// place and path say which part of the world the editors have reached.
	place place
	path  []string
	// folds and pages hold what the player has opened and paged to, by component and path.
	folds map[string]bool
	pages map[string]int
	keys  map[string]*keyList
	// pick, if set, is given the next entity that the player clicks.
	pick   func(ecs.Entity)
	height float32
	order  []ecs.ID
}

func (in *Inspector) detailPanel(area geom.Rect) {
	u, s, t := in.ui, in.selection, &in.ui.Theme
	if s == (selection{}) {
		return
	}
	area.Max.Y = min(area.Max.Y, area.Min.Y+in.form.height+t.RowHeight+t.Gap+2*t.Padding)
	u.BeginPanel(area)
	u.Row(0, 1)
	title := "World"
	if s.resource != nil {
		title = in.resources.name
	} else if !s.world {
		title = u.Join(in.title(s.entity), "  ", in.number(s.entity))
	}
	u.Heading(title)
	if in.tool("×", "Deselect", false, true) {
		in.selection = selection{}
	}
	u.BeginScroll("form", u.Rest())
	top := u.Rest().Min.Y
	// What is being typed for one entity must not land in the next.
	u.Push(s.entity.Index())
	disabled := u.Disabled
	u.Disabled = disabled || s.resource == nil && in.engine.Shared()
	switch {
	case s.resource != nil:
		in.resourceForm(s.resource)
	case s.world:
		for v := range in.world.Resources() {
			in.section(place{typ: in.editor.registry.Types().TypeOf(v.Type())}, v)
		}
	case in.world.Alive(s.entity):
		in.entityForm(s.entity)
	default:
		u.Note("Despawned. Undo or rewind to see it.")
	}
	u.Disabled = disabled
	u.Pop()
	in.form.height = u.Rest().Min.Y - top - t.Gap
	u.EndScroll()
	u.EndPanel()
}

func (in *Inspector) entityForm(e ecs.Entity) {
	u, f := in.ui, &in.form
	u.Row(0, 3.6, 3)
	if u.Button("Add component") {
		in.askForComponent(e)
	}
	if u.Button("Duplicate") {
		in.duplicateSelected()
	}
	u.Tip("Ctrl+D")
	if u.Button("Delete") {
		in.deleteSelected()
	}
	// Where it is comes first, then the game's own components, then the engine's.
	rank := func(id ecs.ID) int {
		switch t := in.titles.typeOf(id); {
		case t.Go == reflect.TypeFor[geom.Transform]():
			return 0
		case !fromEngine(t):
			return 1
		}
		return 2
	}
	f.order = append(f.order[:0], in.world.Components(e)...)
	slices.SortStableFunc(f.order, func(a, b ecs.ID) int { return rank(a) - rank(b) })
	for _, id := range f.order {
		in.section(place{e, in.titles.typeOf(id)}, in.world.Value(e, id))
	}
}

// section shows one component or resource.
func (in *Inspector) section(p place, v reflect.Value) {
	u, f := in.ui, &in.form
	f.place = p
	f.path = f.path[:0]
	u.PushName(p.typ.Go.String())
	defer u.Pop()
	u.Space(u.Theme.Gap)
	ofEntity := !p.entity.IsZero()
	if ofEntity {
		u.Row(0, 1)
	}
	open := in.fold(nameOf(p.typ), ofEntity || !fromEngine(p.typ))
	if ofEntity {
		if u.Button("×") {
			in.removeComponent(p)
		}
		u.Tip("Remove the component")
	}
	if !open {
		return
	}
	if ofEntity {
		in.relationRow(p)
	}
	if p.typ.Kind == objectio.KindStruct {
		in.fields(p.typ, v)
	} else {
		in.value("Value", nil, p.typ, v)
	}
}

func (in *Inspector) removeComponent(p place) {
	in.do(func() error {
		return in.editor.replace("removing "+nameOf(p.typ), p.entity, in.world.Register(p.typ.Go), nil)
	})
}

func (in *Inspector) relationRow(p place) {
	id := in.world.Register(p.typ.Go)
	if relation := in.world.Relation(id); relation != nil {
		if asked := in.entityRow("Target", relation.Target(p.entity)); asked != askedNothing {
			in.answer(asked, func(target ecs.Entity) {
				in.do(func() error { return in.editor.setTarget(p.entity, id, target) })
			})
		}
	}
}

// key identifies the current part among all components, until the next frame.
func (in *Inspector) key() string {
	key := in.form.place.typ.Go.String()
	for _, step := range in.form.path {
		key = in.ui.Join(key, ".", step)
	}
	return key
}

func (in *Inspector) isUnfolded(byDefault bool) bool {
	if open, ok := in.form.folds[in.key()]; ok {
		return open
	}
	return byDefault
}

func (in *Inspector) setUnfolded(open bool) {
	if in.form.folds == nil {
		in.form.folds = map[string]bool{}
	}
	in.form.folds[strings.Clone(in.key())] = open
}

// fold is a heading for the current part. It works even where that is read-only.
func (in *Inspector) fold(label string, byDefault bool) bool {
	u, was := in.ui, in.isUnfolded(byDefault)
	disabled, button := u.Disabled, u.Theme.Button
	u.Disabled = in.dialog.isOpen()
	if len(in.form.path) > 0 {
		u.Theme.Button = runtime.Color{}
	}
	open := u.Fold(label, was)
	u.Disabled = disabled
	u.Theme.Button = button
	if open != was {
		in.setUnfolded(open)
	}
	return open
}

func (in *Inspector) askForComponent(e ecs.Entity) {
	notForEntities := []reflect.Type{
		reflect.TypeFor[scene.Instance](), reflect.TypeFor[camera.Camera](),
	}
	for v := range in.world.Resources() {
		notForEntities = append(notForEntities, v.Type())
	}
	var names []string
	types := map[string]*objectio.Type{}
	for _, t := range in.editor.registry.Components() {
		if !slices.Contains(notForEntities, t.Go) && !in.world.Has(e, in.world.Register(t.Go)) {
			names = append(names, t.Name)
			types[t.Name] = t
		}
	}
	in.ask(dialog{title: "Add component", options: names, choose: func(name string) {
		in.do(func() error { return in.editor.addComponent(e, types[name]) })
	}})
}
