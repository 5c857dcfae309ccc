package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
)

// maxWarnings keeps a report readable. Unknown data past it is still kept.
const maxWarnings = 100

// source is a file to read, and the way to what it names.
type source struct {
	file     string
	data     []byte
	manager  *assets.Manager
	load     func(like assets.Ref, name string) (assets.Ref, error)
	asPrefab bool
}

// document is a file that is being read into a Prefab. It touches no world of the caller's.
type document struct {
	*Prefab
	source
	registry *Registry
	decoder  objectio.Decoder

	headers         int // how many of the nodes that decide how to read the rest it has seen
	versions        map[*component]int
	unknownVersions map[string]int // in lower case
	game            *gameState

	paths        pathIndex
	unnamed      int
	ids          []int // the templates that the file gives an id
	placeholders *ecs.World
	slabs        []slab // by the index of the component
	spareParts   []part
	mentions     []mention // by reference
	mentioned    map[string]ecs.Entity

	scope      *objectio.Node // the entity or file whose unknown data is being collected
	unknown    strings.Builder
	anyUnknown bool
	warned     map[string]bool
}

// mention is the first use of an id in a file.
type mention struct {
	path string
	at   *objectio.Error
}

// read takes entities one by one as the parser meets them, so that a large
// file is never a tree. If a header comes after them, it starts again.
func (r *Registry) read(src source) (*document, error) {
	doc := r.newDocument(src)
	root, err := doc.stream(nil)
	if root != nil && doc.headers != countHeaders(root) {
		doc = r.newDocument(src)
		root, err = doc.stream(root)
	}
	if err == nil {
		err = doc.finish(root)
	}
	if err != nil {
		return nil, objectio.InFile(src.file, err)
	}
	return doc, nil
}

func (r *Registry) newDocument(src source) *document {
	doc := &document{
		Prefab: &Prefab{types: r.types}, source: src, registry: r, headers: -1, placeholders: ecs.NewWorld(),
		versions: map[*component]int{}, unknownVersions: map[string]int{},
		slabs: make([]slab, len(r.byType)), mentioned: map[string]ecs.Entity{}, warned: map[string]bool{},
	}
	doc.decoder = objectio.Decoder{
		Types: r.types, Resource: src.load, Warn: doc.warn,
		Entity: func(n *objectio.Node) (ecs.Entity, error) { return doc.refer(n.Value, n), nil },
	}
	return doc
}

// stream reads the headers, from known if that is not nil, and the list of entities.
func (doc *document) stream(known *objectio.Node) (*objectio.Node, error) {
	var first error
	start := func(root *objectio.Node) {
		if doc.headers < 0 {
			first = doc.header(cmp.Or(known, root))
		}
	}
	root, err := objectio.FormatOf(doc.file).ParseStream(doc.data, &objectio.Stream{
		List: keyEntities,
		Item: func(n *objectio.Node) {
			if start(n.Parent.Parent); first == nil {
				first = doc.entity(n, "")
			}
		},
	})
	if err != nil {
		return nil, err
	}
	start(root)
	return root, first
}

func countHeaders(root *objectio.Node) (count int) {
	for _, key := range []string{keyVersion, keyVersions, keyGame} {
		if root.Child(key) != nil {
			count++
		}
	}
	return count
}

func (doc *document) header(root *objectio.Node) error {
	doc.headers = countHeaders(root)
	if err := wantObject(root); err != nil {
		return err
	}
	if n := root.Child(keyVersion); n != nil {
		if _, err := doc.version(n, Version); err != nil {
			return err
		}
	}
	if n := root.Child(keyGame); n != nil {
		doc.game, doc.decoder.Private = new(gameState), true
		if err := (&objectio.Decoder{Types: doc.registry.types}).Decode(n, doc.game); err != nil {
			return err
		}
	}
	return members(root.Child(keyVersions), func(n *objectio.Node) (err error) {
		if c := doc.registry.lookup(n.Name); c != nil {
			doc.versions[c], err = doc.version(n, c.version())
		} else {
			doc.unknownVersions[strings.ToLower(n.Name)], err = doc.version(n, 0)
		}
		return err
	})
}

// version reads a version that is at most newest, unless that is 0.
func (doc *document) version(n *objectio.Node, newest int) (version int, err error) {
	switch err := doc.decoder.Decode(n, &version); {
	case err != nil:
		return 0, err
	case version < 1:
		return 0, n.Errorf("versions begin at 1, found %d", version)
	case newest > 0 && version > newest:
		return 0, n.Errorf("version %d is newer than this program, which reads up to %d", version, newest)
	}
	return version, nil
}

// wantObject also refuses a repeated name, in any letter case.
func wantObject(n *objectio.Node) error {
	if n.Form == objectio.List && len(n.Children) > 1 { // which is what a repeated name makes in XML
		return n.Errorf("want an object in which no name is repeated, found %.60s", n)
	} else if n.Form != objectio.Object || n.Type != "" {
		return n.Errorf("want an object, found %.60s", n)
	}
	var seen map[string]bool
	if len(n.Children) > 16 {
		seen = map[string]bool{}
	}
	for i, c := range n.Children {
		var twice bool
		if seen != nil {
			name := strings.ToLower(c.Name)
			twice, seen[name] = seen[name], true
		} else {
			twice = slices.ContainsFunc(n.Children[:i], func(o *objectio.Node) bool { return sameName(o.Name, c.Name) })
		}
		if twice {
			return c.Errorf("the name appears twice")
		}
	}
	return nil
}

