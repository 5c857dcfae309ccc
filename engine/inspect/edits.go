package inspect

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/deep"
)

// maxEdits is how many edits can be undone.
const maxEdits = 1000

var (
	errGone      = errors.New("the entity or its component is gone")
	errOtherType = errors.New("the game has put a value of another type there")
)

// editor changes the world, and can take each change back. Undoing touches only
// what the edit did, so it works while the game runs.
type editor struct {
	world     *ecs.World
	registry  *scene.Registry
	manager   *assets.Manager
	hierarchy *hierarchy.System
	handles   handles
	decoder   objectio.Decoder

	done, undone []edit
	// successors leads from a deleted entity to the one that undoing brought back.
	successors map[ecs.Entity]ecs.Entity
	// inGesture means that the last edit is part of a drag that goes on.
	inGesture bool
}

type edit struct {
	name       string
	of         place
	undo, redo func() error
}

// place is a component of an entity or, with no entity, a resource of the world.
type place struct {
	entity ecs.Entity
	typ    *objectio.Type
}

func (ed *editor) init(w *ecs.World, registry *scene.Registry, manager *assets.Manager) {
	*ed = editor{world: w, registry: registry, manager: manager, hierarchy: hierarchy.NewSystem(w), successors: map[ecs.Entity]ecs.Entity{}}
	ed.decoder = objectio.Decoder{
		Types: registry.Types(), Private: true, Resource: ed.findResource,
		Entity: func(n *objectio.Node) (ecs.Entity, error) {
			e, err := ed.handles.find(n)
			return ed.follow(e), err
		},
	}
}

func (ed *editor) forget() {
	ed.done = nil
	ed.undone = nil
	ed.handles = handles{}
	clear(ed.successors)
}

func (ed *editor) endGesture() { ed.inGesture = false }

// follow returns the entity that now stands for e.
func (ed *editor) follow(e ecs.Entity) ecs.Entity {
	for !ed.world.Alive(e) && !ed.successors[e].IsZero() {
		e = ed.successors[e]
	}
	return e
}

// perform makes an edit and remembers it.
func (ed *editor) perform(e edit) error {
	err := e.redo()
	if err == nil {
		ed.remember(e)
	}
	return err
}

func (ed *editor) remember(e edit) {
	if last := len(ed.done) - 1; ed.inGesture && last >= 0 && e.of.typ != nil && ed.done[last].of == e.of && ed.done[last].name == e.name {
		ed.done[last].redo = e.redo
	} else {
		ed.done = append(ed.done[max(len(ed.done)+1-maxEdits, 0):], e)
	}
	ed.undone = nil
	ed.inGesture = true
}

func (ed *editor) undo() (name string, err error) {
	return retrace(&ed.done, &ed.undone, func(e edit) error { return e.undo() })
}

func (ed *editor) redo() (name string, err error) {
	return retrace(&ed.undone, &ed.done, func(e edit) error { return e.redo() })
}

// retrace moves an edit from one stack to the other. One that fails is dropped, so that it blocks no others.
func retrace(from, to *[]edit, run func(edit) error) (name string, err error) {
	if len(*from) == 0 {
		return "", nil
	}
	e := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	if err := run(e); err != nil {
		return "", fmt.Errorf("%s: %w", e.name, err)
	}
	*to = append(*to, e)
	return e.name, nil
}

func (ed *editor) valueAt(p place) reflect.Value {
	if !p.entity.IsZero() {
		return ed.world.Value(ed.follow(p.entity), ed.world.Register(p.typ.Go))
	}
	for v := range ed.world.Resources() {
		if v.Type() == p.typ.Go {
			return v
		}
	}
	return reflect.Value{}
}

// encode returns the node of v, which is addressable.
func (ed *editor) encode(t *objectio.Type, v reflect.Value) (*objectio.Node, error) {
	n := new(objectio.Node)
	if t.Kind == objectio.KindResource && !v.IsZero() {
		return n.Set(objectio.String, ed.resourceName(v.Interface().(assets.Ref))), nil
	}
	encoder := objectio.Encoder{Types: ed.registry.Types(), Assets: ed.manager, Entity: ed.handles.name, Private: true}
	return n, encoder.EncodeValue(n, t, v)
}

// resourceName also has a name for a resource that was made in code.
func (ed *editor) resourceName(id assets.Ref) string {
	if name := assets.NameOf(ed.manager, id); name != "" {
		return name
	}
	return fmt.Sprintf("(unnamed %s %d)", id.Type().Name(), id.Index())
}

