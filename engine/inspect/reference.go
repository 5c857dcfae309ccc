package inspect

import (
	"path"
	"reflect"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// none stands for a reference to nothing.
const none = "(none)"

// request is what the player asked of a reference to an entity.
type request uint8

const (
	askedNothing request = iota
	askedToPick
	askedToClear
)

func (in *Inspector) entityRow(label string, e ecs.Entity) (asked request) {
	u, title := in.ui, none
	if !e.IsZero() {
		title = u.Join(in.title(e), " ", in.number(e))
	}
	u.Split(u.Labeled(label), 0, 1.8, 1)
	if u.Button(title) && in.world.Alive(e) {
		in.Select(e)
	}
	if u.Button("Pick") {
		asked = askedToPick
	}
	if u.Button("×") && !e.IsZero() {
		asked = askedToClear
	}
	u.Tip("Clear")
	return asked
}

func (in *Inspector) answer(asked request, set func(ecs.Entity)) {
	if asked == askedToPick {
		in.form.pick = set
	} else {
		set(ecs.Entity{})
	}
}

func (in *Inspector) entityField(label string, t *objectio.Type, v reflect.Value) {
	e, _ := reflect.TypeAssert[*ecs.Entity](v.Addr().Convert(reflect.TypeFor[*ecs.Entity]()))
	if asked := in.entityRow(label, *e); asked != askedNothing {
		set := in.setter(t, v)
		in.answer(asked, func(e ecs.Entity) {
			if e.IsZero() {
				set(leaf(objectio.Null, ""))
			} else {
				set(leaf(objectio.String, in.editor.handles.name(e)))
			}
		})
	}
}

func (in *Inspector) resourceField(label string, t *objectio.Type, v reflect.Value) {
	// A pointer to an ID is a Ref too, and takes no allocation.
	ref, name := v.Addr().Interface().(assets.Ref), none
	if !v.IsZero() {
		name = assets.NameOf(in.editor.manager, ref)
		if name == "" {
			name = in.ui.Join("(unnamed ", t.Resource.Name(), " ", in.ui.Int(ref.Index()), ")")
		}
	}
	// The folder would push the part that matters out of sight.
	if !in.menuRow(label, path.Base(name)) {
		in.ui.Tip(name)
		return
	}
	var names []string
	ids := map[string]assets.Ref{}
	for _, r := range in.editor.manager.Resources() {
		if r.ID.Type() == t.Resource {
			name := in.editor.resourceName(r.ID)
			names = append(names, name)
			ids[name] = r.ID
		}
	}
	slices.Sort(names)
	set := in.setter(t, v)
	in.ask(dialog{
		title: label, options: slices.Insert(names, 0, none), previews: ids, current: name, anyText: "Load",
		choose: func(name string) {
			if name == none {
				set(leaf(objectio.Null, ""))
			} else {
				set(leaf(objectio.String, name))
			}
		},
	})
}