// members calls f for each child of an object, which may be absent.
func members(n *objectio.Node, f func(*objectio.Node) error) error {
	if n == nil {
		return nil
	}
	if err := wantObject(n); err != nil {
		return err
	}
	return each(n.Children, f)
}

// items calls f for each item of a list, which may be absent.
func items(n *objectio.Node, f func(*objectio.Node) error) error {
	if n == nil {
		return nil
	}
	list, ok := n.Items()
	if n.Form == objectio.String {
		list = []*objectio.Node{n} // one name needs no brackets
	} else if !ok {
		return n.Errorf("want a list, found %.60s", n)
	}
	return each(list, f)
}

func each(nodes []*objectio.Node, f func(*objectio.Node) error) error {
	for _, n := range nodes {
		if err := f(n); err != nil {
			return err
		}
	}
	return nil
}

// finish reads what is left of the root, and resolves the references.
func (doc *document) finish(root *objectio.Node) error {
	if err := wantObject(root); err != nil {
		return err
	}
	list, resources := root.Child(keyEntities), root.Child(keyResources)
	if list != nil && list.Form != objectio.List {
		return list.Errorf("want a list, found %.60s", list)
	}
	var world template
	doc.scope = root
	if err := members(resources, func(n *objectio.Node) error { return doc.component(&world, n) }); err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Clone(root.Children), func(n *objectio.Node) bool { return among(fileKeys, n.Name) })
	isEntity := list == nil && (len(rest) > 0 || resources == nil)
	for _, n := range rest {
		if !isEntity {
			doc.warn(n, fmt.Errorf("%w key %.60q; a scene has %s", objectio.ErrUnknown, n.Name, strings.Join(fileKeys, ", ")))
		}
	}
	doc.keepUnknown(&world)
	if doc.resources = world.parts; doc.asPrefab {
		// A prefab is never saved from the world, so it need not carry the file's unknown keys.
		doc.resources = slices.DeleteFunc(doc.resources, func(p part) bool { return p.component == componentOf[Unknown](doc.registry) })
	}
	if isEntity {
		root.Children = rest
		if err := doc.entity(root, ""); err != nil {
			return err
		}
	}
	doc.label()
	return doc.resolve()
}

// label keeps the ids of a scene. Numbers are only kept if unknown data might refer to them.
func (doc *document) label() {
	if doc.asPrefab || doc.game != nil {
		return
	}
	for _, i := range doc.ids {
		if t := &doc.entities[i]; doc.anyUnknown || !isNumber(t.path) {
			partOf[Label](doc, t).value.SetString(t.path)
		}
	}
}

func isNumber(id string) bool { return strings.Trim(id, "0123456789") == "" }

// deadPrefix begins the names of dead entities. Different names stay different handles.
const deadPrefix = "#dead"

// refer returns the placeholder for an id, which may be declared later.
func (doc *document) refer(path string, at *objectio.Node) ecs.Entity {
	key := strings.ToLower(path)
	placeholder, ok := doc.mentioned[key]
	if !ok && len(doc.references) < ecs.MaxEntities {
		placeholder = doc.placeholders.SpawnIDs()
		doc.mentioned[key] = placeholder
		doc.references = append(doc.references, reference{placeholder, dead})
		m := mention{path: key}
		if _, declared := doc.paths.find(key); !declared {
			m.at = &objectio.Error{Line: at.Line, Path: at.Path()}
		}
		doc.mentions = append(doc.mentions, m)
	}
	return placeholder
}

func (doc *document) resolve() error {
	if len(doc.references) == ecs.MaxEntities {
		return fmt.Errorf("the file refers to %d different entities or more", ecs.MaxEntities)
	}
	for i, m := range doc.mentions {
		if index, ok := doc.paths.find(m.path); ok {
			doc.references[i].entity = index
		} else if !strings.HasPrefix(m.path, deadPrefix) {
			m.at.Err = fmt.Errorf(`no entity has the id %.60q; a part of a prefab is "id/part"`, m.path)
			return m.at
		}
	}
	if len(doc.references) == 0 {
		return nil
	}
	for i, t := range doc.entities {
		for j, p := range t.parts {
			if !p.target.IsZero() {
				doc.links = append(doc.links, link{i, j})
			}
		}
	}
	rank := func(l link) int { return doc.entities[l.entity].parts[l.part].rank }
	if slices.ContainsFunc(doc.links, func(l link) bool { return rank(l) != 0 }) {
		slices.SortFunc(doc.links, func(a, b link) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), a.entity-b.entity, a.part-b.part) })
	}
	return nil
}

func (doc *document) warn(n *objectio.Node, cause error) {
	if errors.Is(cause, objectio.ErrUnknown) {
		doc.collectUnknown(n)
	}
	if doc.firstWarning(cause.Error()) {
		doc.warnings = append(doc.warnings, &objectio.Error{File: doc.file, Line: n.Line, Path: n.Path(), Err: cause})
	}
}

func (doc *document) firstWarning(message string) bool {
	if doc.warned[message] || len(doc.warned) == maxWarnings {
		return false
	}
	doc.warned[message] = true
	return true
}
