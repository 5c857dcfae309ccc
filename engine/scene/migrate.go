package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// Alias lets files call T by a name that it used to have. T must be registered.
func Alias[T any](r *Registry, former string) error {
	t := componentOf[T](r).Go
	err := r.available(former, t)
	if err == nil {
		r.name(former, t)
	}
	return err
}

// Migrate raises T's version to version, and says how to turn a node of the
// version before into one of this. Versions begin at 1, so the first call gives
// 2. In a prefab's overrides the node may have only some of the fields.
func Migrate[T any](r *Registry, version int, migrate func(n *objectio.Node) error) {
	c := componentOf[T](r)
	if version != c.version()+1 {
		panic(fmt.Sprintf("scene: %s is at version %d; its next migration is to %d, not %d", c.Name, c.version(), c.version()+1, version))
	}
	c.migrations = append(c.migrations, migrate)
}

// Replace says what an entity gets in place of a component that has been split, merged or retired.
//
// convert is given the former component's node, and the entity's, from which that has been taken. It
// adds the nodes of today's components, at today's versions, or changes those that are there. In a prefab's
// overrides old may have only some of the fields. To "remove" the former component is to remove what
// convert adds for an empty old.
func Replace(r *Registry, former string, convert func(old, entity *objectio.Node) error) error {
	if err := r.available(former, nil); err != nil {
		return err
	}
	r.replaced[strings.ToLower(former)] = convert
	return nil
}

// upgrade turns the node of a component from the file's version into today's.
func (doc *document) upgrade(c *component, n *objectio.Node) error {
	from := max(doc.versions[c], 1)
	if from < c.version() {
		doc.decoder.Expand(n)
	}
	for version := from; version < c.version(); version++ {
		if err := c.migrations[version-1](n); err != nil {
			return n.Errorf("migrating to version %d: %w", version+1, err)
		}
	}
	return nil
}

// replaceFormer applies each [Replace] to an entity's node, and returns the nodes that they have added.
func (doc *document) replaceFormer(entity *objectio.Node) (added []*objectio.Node, err error) {
	if len(doc.registry.replaced) == 0 {
		return nil, nil
	}
	had := slices.Clone(entity.Children)
	for _, old := range had {
		convert := doc.registry.replaced[strings.ToLower(old.Name)]
		if convert == nil {
			continue
		}
		// old keeps its parent, so that an error has its place.
		entity.Children = slices.DeleteFunc(entity.Children, func(c *objectio.Node) bool { return c == old })
		doc.decoder.Expand(old)
		count := len(entity.Children)
		if err := convert(old, entity); err != nil {
			return nil, old.Wrap(err)
		}
		for _, c := range entity.Children[min(count, len(entity.Children)):] {
			c.Line = old.Line
			added = append(added, c)
		}
	}
	return added, nil
}

// successors returns the names of the components that stand for a name today.
func (r *Registry) successors(name string) ([]string, error) {
	convert := r.replaced[strings.ToLower(name)]
	if convert == nil {
		return []string{name}, nil
	}
	var entity objectio.Node
	err := convert(&objectio.Node{Name: name}, &entity)
	var names []string
	for _, c := range entity.Children {
		names = append(names, c.Name)
	}
	return names, err
}

// upgradeAll brings the components of an entity that is kept but not read to today's versions, which the next save lists.
func (doc *document) upgradeAll(entity *objectio.Node) error {
	for _, n := range entity.Children {
		if c := doc.registry.lookup(n.Name); c != nil && n.Form == objectio.Object {
			if err := doc.upgrade(c, n); err != nil {
				return err
			}
		}
	}
	_, err := doc.replaceFormer(entity)
	return err
}
