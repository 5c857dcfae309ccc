package objectio

import (
	"reflect"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/shallow"
	"github.com/sortie/sortie/internal/deep"
)

// foreign reports whether a field is neither exposed nor part of the simulation's state.
func foreign(f reflect.StructField) bool {
	tag, tagged := f.Tag.Lookup("obj")
	return f.Tag.Get("ecs") == "-" && (tag == "-" || !tagged && !f.IsExported())
}

// scan reports whether an assignment of g leaves memory shared, and whether g holds an entity by value.
func scan(g reflect.Type) (shares, entities bool) {
	switch g.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return !deep.HasIdentity(g), false
	case reflect.Array:
		return scan(g.Elem())
	case reflect.Struct:
		for f := range g.Fields() {
			if !foreign(f) {
				s, e := scan(f.Type)
				shares, entities = shares || s, entities || e
			}
		}
	}
	return shares, entities || isEntity(g)
}

// Plain reports whether an assignment does all that [Type.Copy] does: t has no
// pointers, slices, maps, interfaces or entities.
func (t *Type) Plain() bool { return !t.shares && !t.entities }

// Copy makes dst, which must be addressable, a deep copy of src, with every
// field but the unexposed ones tagged `ecs:"-"`, which are assigned, as are
// the pointers of [deep.HasIdentity]. If remap is not nil, it replaces each entity
// other than the zero one. A [Type.Plain] type is copied without allocating.
func (t *Type) Copy(dst, src reflect.Value, remap func(ecs.Entity) ecs.Entity) {
	dst.Set(src)
	if !t.Plain() {
		c := copier{remap: remap}
		c.detach(t, dst)
	}
}

// Clone returns an addressable deep copy of v.
func (t *Type) Clone(v reflect.Value) reflect.Value {
	clone := reflect.New(t.Go).Elem()
	t.Copy(clone, v, nil)
	return clone
}

// Entities calls f for each entity in v, exposed or not, other than the zero one. Those in a map come in no fixed order.
func (t *Type) Entities(v reflect.Value, f func(ecs.Entity)) {
	if t.reachesEntity() {
		t.Copy(reflect.New(t.Go).Elem(), v, func(e ecs.Entity) ecs.Entity {
			f(e)
			return e
		})
	}
}

// reaches reports whether a value of t can lead to an entity.
func (t *Type) reaches(seen map[*Type]bool) bool {
	if t == nil || seen[t] || t.Plain() {
		return false
	}
	seen[t] = true
	return t.entities || t.Kind == KindInterface || t.Key.reaches(seen) || t.Elem.reaches(seen) ||
		slices.ContainsFunc(t.parts, func(part *Type) bool { return part.reaches(seen) })
}

// reference identifies what a pointer, slice or map refers to.
type reference struct {
	address uintptr
	length  int
	of      *Type
}

func referenceOf(t *Type, v reflect.Value) reference {
	ref := reference{address: uintptr(v.UnsafePointer()), of: t}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	return ref
}

type copier struct {
	remap  func(ecs.Entity) ecs.Entity
	copies map[reference]reflect.Value // so that a cycle is copied as a cycle
}

// detach replaces all that v shares with another value by copies.
func (c *copier) detach(t *Type, v reflect.Value) {
	if !t.shares && (!t.entities || c.remap == nil) {
		return
	}
	if t.Kind == KindEntity {
		if e := entityIn(v); *e != (ecs.Entity{}) {
			*e = c.remap(*e)
		}
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i, part := range t.parts {
			if part != nil && !part.Plain() {
				c.detach(part, unlock(v.Field(i)))
			}
		}
	case reflect.Array:
		c.elements(t, v)
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(c.clone(t.registry.TypeOf(v.Elem().Type()), v.Elem()))
		}
	default:
		if !v.IsNil() {
			v.Set(c.referent(t, v))
		}
	}
}

func (c *copier) elements(t *Type, v reflect.Value) {
	if !t.Elem.Plain() {
		for i := range v.Len() {
			c.detach(t.Elem, v.Index(i))
		}
	}
}

func (c *copier) clone(t *Type, v reflect.Value) reflect.Value {
	clone := shallow.Copy(v)
	c.detach(t, clone)
	return clone
}

// referent copies what the pointer, slice or map v refers to.
func (c *copier) referent(t *Type, v reflect.Value) reflect.Value {
	ref := referenceOf(t, v)
	if done, ok := c.copies[ref]; ok {
		return done
	}
	var clone reflect.Value
	switch v.Kind() {
	case reflect.Pointer:
		clone = reflect.New(t.Elem.Go)
	case reflect.Slice:
		clone = reflect.MakeSlice(t.Go, v.Len(), v.Len())
	default:
		clone = reflect.MakeMapWithSize(t.Go, v.Len())
	}
	if t.Elem.shares || t.Key != nil && t.Key.shares {
		if c.copies == nil {
			c.copies = map[reference]reflect.Value{}
		}
		c.copies[ref] = clone
	}
	switch v.Kind() {
	case reflect.Pointer:
		clone.Elem().Set(v.Elem())
		c.detach(t.Elem, clone.Elem())
	case reflect.Slice:
		reflect.Copy(clone, v)
		c.elements(t, clone)
	default:
		for it := v.MapRange(); it.Next(); {
			clone.SetMapIndex(c.clone(t.Key, it.Key()), c.clone(t.Elem, it.Value()))
		}
	}
	return clone
}
