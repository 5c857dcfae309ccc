package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/internal/spelling"
)

// instance reads an entity that begins as a prefab. Its root is the template at index, which is the last.
func (doc *document) instance(index int, entity *objectio.Node) error {
	n := entity.Child(keyPrefab)
	if doc.isGame() {
		return n.Errorf("a saved game lists every entity in full, so none has a %q", keyPrefab)
	}
	name, err := text(n, "the name of a file")
	if err != nil {
		return err
	}
	id, err := doc.load(assets.ID[Prefab](0), name)
	if errors.Is(err, fs.ErrNotExist) && !doc.strict {
		return doc.keepInstance(index, entity, err)
	}
	if err != nil {
		return n.Errorf("%w", err)
	}
	base, ok := assets.Get(doc.manager, id.(assets.ID[Prefab]))
	if !ok {
		return n.Errorf("%s was destroyed during the load", name)
	}
	if base.types != doc.types {
		panic("scene: another registry has loaded " + name + "; make one registry for each asset manager")
	}
	prefix := doc.entities[index].path + "/"
	if entity.Parent == nil {
		prefix = "" // A variant of a prefab has the same parts under the same ids.
	}
	overrides := entity.Child(keyOverrides)
	if err := doc.declareParts(base, prefix, n, overrides.Child(keyParts)); err != nil {
		return err
	}
	doc.copyParts(index, base, n)
	if !doc.asPrefab {
		instance := Instance{Prefab: name, base: base}
		for _, t := range doc.entities[index:] {
			instance.parts = append(instance.parts, doc.refer(t.path, n))
		}
		*partOf[Instance](doc, &doc.entities[index]).value.Addr().Interface().(*Instance) = instance
	}
	if err := members(overrides, func(o *objectio.Node) error { return doc.override(o, prefix, index) }); err != nil {
		return err
	}
	return doc.components(&doc.entities[index], entity)
}

// declareParts adds a template for each of base's entities but the root, under the path that this file knows it by.
func (doc *document) declareParts(base *Prefab, prefix string, at, listed *objectio.Node) error {
	if err := doc.room(len(base.entities)-1, at); err != nil {
		return err
	}
	earlier := base.unnamedParts()
	if listed != nil {
		earlier = nil
	}
	err := members(listed, func(n *objectio.Node) error {
		if !isUnnamed(n.Name) {
			return n.Errorf("only parts with no id are listed here")
		}
		earlier = append(earlier, unnamedPart{strings.Clone(n.Name), n.Value})
		return nil
	})
	if err != nil {
		return err
	}
	paths, gone := base.pathsAsOf(earlier)
	for _, part := range gone {
		doc.lastingPaths[strings.ToLower(prefix+part.path)] = prefix + part.lastingPath()
	}
	for _, path := range paths[1:] {
		if err := doc.declare(prefix+path, at); err != nil {
			return err
		}
	}
	return nil
}

// copyParts fills the templates from index on with base's entities.
func (doc *document) copyParts(index int, base *Prefab, at *objectio.Node) {
	remap := func(e ecs.Entity) ecs.Entity {
		switch i := base.referenceOf(e); {
		case i < 0:
			return e
		case base.references[i].entity == dead:
			return doc.refer(fmt.Sprintf("%s/%d/%d", deadPrefix, index, i), at)
		default:
			return doc.refer(doc.entities[index+base.references[i].entity].path, at)
		}
	}
	// The values may meet their entities in any order, and the placeholders must not depend on that.
	for _, ref := range base.references {
		remap(ref.placeholder)
	}
	values := base.copyValues(remap)
	for i, from := range base.entities {
		to := &doc.entities[index+i]
		to.removed = from.removed
		to.parts = slices.Clone(from.parts)
		if doc.asPrefab && i > 0 {
			to.fingerprint = within(doc.entities[index].fingerprint, from.fingerprint)
		}
		for j, p := range from.parts {
			to.parts[j].value, to.parts[j].target = values[j], remap(p.target)
		}
		values = values[len(from.parts):]
	}
	doc.shares = doc.shares || base.shares
	for _, warning := range base.warnings {
		if doc.firstWarning(warning) {
			doc.warnings = append(doc.warnings, warning)
		}
	}
}

// override changes or removes a part of the instance whose root is at index.
func (doc *document) override(n *objectio.Node, prefix string, index int) error {
	if strings.EqualFold(n.Name, keyParts) {
		return nil
	}
	if n.Form != objectio.Null {
		if err := wantObject(n); err != nil {
			return err
		}
	}
	for _, c := range n.Children {
		if isEntityKey(c) && !strings.EqualFold(c.Name, keyRemove) {
			return c.Errorf("an override holds only components and %q", keyRemove)
		}
	}
	i, _ := doc.paths.find(prefix + n.Name)
	switch {
	case i <= index || doc.entities[i].removed && n.Form != objectio.Null:
		return doc.keepOverride(n, prefix, index)
	case n.Form == objectio.Null:
		doc.entities[i].removed = true
		doc.entities[i].parts = nil
		return nil
	}
	return doc.components(&doc.entities[i], n)
}

// keepOverride warns of an override of a part that the prefab lacks, and keeps it for the next save.
func (doc *document) keepOverride(n *objectio.Node, prefix string, index int) error {
	if len(doc.warnings) < maxWarnings {
		var ids []string
		for _, t := range doc.entities[index+1:] {
			if !t.removed {
				ids = append(ids, strings.TrimPrefix(t.path, prefix))
			}
		}
		has := cmp.Or(strings.Join(ids, ", "), "none")
		doc.report(n, missing{fmt.Errorf("the prefab has no part %.60q; it has %.300s%s", n.Name, has, spelling.Hint(n.Name, ids))})
	}
	if doc.asPrefab {
		return nil // A prefab is never saved from the world.
	}
	if err := doc.upgradeAll(n); err != nil {
		return err
	}
	name := strings.TrimPrefix(doc.lastingPath(prefix+n.Name), prefix)
	doc.collect(record{steps: []string{keyOverrides, name}, value: n})
	doc.keepUnknown(&doc.entities[index])
	return nil
}

// keepInstance leaves an entity whose prefab is missing empty, and keeps what the file says of it for the next save.
func (doc *document) keepInstance(index int, entity *objectio.Node, cause error) error {
	doc.report(entity.Child(keyPrefab), missing{cause})
	for _, n := range append([]*objectio.Node{entity}, childrenOf(entity.Child(keyOverrides))...) {
		if err := doc.upgradeAll(n); err != nil {
			return err
		}
	}
	var kept objectio.Node
	for _, c := range entity.Children {
		if !among([]string{keyID, keyChildren}, c.Name) {
			kept.Append(c.Clone())
		}
	}
	doc.collect(record{steps: []string{keyPrefab}, value: &kept})
	doc.keepUnknown(&doc.entities[index])
	return nil
}

// lastingPath returns the path under which to keep what the file says of a part that is gone.
func (doc *document) lastingPath(path string) string {
	return cmp.Or(doc.lastingPaths[strings.ToLower(path)], path)
}
