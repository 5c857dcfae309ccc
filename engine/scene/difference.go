package scene

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// differences writes an instance as its prefab's name and its overrides.
func (s *saver) differences(n *objectio.Node, in *Instance) error {
	n.Add(keyPrefab).Set(objectio.String, in.Prefab)
	base := &objectio.Encoder{Types: s.types, Assets: s.manager}
	base.Entity = func(placeholder ecs.Entity) string {
		if i := in.base.referenceOf(placeholder); i >= 0 && in.base.references[i].entity != dead {
			return s.nameOf(in.parts[in.base.references[i].entity])
		}
		return deadPrefix
	}
	overrides := &objectio.Node{Name: keyOverrides}
	for i, t := range in.base.entities {
		if t.removed {
			continue
		}
		if s.member(in.parts[i]) == nil {
			overrides.Add(t.path).Set(objectio.Null, "")
			continue
		}
		var was objectio.Node
		now := &objectio.Node{Name: t.path}
		if err := s.template(base, &was, t); err != nil {
			return err
		}
		if err := s.components(now, in.parts[i]); err != nil {
			return err
		}
		s.subtract(now, &was)
		if i == 0 {
			for _, c := range now.Children {
				n.Append(c.Clone())
			}
		} else if len(now.Children) > 0 {
			overrides.Append(now)
		}
	}
	if len(overrides.Children) > 0 {
		n.Append(overrides)
	}
	return nil
}

func (s *saver) template(e *objectio.Encoder, n *objectio.Node, t template) error {
	for _, p := range t.parts {
		if !p.ignored {
			if err := encodePart(e, n.Add(p.Name), p); err != nil {
				return err
			}
		}
	}
	if i := t.find(s.unknown); i >= 0 {
		return t.parts[i].value.Addr().Interface().(*Unknown).mergeInto(n)
	}
	return nil
}

// subtract leaves in the entity now what must be read over was to get it.
func (s *saver) subtract(now, was *objectio.Node) {
	for _, c := range was.Children {
		if now.Child(c.Name) == nil && !strings.EqualFold(c.Name, keyRemove) {
			removal(now, c.Name)
		}
	}
	dropEqual(now, was, func(name string) *objectio.Type {
		if c := s.lookup(name); c != nil && !c.relation {
			return c.Type
		}
		return nil
	})
}

// dropEqual removes the children that was has too. It descends into structs, as only they are read field by field.
func dropEqual(now, was *objectio.Node, typeOf func(name string) *objectio.Type) {
	now.Children = slices.DeleteFunc(now.Children, func(c *objectio.Node) bool {
		old := was.Child(c.Name)
		if old == nil || old.Equal(c) {
			return old != nil
		}
		if t := typeOf(c.Name); t != nil && t.Kind == objectio.KindStruct && c.Form == objectio.Object {
			dropEqual(c, old, func(name string) *objectio.Type {
				if f := t.Field(name); f != nil {
					return f.Type
				}
				return nil
			})
		}
		return false
	})
}
