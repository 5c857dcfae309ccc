package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

func validID(id string) bool { return id != "" && id[0] != '#' && !strings.Contains(id, "/") }

func isEntityKey(n *objectio.Node) bool { return among(entityKeys, n.Name) }

func text(n *objectio.Node, want string) (string, error) {
	s, ok := n.Text()
	if !ok || s == "" {
		return "", n.Errorf("want %s, found %.60s", want, n)
	}
	return strings.Clone(s), nil
}

// entity reads an entity and its children. parent is a path, or empty.
func (doc *document) entity(n *objectio.Node, parent string) error {
	if err := wantObject(n); err != nil {
		return err
	}
	index, keys := len(doc.entities), 0
	for _, c := range n.Children {
		if isEntityKey(c) {
			keys++
		}
	}
	if !doc.asPrefab && keys == 0 && parent == "" {
		// Nothing can refer to it, so it needs no path. Most entities of a large scene are like this.
		if err := doc.room(1, n); err != nil {
			return err
		}
		doc.add(template{})
		return doc.components(&doc.entities[index], n, nil)
	}
	path, err := doc.pathOf(n)
	if err == nil {
		err = doc.declare(path, n)
	}
	if err != nil {
		return err
	}
	if keys == 1 && parent == "" && n.Child(keyID) != nil {
		return doc.components(&doc.entities[index], n, nil) // as is every entity of a saved game
	}
	if prefab := n.Child(keyPrefab); prefab != nil {
		err = doc.instantiate(index, prefab, n.Child(keyOverrides))
	} else if overrides := n.Child(keyOverrides); overrides != nil {
		err = overrides.Errorf("there is no %q to override", keyPrefab)
	}
	if err == nil {
		err = doc.components(&doc.entities[index], n, n.Child(keyRemove))
	}
	if err != nil {
		return err
	}
	if parent != "" {
		if own := n.Child("ChildOf"); own != nil {
			return own.Errorf("an entity in %q has its parent already", keyChildren)
		}
		partOf[ecs.ChildOf](doc, &doc.entities[index]).target = doc.refer(parent, n)
	}
	return items(n.Child(keyChildren), func(child *objectio.Node) error { return doc.entity(child, path) })
}

func (doc *document) pathOf(n *objectio.Node) (string, error) {
	id := n.Child(keyID)
	if id == nil {
		for {
			doc.unnamed++
			path := "#" + strconv.Itoa(doc.unnamed)
			if _, inherited := doc.paths.find(path); !inherited {
				return path, nil
			}
		}
	}
	path, err := text(id, "a name or a number")
	if err == nil && !validID(path) {
		err = id.Errorf("an id cannot begin with # or hold a /")
	}
	doc.ids = append(doc.ids, len(doc.entities))
	return path, err
}

func (doc *document) room(count int, at *objectio.Node) error {
	limit := MaxEntities
	if doc.asPrefab {
		limit = MaxPrefabEntities
	}
	if len(doc.entities)+count > limit {
		return at.Errorf("the file makes more than %d entities", limit)
	}
	return nil
}

// declare appends a template.
func (doc *document) declare(path string, at *objectio.Node) error {
	if _, taken := doc.paths.find(path); taken {
		return at.Errorf("two entities have the id %.60q", path)
	}
	if err := doc.room(1, at); err != nil {
		return err
	}
	doc.paths.set(path, len(doc.entities))
	doc.add(template{path: path})
	return nil
}

// add doubles the list when it is full; append would copy a long one five times over.
func (doc *document) add(t template) {
	if n := len(doc.entities); n == cap(doc.entities) {
		doc.entities = slices.Grow(doc.entities, n+1)
	}
	doc.entities = append(doc.entities, t)
}

// instantiate copies in the prefab that n names. Its root becomes the template at index, which is the last.
func (doc *document) instantiate(index int, n, overrides *objectio.Node) error {
	name, err := text(n, "the name of a file")
	if err != nil {
		return err
	}
	id, err := doc.load(assets.ID[Prefab](0), name)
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
	if err := doc.room(len(base.entities)-1, n); err != nil {
		return err
	}
	prefix := doc.entities[index].path + "/"
	if n.Parent.Parent == nil {
		prefix = "" // a variant of a prefab has the same parts under the same ids
	}
	for _, t := range base.entities[1:] {
		if err := doc.declare(prefix+t.path, n); err != nil {
			return err
		}
	}
	remap := func(e ecs.Entity) ecs.Entity {
		switch i := base.referenceOf(e); {
		case i < 0:
			return e
		case base.references[i].entity == dead:
			return doc.refer(fmt.Sprintf("%s/%d/%d", deadPrefix, index, i), n)
		default:
			return doc.refer(doc.entities[index+base.references[i].entity].path, n)
		}
	}
	for i, from := range base.entities {
		to := &doc.entities[index+i]
		to.removed, to.parts = from.removed, slices.Clone(from.parts)
		for j, p := range from.parts {
			to.parts[j].value, to.parts[j].target = p.New(), remap(p.target)
			p.Copy(to.parts[j].value, p.value, remap)
		}
	}
	for _, warning := range base.warnings {
		if doc.firstWarning(warning.Error()) {
			doc.warnings = append(doc.warnings, warning)
		}
	}
	if !doc.asPrefab {
		instance := Instance{Prefab: name, base: base}
		for _, t := range doc.entities[index:] {
			instance.parts = append(instance.parts, doc.refer(t.path, n))
		}
		*partOf[Instance](doc, &doc.entities[index]).value.Addr().Interface().(*Instance) = instance
	}
	return members(overrides, func(o *objectio.Node) error { return doc.override(o, prefix, index) })
}

// override changes or removes a part of the instance whose root is at index.
func (doc *document) override(n *objectio.Node, prefix string, index int) error {
	i, _ := doc.paths.find(prefix + n.Name)
	if i <= index || doc.entities[i].removed && n.Form != objectio.Null {
		var ids []string
		for _, t := range doc.entities[index+1:] {
			if !t.removed {
				ids = append(ids, strings.TrimPrefix(t.path, prefix))
			}
		}
		return n.Errorf("the prefab has no such part; it has %.300s", cmp.Or(strings.Join(ids, ", "), "none"))
	}
	if n.Form == objectio.Null {
		doc.entities[i].removed, doc.entities[i].parts = true, nil
		return nil
	}
	if err := wantObject(n); err != nil {
		return err
	}
	for _, c := range n.Children {
		if isEntityKey(c) && !strings.EqualFold(c.Name, keyRemove) {
			return c.Errorf("an override holds only components and %q", keyRemove)
		}
	}
	return doc.components(&doc.entities[i], n, n.Child(keyRemove))
}
