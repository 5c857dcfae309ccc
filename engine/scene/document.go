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
	"github.com/sortie/sortie/internal/spelling"
)

// source is a file to read, and the way to what it names.
type source struct {
	file    string
	data    []byte
	manager *assets.Manager
	load    func(like assets.Ref, name string) (assets.Ref, error)
	world   *ecs.World // only for the addresses of its resources; nil for a prefab

	asPrefab bool
	asGame   bool
	strict   bool // a missing resource or prefab is an error

	// What an earlier reading of the same file has found.
	known   *objectio.Node    // the root, if a header comes after the entities
	gone    map[string]string // see resolve
	handles []ecs.Entity      // to use in place of placeholders
}

// document is a file that is being read into a Prefab. It changes no world of the caller's.
type document struct {
	*Prefab
	source
	registry *Registry
	decoder  objectio.Decoder

	headers         int // how many of the nodes that decide how to read the rest it has seen
	fileVersion     int
	versions        map[*component]int
	unknownVersions map[string]int // in lower case
	game            *gameState

	paths        pathIndex
	lastingPaths map[string]string // of the unnamed parts that are gone, by their paths in lower case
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
	anchored   map[string]bool   // the shared values that have an anchor in unknown
	keptShared strings.Builder   // records of the shared values that unknown data refers to
	keptIDs    map[string]string // their lasting ids, by those in this file
	fileDigest string

	warned       map[string]bool
	unknownNames map[string]error
	unloadable   map[resourceName]error

	spent        uint64 // bytes: see spend
	combinations map[string]bool
}

// read takes entities one by one as the parser meets them, so that a large file is never a tree.
// It starts again if a header comes after them, or if they refer to parts that turn out to be gone.
func (r *Registry) read(src source) (*document, error) {
	doc := r.newDocument(src)
	root, err := doc.stream()
	if root != nil && src.known == nil && doc.headers != countHeaders(root) {
		src.known = root
		return r.read(src)
	}
	if err == nil {
		err = doc.finish(root)
	}
	var gone map[string]string
	if err == nil {
		gone, err = doc.resolve()
	}
	if err != nil {
		return nil, objectio.InFile(src.file, err)
	}
	if len(gone) > 0 && src.gone == nil {
		src.gone = gone
		return r.read(src)
	}
	return doc, nil
}

func (r *Registry) newDocument(src source) *document {
	doc := &document{
		Prefab: &Prefab{types: r.types}, source: src, registry: r,
		headers: -1, fileVersion: 1, versions: map[*component]int{}, unknownVersions: map[string]int{},
		paths: pathIndex{limit: len(src.data)}, lastingPaths: map[string]string{},
		placeholders: ecs.NewWorld(), slabs: make([]slab, len(r.byType)), mentioned: map[string]ecs.Entity{},
		anchored: map[string]bool{}, keptIDs: map[string]string{}, combinations: map[string]bool{},
		warned: map[string]bool{}, unknownNames: map[string]error{}, unloadable: map[resourceName]error{},
	}
	doc.decoder = objectio.Decoder{
		Types: r.types, World: src.world,
		Resource: doc.loadResource, Entity: doc.entityNamed, Warn: doc.warn, Allocate: doc.spend,
	}
	return doc
}

// stream reads the headers and the list of entities.
func (doc *document) stream() (*objectio.Node, error) {
	var first error
	start := func(root *objectio.Node) {
		if doc.headers < 0 {
			first = doc.header(cmp.Or(doc.known, root))
		}
	}
	root, err := objectio.FormatOf(doc.file).ParseStream(doc.data, &objectio.Stream{
		List: keyEntities,
		Item: func(n *objectio.Node) {
			start(n.Parent.Parent)
			if first == nil {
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
	for _, key := range []string{keyVersion, keyVersions, keyGame, objectio.SharedKey} {
		if root.Child(key) != nil {
			count++
		}
	}
	return count
}

func (doc *document) header(root *objectio.Node) (err error) {
	doc.headers = countHeaders(root)
	if err := wantObject(root); err != nil {
		return err
	}
	if n := root.Child(keyVersion); n != nil {
		if doc.fileVersion, err = doc.version(n, Version); err != nil {
			return err
		}
	}
	if n := root.Child(keyGame); n != nil {
		doc.game = new(gameState)
		doc.decoder.Private = true
		if err := (&objectio.Decoder{Types: doc.registry.types}).Decode(n, doc.game); err != nil {
			return err
		}
	}
	if doc.asGame && doc.game == nil {
		return errors.New("this is a scene or a prefab, not a saved game")
	}
	if doc.shares, err = doc.decoder.UseShared(root); err != nil {
		return err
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

// finish reads what is left of the root.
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
	if err := members(resources, func(n *objectio.Node) error { return doc.component(&world, n, true) }); err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Clone(root.Children), func(n *objectio.Node) bool { return isFileKey(n.Name) })
	isEntity := list == nil && (len(rest) > 0 || resources == nil)
	for _, n := range rest {
		if !isEntity {
			doc.warn(n, fmt.Errorf("%w key %.60q; a scene has %s%s", objectio.ErrUnknown, n.Name, strings.Join(fileKeys, ", "), spelling.Hint(n.Name, fileKeys)))
		}
	}
	doc.keepUnknown(&world)
	if isEntity {
		root.Children = rest
		if err := doc.entity(root, ""); err != nil {
			return err
		}
	}
	doc.unknown.WriteString(doc.keptShared.String())
	doc.keepUnknown(&world)
	doc.resources = world.parts
	if doc.asPrefab {
		// A prefab is never saved from the world, so it need not carry the file's unknown keys.
		doc.resources = slices.DeleteFunc(doc.resources, func(p part) bool { return p.component == componentOf[Unknown](doc.registry) })
	}
	doc.label()
	return doc.spend(0)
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