func (ed *editor) findResource(like assets.Ref, name string) (assets.Ref, error) {
	for _, r := range ed.manager.Resources() {
		if r.ID.Type() == like.Type() && ed.resourceName(r.ID) == name {
			return r.ID, nil
		}
	}
	return assets.LoadRef(ed.manager, like, name)
}

// set changes one part of a component or resource from one node to another.
func (ed *editor) set(p place, path []string, before, after *objectio.Node) error {
	read := func(n *objectio.Node) func() error {
		return ed.at(p, func(pointer any) error { return ed.decoder.Edit(pointer, path, n) })
	}
	return ed.perform(edit{editName(p, path), p, read(before), read(after)})
}

// swap changes a part that refers to other values, which stay shared with whatever else refers to them.
// change must put the part into its other state each time that it is called, as it also undoes.
func (ed *editor) swap(p place, path []string, change objectio.Change) error {
	apply := ed.at(p, func(pointer any) error { return ed.decoder.EditFunc(pointer, path, change) })
	// With no place, it never merges with the edit before it.
	return ed.perform(edit{name: editName(p, path), undo: apply, redo: apply})
}

// swapValue returns a change that exchanges a part with other, which is addressable.
func (ed *editor) swapValue(other reflect.Value) objectio.Change {
	return func(t *objectio.Type, v reflect.Value) error {
		if t.Go != other.Type() {
			return errOtherType
		}
		deep.Remap([]reflect.Value{other}, ed.follow)
		old := shallow.Copy(v)
		v.Set(other)
		other = old
		return nil
	}
}

// swapEntry returns a change that exchanges a map's entry with other. The zero Value stands for no entry.
func (ed *editor) swapEntry(mapType reflect.Type, key, other reflect.Value) objectio.Change {
	return func(t *objectio.Type, v reflect.Value) error {
		if t.Go != mapType {
			return errOtherType
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(mapType))
		}
		deep.Remap([]reflect.Value{key}, ed.follow)
		if other.IsValid() {
			other = shallow.Copy(other)
			deep.Remap([]reflect.Value{other}, ed.follow)
		}
		old := v.MapIndex(key)
		v.SetMapIndex(key, other)
		other = old
		return nil
	}
}

// at returns a function that calls change with a pointer to what is then in a place.
func (ed *editor) at(p place, change func(pointer any) error) func() error {
	return func() error {
		v := ed.valueAt(p)
		if !v.IsValid() {
			return errGone
		}
		defer ed.settle(p)
		return change(v.Addr().Interface())
	}
}

func editName(p place, path []string) string {
	return strings.Join(slices.Concat([]string{nameOf(p.typ)}, path), ".")
}

// settle makes a move a jump, which hits nothing on the way, and brings the children along even while paused.
func (ed *editor) settle(p place) {
	if p.typ.Go != reflect.TypeFor[geom.Transform]() && p.typ.Go != reflect.TypeFor[hierarchy.Local]() {
		return
	}
	ed.hierarchy.Tick()
	for _, e := range ed.family(ed.follow(p.entity)) {
		if c := ecs.Get[collide.Collider](ed.world, e); c != nil {
			c.Swept = false
		}
	}
}

// move puts an entity at a point of the world. A child's Local changes, as that decides where it is.
func (ed *editor) move(e ecs.Entity, to geom.Vec) error {
	at := ecs.Get[geom.Transform](ed.world, e)
	if at == nil {
		return errGone
	}
	types := ed.registry.Types()
	p, from := place{e, objectio.TypeFor[geom.Transform](types)}, at.Position
	parent := ecs.Get[geom.Transform](ed.world, ecs.NewRelation[ecs.ChildOf](ed.world).Target(e))
	if local := ecs.Get[hierarchy.Local](ed.world, e); local != nil && parent != nil {
		p.typ = objectio.TypeFor[hierarchy.Local](types)
		from = local.Position
		to = hierarchy.Within(*parent, geom.AtPoint(to)).Position
	}
	var before, after objectio.Node
	encoder := objectio.Encoder{Types: types}
	if err := errors.Join(encoder.Encode(&before, from), encoder.Encode(&after, to)); err != nil {
		return err
	}
	return ed.set(p, []string{"Position"}, &before, &after)
}
