package inspect

import (
	"reflect"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/internal/deep"
)

// part is a copy of a component.
type part struct {
	owner  ecs.Entity
	id     ecs.ID
	typ    *objectio.Type
	value  reflect.Value
	target ecs.Entity // of a relation
}

func (ed *editor) copyPart(e ecs.Entity, id ecs.ID) part {
	p := part{owner: e, id: id, typ: ed.registry.Types().TypeOf(ed.world.Type(id))}
	p.value = deep.Clone(ed.world.Value(e, id))
	if relation := ed.world.Relation(id); relation != nil {
		p.target = relation.Target(e)
	}
	return p
}

// putPart gives the component to what remap makes of its owner.
func (ed *editor) putPart(p part, remap func(ecs.Entity) ecs.Entity) {
	e, value := remap(p.owner), reflect.New(p.typ.Go).Elem()
	deep.CopyRemap(value, p.value, remap)
	if ed.world.Has(e, p.id) {
		ed.world.Value(e, p.id).Set(value)
	} else {
		ed.world.Add(e, value.Interface())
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
		if other = nil; ed.world.Has(e, id) {
			other = new(ed.copyPart(e, id))
			ed.world.Remove(e, id)
		}
		if next != nil {
			ed.putPart(*next, ed.follow)
		}
		return nil
	}
	return ed.perform(edit{name: name, undo: swap, redo: swap})
}

func (ed *editor) addComponent(e ecs.Entity, t *objectio.Type) error {
	id := ed.world.Register(t.Go)
	return ed.replace("adding "+nameOf(t), e, id, &part{owner: e, id: id, typ: t, value: t.New()})
}

func (ed *editor) setTarget(e ecs.Entity, id ecs.ID, target ecs.Entity) error {
	if !ed.world.Has(e, id) {
		return errGone
	}
	p := ed.copyPart(e, id)
	p.target = target
	return ed.replace(nameOf(p.typ)+".Target", e, id, &p)
}

// pointers calls f with each entity whose relation points at one of a list, to which f may add, and whether it dies with its target.
func (ed *editor) pointers(entities *[]ecs.Entity, f func(source ecs.Entity, id ecs.ID, owned bool)) {
	var relations []ecs.ID
	for id := range ecs.ID(ed.world.Stats().Components) {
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
	ed.pointers(&family, func(source ecs.Entity, _ ecs.ID, owned bool) {
		if owned && !seen[source] {
			family, seen[source] = append(family, source), true
		}
	})
	return family
}

// remains is all that it takes to make a family again.
type remains struct {
	entities   []ecs.Entity
	components [][]ecs.ID
	parts      []part
}

func (ed *editor) copyFamily(e ecs.Entity) remains {
	r := remains{entities: ed.family(e)}
	for _, member := range r.entities {
		r.components = append(r.components, ed.world.Components(member))
		for _, id := range ed.world.Components(member) {
			r.parts = append(r.parts, ed.copyPart(member, id))
		}
	}
	return r
}

// build spawns a family anew, and notes each member's successor.
func (ed *editor) build(r remains, successors map[ecs.Entity]ecs.Entity, remap func(ecs.Entity) ecs.Entity) {
	ed.world.Defer(func() {
		for i, e := range r.entities {
			successors[e] = ed.world.SpawnIDs(r.components[i]...)
		}
		for _, p := range r.parts {
			ed.putPart(p, remap)
		}
	})
}

// existence returns the two halves of an edit that takes an entity away and brings it back.
func (ed *editor) existence(e ecs.Entity) (remove, restore func() error) {
	var r remains
	remove = func() error {
		if !ed.world.Alive(ed.follow(e)) {
			return errGone
		}
		r = ed.copyFamily(ed.follow(e))
		ed.pointers(&r.entities, func(source ecs.Entity, id ecs.ID, owned bool) {
			if !owned {
				r.parts = append(r.parts, ed.copyPart(source, id))
			}
		})
		ed.world.Despawn(ed.follow(e))
		return nil
	}
	restore = func() error {
		ed.build(r, ed.successors, ed.follow)
		ed.repairReferences()
		return nil
	}
	return remove, restore
}

// repairReferences points every field that holds a deleted entity at its successor.
func (ed *editor) repairReferences() {
	repair := func(v reflect.Value) {
		stale := false
		if deep.Entities(v, func(e ecs.Entity) { stale = stale || ed.follow(e) != e }); stale {
			deep.CopyRemap(v, v, ed.follow)
		}
	}
	for id := range ecs.ID(ed.world.Stats().Components) {
		if !deep.Of(ed.world.Type(id)).Flat() {
			for e := range ecs.NewQuery(ed.world, ecs.WithID(id)).Entities() {
				repair(ed.world.Value(e, id))
			}
		}
	}
	for v := range ed.world.Resources() {
		repair(v)
	}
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
	family := ed.copyFamily(e)
	ed.build(family, copies, func(e ecs.Entity) ecs.Entity {
		if twin, ok := copies[e]; ok {
			return twin
		}
		return e
	})
	// A label is one entity's name in a scene file.
	for _, member := range family.entities {
		ecs.Remove[scene.Label](ed.world, copies[member])
	}
	return ed.spawned("duplicating "+e.String(), copies[e])
}
