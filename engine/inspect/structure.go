package inspect

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/internal/deep"
)

// part is a component that has been taken out of the world. It still refers to what
// it did there, so that what it shared with other entities is shared again when it is put back.
type part struct {
	owner  ecs.Entity
	id     ecs.ID
	value  reflect.Value
	target ecs.Entity // of a relation
}

func (ed *editor) partOf(e ecs.Entity, id ecs.ID) part {
	p := part{owner: e, id: id, value: reflect.New(ed.world.Type(id)).Elem()}
	p.value.Set(ed.world.Value(e, id))
	if relation := ed.world.Relation(id); relation != nil {
		p.target = relation.Target(e)
	}
	return p
}

// putPart gives the component to the entity that remap returns for its owner.
func (ed *editor) putPart(p part, remap func(ecs.Entity) ecs.Entity) {
	e := remap(p.owner)
	if ed.world.Has(e, p.id) {
		ed.world.Value(e, p.id).Set(p.value)
	} else {
		ed.world.Add(e, p.value.Interface())
	}
	if !p.target.IsZero() {
		ed.world.Relation(p.id).Set(e, remap(p.target))
	}
}

// replace sets or, given nil, removes a component. Undoing puts back what was there.
func (ed *editor) replace(name string, e ecs.Entity, id ecs.ID, other *part) error {
	swap := func() error {
		e, next := ed.follow(e), other
		if !ed.world.Alive(e) {
			return errGone
		}
		other = nil
		if ed.world.Has(e, id) {
			other = new(ed.partOf(e, id))
			ed.world.Remove(e, id)
		}
		if next != nil {
			deep.Remap([]reflect.Value{next.value}, ed.follow)
			ed.putPart(*next, ed.follow)
		}
		return nil
	}
	return ed.perform(edit{name: name, undo: swap, redo: swap})
}

func (ed *editor) addComponent(e ecs.Entity, t *objectio.Type) error {
	id := ed.world.Register(t.Go)
	return ed.replace("adding "+nameOf(t), e, id, &part{owner: e, id: id, value: t.New()})
}

func (ed *editor) setTarget(e ecs.Entity, id ecs.ID, target ecs.Entity) error {
	if !ed.world.Has(e, id) {
		return errGone
	}
	p := ed.partOf(e, id)
	p.target = target
	return ed.replace(nameOf(ed.registry.Types().TypeOf(p.value.Type()))+".Target", e, id, &p)
}

// eachSource calls f for each entity that has a relation to one in a list. owned says
// whether it is despawned with its target. f may add to the list.
func (ed *editor) eachSource(entities *[]ecs.Entity, f func(source ecs.Entity, id ecs.ID, owned bool)) {
	var relations []ecs.ID
	for id := range ecs.ID(ed.world.ComponentCount()) {
		if ed.world.Relation(id) != nil {
			relations = append(relations, id)
		}
	}
	for i := 0; i < len(*entities); i++ { //nolint:intrange // the list grows meanwhile
		for _, id := range relations {
			field, _ := ed.world.Type(id).FieldByName("Owned")
			for source := range ed.world.Relation(id).Sources((*entities)[i]) {
				f(source, id, field.Type == reflect.TypeFor[ecs.Owned]())
			}
		}
	}
}

// family returns e and all that would be despawned with it.
func (ed *editor) family(e ecs.Entity) []ecs.Entity {
	family, seen := []ecs.Entity{e}, map[ecs.Entity]bool{e: true}
	ed.eachSource(&family, func(source ecs.Entity, _ ecs.ID, owned bool) {
		if owned && !seen[source] {
			family = append(family, source)
			seen[source] = true
		}
	})
	return family
}

// savedFamily is an entity and those that it owns, in a form that can be spawned again.
type savedFamily struct {
	entities   []ecs.Entity
	components [][]ecs.ID
	parts      []part
}

