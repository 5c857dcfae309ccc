package scene

import (
	"reflect"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/engine/objectio"
)

// Refresh brings each [Instance] up to date with its reloaded prefab. A field
// follows the prefab unless an override or the game has changed it. Parts and
// components that the prefab has gained or lost come and go.
// Call it between ticks; the inspector does. It returns at once if nothing has been reloaded.
func (s *Spawner) Refresh() {
	count := s.manager.ReloadCount()
	if count == s.reloads {
		return
	}
	w := s.builder.world
	s.reloads = count
	if s.instances == nil {
		s.instances = ecs.NewQuery1[Instance](w)
	}
	for root, row := range s.instances.All() {
		in := row.Get()
		id, _ := assets.Find[Prefab](s.manager, in.Prefab)
		if now, ok := assets.Get(s.manager, id); ok && now != in.base && in.linked(root) {
			r := refresher{world: w, was: newBuilder(w), now: newBuilder(w)}
			in.parts = r.apply(in, now)
			in.base = now
		}
	}
}

// refresher takes one instance from one edition of a prefab to the next. It runs inside a loop.
type refresher struct {
	world    *ecs.World
	was, now *builder // for their remap
}

// apply returns the instance's new parts.
func (r refresher) apply(in *Instance, prefab *Prefab) []ecs.Entity {
	w := r.world
	r.was.made = in.parts
	r.was.resolve(in.base)
	left := map[string]int{}
	for i, t := range in.base.entities[1:] {
		if !t.removed {
			left[strings.ToLower(t.path)] = i + 1
		}
	}
	paths, _ := prefab.pathsAsOf(in.base.unnamedParts())
	before := make([]*template, len(prefab.entities))
	ids := r.now.plan(prefab).ids
	for i, t := range prefab.entities {
		var e ecs.Entity
		switch old, kept := left[strings.ToLower(paths[i])]; {
		case i == 0:
			e, before[i] = in.parts[0], &in.base.entities[0]
		case t.removed:
			e = w.Tombstone()
		case kept:
			e, before[i] = in.parts[old], &in.base.entities[old]
			delete(left, strings.ToLower(paths[i]))
		default:
			e = w.SpawnIDs(ids[:len(t.parts)]...)
		}
		r.now.made = append(r.now.made, e)
		ids = ids[len(t.parts):]
	}
	r.now.resolve(prefab)
	for i, e := range r.now.made {
		if w.Alive(e) {
			r.entity(e, before[i], &prefab.entities[i])
		}
	}
	// Last, so that a part that has moved to another parent outlives its old one.
	for i, t := range in.base.entities {
		if left[strings.ToLower(t.path)] == i && i > 0 {
			w.Despawn(in.parts[i])
		}
	}
	return r.now.made
}

// entity updates e, which is new if was is nil.
func (r refresher) entity(e ecs.Entity, was, now *template) {
	w := r.world
	for _, p := range now.parts {
		id := w.Register(p.Go)
		old := part{component: p.component, value: p.New()}
		had := was != nil && was.find(p.component) >= 0
		if had {
			old = was.parts[was.find(p.component)]
		}
		switch live := w.Value(e, id); {
		case was == nil:
			live.Set(r.now.value(p))
		case live.IsValid():
			follow(p.Type, live, r.was.value(old), r.now.value(p))
		case had:
			continue // an override or the game has removed it
		default:
			w.Add(e, r.now.value(p).Interface())
		}
		if relation := w.Relation(id); relation != nil {
			from, to := r.was.remap(old.target), r.now.remap(p.target)
			if from != to && relation.Target(e) == from {
				relation.Set(e, to)
			}
		}
	}
	if was != nil {
		for _, p := range was.parts {
			if now.find(p.component) < 0 {
				w.Remove(e, w.Register(p.Go))
			}
		}
	}
}

// value returns a copy of p's value that refers to the entities that were made.
func (b *builder) value(p part) reflect.Value {
	v := shallow.Copy(p.value)
	b.prefab.detach(b.remap, v)
	return v
}

// follow changes to now whatever in live is still as it was, and reports whether there
// was any. Like an override, it takes a struct field by field; like an editor, it calls OnEdit.
func follow(t *objectio.Type, live, was, now reflect.Value) (changed bool) {
	switch {
	case reflect.DeepEqual(was.Interface(), now.Interface()):
	case reflect.DeepEqual(live.Interface(), was.Interface()):
		live.Set(now)
		return true
	case t.Kind == objectio.KindStruct:
		hook, _ := live.Addr().Interface().(objectio.Editable)
		for i := range t.Fields {
			f := &t.Fields[i]
			if !follow(f.Type, f.Of(live), f.Of(was), f.Of(now)) {
				continue
			}
			changed = true
			if hook != nil {
				hook.OnEdit(f.Name)
			}
		}
	}
	return changed
}
