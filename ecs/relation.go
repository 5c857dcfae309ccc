package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// Link makes the component that embeds it a relation. When the target is
// despawned, the entities that point at it lose the component, unless an
// observer of that despawn gives them a new target.
type Link struct{}

// Owned makes the component that embeds it a relation. When the target is
// despawned, so are the entities that point at it.
type Owned struct{}

// ChildOf is the relation from a child to its parent.
type ChildOf struct{ Owned }

func (Link) isLink()   {}
func (Owned) isOwned() {}

// Relation points entities, the sources, each at one target. A source carries
// the relation's component, which queries can filter by and which may hold
// data. Targets do not split tables, so many small families loop as fast as
// one large one.
type Relation struct {
	world       *World
	component   *component
	owned       bool
	add, remove *change
	links       []link // by entity index
	none        link   // stands for those past the end, and is never written
}

// A link is an entity's place in a relation, as indices; 0 is none.
type link struct {
	target, previous, next uint32 // as a source
	first, last            uint32 // as a target
}

// NewRelation returns the relation of component T, which must embed [Link] or
// [Owned].
func NewRelation[T any](w *World) *Relation {
	c := componentOf[T](w)
	if c.relation == nil {
		panic(fmt.Sprintf("ecs: %s is not a relation; embed ecs.Link or ecs.Owned in it", c.name))
	}
	return c.relation
}

// Relation returns the relation of a component, or nil if it is not one.
func (w *World) Relation(id ID) *Relation { return w.component(id).relation }

func (w *World) registerRelation(c *component) {
	owned := c.typ.Implements(reflect.TypeFor[interface{ isOwned() }]())
	if owned || c.typ.Implements(reflect.TypeFor[interface{ isLink() }]()) {
		self := []*component{c}
		c.relation = &Relation{world: w, component: c, owned: owned, add: w.changeOf(self, nil), remove: w.changeOf(nil, self)}
		w.relations = append(w.relations, c.relation)
		// This is the order of clean-up, so it must not be that of registration.
		slices.SortFunc(w.relations, func(a, b *Relation) int { return compareComponents(a.component, b.component) })
	}
}

// Set points source at target, adding a zero component if source lacks it. A
// zero target removes the component. A dead target has the effect of one that
// dies at once. Cycles are allowed.
func (r *Relation) Set(source, target Entity) {
	w := r.world
	if target.IsZero() {
		w.alter(source, r.remove)
	} else if w.Alive(source) {
		w.enqueue(opRelate, source, r.add).row = uint32(len(w.targets))
		w.targets = append(w.targets, target)
	}
	w.commit()
}

// Target returns the living entity that source points at, or zero.
func (r *Relation) Target(source Entity) Entity {
	if target := r.linkOf(source).target; target != 0 {
		return r.world.slots[target].entity
	}
	return Entity{}
}

// Sources loops over the entities that point at target, in the order in which
// they began to.
func (r *Relation) Sources(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		r.world.hold()
		for i := r.linkOf(target).first; i != 0; i = r.links[i].next {
			if !yield(r.world.slots[i].entity) {
				break
			}
		}
		r.world.release()
	}
}

func (r *Relation) linkOf(e Entity) *link {
	if e.Index() < len(r.links) && r.world.Alive(e) {
		return &r.links[e.Index()]
	}
	return &r.none
}

func (r *Relation) retargets(source, target Entity) bool {
	return r.world.Alive(target) && r.Target(source) != target
}

// apply carries out an opRelate.
func (r *Relation) apply(s *slot, target Entity) {
	w, source := r.world, s.entity
	if !w.Alive(target) {
		r.unlink(source.Index())
		r.orphan(source)
	}
	if !r.retargets(source, target) {
		return
	}
	ed := w.edge(r.add, s.table)
	if ed.from != ed.to {
		w.move(s, ed)
		r.component.clear(r.component.columns[s.table], int(s.row), 1)
	}
	r.unlink(source.Index())
	r.link(uint32(source.Index()), uint32(target.Index()))
	notifyOf(ed.to.observers[onAdd], source, r.add.add)
}

func (r *Relation) link(source, target uint32) {
	r.links = lengthen(r.links, int(max(source, target))+1)
	s, t := &r.links[source], &r.links[target]
	s.target, s.previous = target, t.last
	if t.last != 0 {
		r.links[t.last].next = source
	} else {
		t.first = source
	}
	t.last = source
	r.world.links++
}

func (r *Relation) unlink(source int) {
	if source >= len(r.links) || r.links[source].target == 0 {
		return
	}
	s := &r.links[source]
	if s.previous != 0 {
		r.links[s.previous].next = s.next
	} else {
		r.links[s.target].first = s.next
	}
	if s.next != 0 {
		r.links[s.next].previous = s.previous
	} else {
		r.links[s.target].last = s.previous
	}
	s.target, s.previous, s.next = 0, 0, 0
	r.world.links--
}

// orphan queues the clean-up of a source whose target is gone.
func (r *Relation) orphan(source Entity) {
	if r.owned {
		r.world.doom(source)
	} else {
		r.world.enqueue(opAlter, source, r.remove).orphan = true
	}
}

// sever cuts every link from and to an entity that has just been despawned.
func (w *World) sever(index int) {
	for _, r := range w.relations {
		r.unlink(index)
		for index < len(r.links) && r.links[index].first != 0 {
			source := r.links[index].first
			r.unlink(int(source))
			r.orphan(w.slots[source].entity)
		}
	}
}
