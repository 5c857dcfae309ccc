package scene

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/internal/deep"
)

// Prefab is a file of entities, read and ready to spawn. Load one with
// [assets.Load], from the manager that was given to [NewRegistry]. It is
// reloaded when its file, or anything that it names, changes.
type Prefab struct {
	types      *objectio.Registry // of the registry that read it
	entities   []template         // the root is first
	resources  []part
	references []reference // by the index of the placeholder, less 1
	links      []link      // in the order to make them
	warnings   []*objectio.Error
	shares     bool // its components may refer to the same values
}

// template is an entity to be. Nested prefabs have been copied in, with their overrides.
type template struct {
	path        string // its id; "#3" if it has none; "boss/gun" within an instance
	fingerprint string // in a prefab: see fingerprintOf
	parts       []part
	removed     bool // by an override
}

// part is a component to be. Entities in its value are placeholders.
type part struct {
	*component
	value  reflect.Value
	target ecs.Entity // of a relation
	rank   int        // among the sources of the target
}

// reference is what a placeholder stands for. A placeholder is a handle from a
// world of its own, so that it fits wherever an entity does.
type reference struct {
	placeholder ecs.Entity
	entity      int // or dead
}

const dead = -1

type link struct{ entity, part int }

func (t *template) find(c *component) int {
	return slices.IndexFunc(t.parts, func(p part) bool { return p.component == c })
}

// referenceOf returns the index of a placeholder, or -1 for any other handle.
func (p *Prefab) referenceOf(e ecs.Entity) int {
	if i := e.Index() - 1; i >= 0 && i < len(p.references) && p.references[i].placeholder == e {
		return i
	}
	return -1
}

// values lists the values of each entity's parts, and then those of the resources.
func (p *Prefab) values() []reflect.Value {
	var values []reflect.Value
	for _, t := range p.entities {
		for _, part := range t.parts {
			values = append(values, part.value)
		}
	}
	for _, part := range p.resources {
		values = append(values, part.value)
	}
	return values
}

// copyValues returns copies of [Prefab.values] that share with each other what those do.
func (p *Prefab) copyValues(remap func(ecs.Entity) ecs.Entity) []reflect.Value {
	values := p.values()
	for i, v := range values {
		values[i] = shallow.Copy(v)
	}
	p.detach(remap, values...)
	return values
}

// detach makes assigned copies of the prefab's values independent of it, but for the pointers that have names.
func (p *Prefab) detach(remap func(ecs.Entity) ecs.Entity, values ...reflect.Value) {
	copier := deep.NewCopier()
	copier.Keep = func(t reflect.Type, address unsafe.Pointer) bool {
		return t.Kind() == reflect.Pointer && p.types.IsRegisteredPointer(reflect.NewAt(t.Elem(), address))
	}
	for _, v := range values {
		copier.AddValue(v)
	}
	deep.DetachRemap(copier, remap)
}

// Warnings returns those of this file and the prefabs in it: see [Loaded].
func (p *Prefab) Warnings() []*objectio.Error { return slices.Clone(p.warnings) }

// MemorySize estimates the bytes that the prefab takes.
func (p *Prefab) MemorySize() int {
	var size uintptr
	for _, t := range p.entities {
		size += reflect.TypeFor[template]().Size()
		for _, part := range t.parts {
			size += reflect.TypeOf(part).Size() + part.Go.Size()
		}
	}
	return int(size)
}

func (r *Registry) loadPrefab(ctx *assets.Context) (*Prefab, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	doc, err := r.read(source{
		file: ctx.Name(), data: data, manager: ctx.Manager(), asPrefab: true, strict: true,
		load: func(like assets.Ref, name string) (assets.Ref, error) { return assets.AcquireRef(ctx, like, name) },
	})
	switch {
	case err != nil:
		return nil, err
	case len(doc.resources) > 0 || doc.game != nil:
		return nil, errors.New("a prefab cannot hold world resources; load this file as a scene")
	case len(doc.entities) == 0:
		return nil, errors.New("a prefab needs an entity")
	}
	doc.logWarnings()
	return doc.Prefab, nil
}

// Label is the id that an entity has in a scene file. Saving writes it back.
type Label string

// Find returns the first entity with the label, or zero. It searches all that have one.
func Find(w *ecs.World, label Label) ecs.Entity {
	for e, row := range ecs.NewQuery1[Label](w).All() {
		if *row.Get() == label {
			return e
		}
	}
	return ecs.Entity{}
}

// Instance marks the root of a prefab that a scene or [Spawner.Place] put in
// the world. Saving a scene writes the prefab's name and only what differs from
// it. Remove the component to cut the link.
type Instance struct {
	Prefab string `obj:",readonly"`

	parts []ecs.Entity // one for each entity of base
	base  *Prefab      `ecs:"-"` // as it was then, so that a later change to the prefab is not taken for an override
}

// linked is false for a clone, which has its original's parts, and for what a saved game held.
func (in *Instance) linked(root ecs.Entity) bool {
	return in.base != nil && len(in.parts) == len(in.base.entities) && in.parts[0] == root
}
