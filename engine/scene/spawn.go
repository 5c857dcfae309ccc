package scene

import (
	"reflect"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/internal/deep"
	"github.com/sortie/sortie/internal/resize"
)

// Spawner makes the entities of prefabs in one world. Make one and keep it.
type Spawner struct {
	manager *assets.Manager
	builder *builder
	plans   []plan // by the index of the prefab's ID

	instances *ecs.Query1[Instance]
	reloads   uint64 // the manager's count at the last Refresh
}

// plan holds a world's IDs for the parts of a prefab, entity after entity.
type plan struct {
	prefab *Prefab
	ids    []ecs.ID
}

// NewSpawner returns a spawner of m's prefabs.
func NewSpawner(w *ecs.World, m *assets.Manager) *Spawner {
	return &Spawner{manager: m, builder: newBuilder(w)}
}

// Spawn makes a copy of the prefab's entities and returns its root, or zero if
// id is zero or stale. It is safe inside a loop, where the root's components can
// be read and set at once, and relations hold from when the loop ends.
// It allocates only for the pointers, slices, maps and interfaces in components.
func (s *Spawner) Spawn(id assets.ID[Prefab]) ecs.Entity { return s.spawn(id, nil) }

// Place is Spawn for an editor: the root also gets an [Instance].
func (s *Spawner) Place(id assets.ID[Prefab]) ecs.Entity {
	return s.spawn(id, func(made []ecs.Entity) {
		ecs.Add(s.builder.world, made[0], Instance{assets.NameOf(s.manager, id), slices.Clone(made), s.plans[id.Index()].prefab})
	})
}

func (s *Spawner) spawn(id assets.ID[Prefab], done func(made []ecs.Entity)) (root ecs.Entity) {
	prefab, ok := assets.Get(s.manager, id)
	if !ok {
		return root
	}
	s.plans = resize.AtLeast(s.plans, id.Index()+1)
	if s.plans[id.Index()].prefab != prefab {
		s.plans[id.Index()] = s.builder.plan(prefab)
	}
	s.builder.world.Defer(func() {
		made := s.builder.build(s.plans[id.Index()], (*builder).copyShared)
		root = made[0]
		if done != nil {
			done(made)
		}
	})
	return root
}

type builder struct {
	world    *ecs.World
	prefab   *Prefab
	made     []ecs.Entity // by template
	resolved []ecs.Entity // by reference
	remap    func(ecs.Entity) ecs.Entity
	ready    []reflect.Value // the values still to set, if the prefab shares any
}

func newBuilder(w *ecs.World) *builder {
	b := &builder{world: w}
	b.remap = func(e ecs.Entity) ecs.Entity {
		if i := b.prefab.referenceOf(e); i >= 0 {
			return b.resolved[i]
		}
		return e
	}
	return b
}

func (b *builder) plan(p *Prefab) plan {
	count := 0
	for i := range p.entities {
		count += len(p.entities[i].parts)
	}
	ids := make([]ecs.ID, 0, count)
	var known []int // by the component's index: its ID plus 1
	for _, t := range p.entities {
		for _, part := range t.parts {
			known = resize.AtLeast(known, part.index+1)
			if known[part.index] == 0 {
				known[part.index] = int(b.world.Register(part.Go)) + 1
			}
			ids = append(ids, ecs.ID(known[part.index]-1))
		}
	}
	return plan{p, ids}
}

// resolve makes remap lead from p's placeholders to the entities in made.
func (b *builder) resolve(p *Prefab) {
	b.prefab = p
	b.resolved = b.resolved[:0]
	for _, ref := range p.references {
		if ref.entity == dead {
			b.resolved = append(b.resolved, b.world.Tombstone())
		} else {
			b.resolved = append(b.resolved, b.made[ref.entity])
		}
	}
}

// build must run inside [ecs.World.Defer] if there are observers, so that they see
// finished entities. Its result is valid until that ends, as an observer may build too.
// If the prefab shares values, sharedValues must return them as [Prefab.values] does, with real entities.
func (b *builder) build(pl plan, sharedValues func(*builder) []reflect.Value) []ecs.Entity {
	w, p := b.world, pl.prefab
	b.made = slices.Grow(b.made[:0], len(p.entities))
	ids := pl.ids
	for i := range p.entities {
		t := &p.entities[i]
		if t.removed {
			b.made = append(b.made, w.Tombstone())
		} else {
			b.made = append(b.made, w.SpawnIDs(ids[:len(t.parts)]...))
		}
		ids = ids[len(t.parts):]
	}
	b.resolve(p)
	b.ready = nil
	if p.shares {
		b.ready = sharedValues(b)
	}
	ids = pl.ids
	for i, e := range b.made {
		parts := p.entities[i].parts
		for j := range parts {
			if part := &parts[j]; !part.empty || p.shares {
				b.set(w.Value(e, ids[j]), part)
			}
		}
		ids = ids[len(parts):]
	}
	for _, l := range p.links {
		part := &p.entities[l.entity].parts[l.part]
		w.Relation(w.Register(part.Go)).Set(b.made[l.entity], b.remap(part.target))
	}
	for i := range p.resources {
		value := reflect.New(p.resources[i].Go).Elem()
		b.set(value, &p.resources[i])
		w.SetResourceValue(value)
	}
	return b.made
}

func (b *builder) copyShared() []reflect.Value { return b.prefab.copyValues(b.remap) }

// set gives dst the value of the next part.
func (b *builder) set(dst reflect.Value, p *part) {
	switch {
	case b.ready != nil:
		dst.Set(b.ready[0])
		b.ready = b.ready[1:]
	case p.flat:
		dst.Set(p.value)
	default:
		deep.CopyRemap(dst, p.value, b.remap)
	}
}
