package scene

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

func validID(id string) bool { return id != "" && id[0] != '#' && !strings.Contains(id, "/") }

func isEntityKey(n *objectio.Node) bool { return among(entityKeys, n.Name) }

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
		return doc.components(&doc.entities[index], n)
	}
	path, err := doc.pathOf(n)
	if err == nil {
		err = doc.declare(path, n)
	}
	if err != nil {
		return err
	}
	if doc.asPrefab {
		doc.entities[index].fingerprint = fingerprintOf(n)
	}
	if keys == 1 && parent == "" && n.Child(keyID) != nil {
		return doc.components(&doc.entities[index], n) // as is every entity of a saved game
	}
	switch overrides := n.Child(keyOverrides); {
	case n.Child(keyPrefab) != nil:
		err = doc.instance(index, n)
	case overrides != nil:
		err = overrides.Errorf("there is no %q to override", keyPrefab)
	default:
		err = doc.components(&doc.entities[index], n)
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
	if doc.game != nil {
		path = strings.TrimSuffix(path, ".0") // Some tools give every number a point.
	}
	if err == nil && !validID(path) {
		err = id.Errorf("an id cannot begin with # or hold a /")
	}
	doc.ids = append(doc.ids, len(doc.entities))
	return path, err
}

func (doc *document) room(count int, at *objectio.Node) error {
	limit := maxEntities
	if doc.asPrefab {
		limit = maxPrefabEntities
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
	//sortie:ignore the capacity only decides when the list grows
	if n := len(doc.entities); n == cap(doc.entities) {
		doc.entities = slices.Grow(doc.entities, n+1)
	}
	doc.entities = append(doc.entities, t)
}