func (ed *editor) saveFamily(e ecs.Entity) savedFamily {
	saved := savedFamily{entities: ed.family(e)}
	for _, member := range saved.entities {
		saved.components = append(saved.components, ed.world.Components(member))
		for _, id := range ed.world.Components(member) {
			saved.parts = append(saved.parts, ed.partOf(member, id))
		}
	}
	return saved
}

// spawnFamily spawns a family anew, and notes each member's successor. remap
// leads from old entities to new ones, and prepare runs before the components are put in.
func (ed *editor) spawnFamily(saved savedFamily, successors map[ecs.Entity]ecs.Entity, remap func(ecs.Entity) ecs.Entity, prepare func()) {
	ed.world.Defer(func() {
		for i, e := range saved.entities {
			successors[e] = ed.world.SpawnIDs(saved.components[i]...)
		}
		prepare()
		for _, p := range saved.parts {
			ed.putPart(p, remap)
		}
	})
}

func (saved savedFamily) values() []reflect.Value {
	values := make([]reflect.Value, len(saved.parts))
	for i, p := range saved.parts {
		values[i] = p.value
	}
	return values
}

// existence returns the two halves of an edit that takes an entity away and brings it back.
func (ed *editor) existence(e ecs.Entity) (remove, restore func() error) {
	var saved savedFamily
	remove = func() error {
		if !ed.world.Alive(ed.follow(e)) {
			return errGone
		}
		saved = ed.saveFamily(ed.follow(e))
		ed.eachSource(&saved.entities, func(source ecs.Entity, id ecs.ID, owned bool) {
			if !owned {
				saved.parts = append(saved.parts, ed.partOf(source, id))
			}
		})
		ed.world.Despawn(ed.follow(e))
		return nil
	}
	restore = func() error {
		ed.spawnFamily(saved, ed.successors, ed.follow, func() { deep.Remap(saved.values(), ed.follow) })
		ed.repairReferences()
		return nil
	}
	return remove, restore
}

// repairReferences points every field that holds a deleted entity at its successor.
func (ed *editor) repairReferences() {
	values := slices.Collect(ed.world.Resources())
	for id := range ecs.ID(ed.world.ComponentCount()) {
		if deep.Of(ed.world.Type(id)).Flat() {
			continue
		}
		for e := range ecs.NewQuery(ed.world, ecs.WithID(id)).Entities() {
			values = append(values, ed.world.Value(e, id))
		}
	}
	deep.Remap(values, ed.follow)
}

func (ed *editor) despawn(e ecs.Entity) error {
	remove, restore := ed.existence(e)
	return ed.perform(edit{name: "deleting " + e.String(), undo: restore, redo: remove})
}

// spawned makes the arrival of e, which has happened, an edit. It returns e.
func (ed *editor) spawned(name string, e ecs.Entity) ecs.Entity {
	remove, restore := ed.existence(e)
	ed.remember(edit{name: name, undo: remove, redo: restore})
	return e
}

// duplicate copies e with its family. References within the family lead to the copies.
func (ed *editor) duplicate(e ecs.Entity) ecs.Entity {
	copies := map[ecs.Entity]ecs.Entity{}
	toCopy := func(e ecs.Entity) ecs.Entity { return cmp.Or(copies[e], e) }
	family := ed.saveFamily(e)
	copier := deep.NewCopier()
	copier.Keep = ed.staysShared
	for _, v := range family.values() {
		copier.AddValue(v)
	}
	ed.spawnFamily(family, copies, toCopy, func() { deep.DetachRemap(copier, toCopy) })
	// A label is one entity's name in a scene file.
	for _, member := range family.entities {
		ecs.Remove[scene.Label](ed.world, copies[member])
	}
	return ed.spawned("duplicating "+e.String(), copies[e])
}

// staysShared reports whether p, of type t, points at one of the world's resources or was given to [objectio.RegisterPointer].
func (ed *editor) staysShared(t reflect.Type, p unsafe.Pointer) bool {
	if t.Kind() != reflect.Pointer {
		return false
	}
	pointer := reflect.NewAt(t.Elem(), p)
	return ed.world.IsResource(pointer) || ed.registry.Types().IsRegisteredPointer(pointer)
}
