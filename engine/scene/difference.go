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
	if err := s.surveyPrefab(base, in.base); err != nil {
		return err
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
	if root := in.parts[0]; s.member(root).unknown {
		if err := ecs.Get[Unknown](s.world, root).mergeInstanceInto(n, true); err != nil {
			return err
		}
	}
	if s.namesUnnamedPart(n, in) {
		listed := childOrNew(n, keyOverrides).Add(keyParts)
		for _, part := range in.base.unnamedParts() {
			listed.Add(part.path).Set(objectio.String, part.fingerprint)
		}
	}
	return nil
}

// namesUnnamedPart reports whether the file may name a part of the instance in n by its position.
func (s *saver) namesUnnamedPart(n *objectio.Node, in *Instance) bool {
	if slices.ContainsFunc(childrenOf(n.Child(keyOverrides)), func(c *objectio.Node) bool { return isUnnamed(c.Name) }) {
		return true
	}
	for i, e := range in.parts {
		m := s.member(e)
		if i > 0 && m != nil && isUnnamed(in.base.entities[i].path) && (m.referredFromOutside || m.referred && holdsText(n, m.id)) {
			return true
		}
	}
	return false
}

func holdsText(n *objectio.Node, text string) bool {
	return n.Name == text || n.Value == text || slices.ContainsFunc(n.Children, func(c *objectio.Node) bool { return holdsText(c, text) })
}

// surveyPrefab lets e encode a prefab that has cycles or named pointers.
func (s *saver) surveyPrefab(e *objectio.Encoder, p *Prefab) error {
	if !p.shares {
		return nil
	}
	return e.Survey(func() error {
		for _, t := range p.entities {
			if err := s.template(e, new(objectio.Node), t); err != nil {
				return err
			}
		}
		return nil
	})
}

// disown changes the ids of a prefab's shared values, so that none is taken for one of the scene's.
func disown(n *objectio.Node) {
	if ref := n.Reference(); ref != nil && ref.Form == objectio.Number {
		ref.Value = "0"
	}
	for _, c := range n.Children {
		disown(c)
	}
}

func (s *saver) template(e *objectio.Encoder, n *objectio.Node, t template) error {
	for _, p := range t.parts {
		if !p.ignored {
			if err := encodePart(e, n.Add(p.Name), p); err != nil {
				return err
			}
		}
	}
	disown(n)
	if i := t.find(s.unknown); i >= 0 {
		return s.mergeInto(n, t.parts[i].value.Addr().Interface().(*Unknown))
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
