package scene

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// Unknown holds what a file gave an entity and this program could not use: unknown components and
// fields, the names of missing resources, and what was meant for a missing prefab or part of one. Saving
// writes them back in their places. As a world resource, it holds those outside any entity. Remove it to drop them.
type Unknown struct {
	// Each line is a record in JSON, as [version, [step, ...], value]. An earlier line wins.
	records string `ecs:"-"`
}

// record is a node that was not read, and the way to it from its entity or file.
type record struct {
	// version is that of a whole component, or else 0, missingResource, missingPart or anchor.
	version int
	steps   []string
	value   *objectio.Node
}

// These mark the record of a field that was left zero. It is written back while the field still is.
const (
	missingResource = -1
	missingPart     = -2 // only to a scene, as a saved game has other ids
)

// anchor marks a record that holds no data, but gives the place that it leads to a name, which is its value.
// Later records begin their steps with anchorKey and that name, so they stay short however deep they lie.
const (
	anchor    = -3
	anchorKey = "$anchor"
)

// keptPrefix begins the id of a shared value that only unknown data refers to, so that it stays apart from those of a later save.
const keptPrefix = "kept-"

func (r record) String() string {
	line := objectio.Node{Form: objectio.List}
	line.Add("").Set(objectio.Number, strconv.Itoa(r.version))
	way := line.Add("").Set(objectio.List, "")
	for _, step := range r.steps {
		way.Add("").Set(objectio.String, step)
	}
	line.Append(r.value.Clone())
	return line.String() + "\n"
}

// ofInstance reports whether r holds an override, or all that was said of a missing prefab.
func (r record) ofInstance() bool { return r.steps[0] == keyOverrides || r.steps[0] == keyPrefab }

// collectUnread notes n, by its way from doc.scope.
func (doc *document) collectUnread(n *objectio.Node, cause error) {
	if doc.spend(0) != nil {
		return
	}
	way := n.Steps()
	if inShared(way) {
		doc.collectAnchors(way[1])
	} else if !isBelow(n, doc.scope) {
		return
	}
	r := record{steps: doc.stepsOf(way), value: n}
	switch {
	case errors.Is(cause, errNoPart):
		r.version = missingPart
	case errors.Is(cause, objectio.ErrMissing):
		r.version = missingResource
	case n.Parent == doc.scope && !isEntityKey(n), n.Parent.Parent == doc.scope && strings.EqualFold(n.Parent.Name, keyResources):
		r.version = max(doc.unknownVersions[strings.ToLower(n.Name)], 1)
	}
	doc.collect(r)
}

func isBelow(n, scope *objectio.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent == scope {
			return !sameName(n.Name, objectio.SharedKey)
		}
	}
	return false
}

// inShared reports whether a way from the file's root leads to an entry in the table of shared values.
func inShared(way []string) bool { return len(way) > 1 && sameName(way[0], objectio.SharedKey) }

// stepsOf turns a way from the file's root into the steps of a record.
func (doc *document) stepsOf(way []string) []string {
	if inShared(way) {
		return slices.Concat([]string{anchorKey}, way[1:])
	}
	return way[len(doc.scope.Steps()):]
}

// collectAnchors notes an anchor for the shared value with an id, after one for each that leads to it.
func (doc *document) collectAnchors(id string) {
	var anchors []record
	for !doc.anchored[id] {
		way := doc.decoder.WayToShared(id)
		if way == nil {
			break
		}
		doc.anchored[id] = true
		name := new(objectio.Node).Set(objectio.String, id)
		anchors = append(anchors, record{version: anchor, steps: doc.stepsOf(way), value: name})
		if inShared(way) {
			id = way[1]
		}
	}
	for _, r := range slices.Backward(anchors) {
		doc.collect(r)
	}
}

// collect notes a record for keepUnknown.
func (doc *document) collect(r record) {
	if doc.shares {
		r.value = r.value.Clone()
		doc.keepShared(r.value)
	}
	line := r.String()
	doc.spent += uint64(len(line))
	doc.unknown.WriteString(line)
}

// keepShared notes the shared values that n leads to, and gives the references in n their lasting ids.
func (doc *document) keepShared(n *objectio.Node) {
	var entries []record
	for queue := []*objectio.Node{n}; len(queue) > 0; queue = queue[1:] {
		queue = append(queue, queue[0].Children...)
		ref := queue[0].Reference()
		if ref == nil || doc.decoder.SharedNode(ref.Value) == nil {
			continue
		}
		if doc.keptIDs[ref.Value] == "" {
			entry := doc.decoder.SharedNode(ref.Value).Clone()
			doc.keptIDs[ref.Value] = doc.lastingID(ref.Value)
			entries = append(entries, record{steps: []string{objectio.SharedKey, doc.keptIDs[ref.Value]}, value: entry})
			queue = append(queue, entry)
		}
		ref.Set(objectio.String, doc.keptIDs[ref.Value])
	}
	for _, entry := range entries {
		doc.keptShared.WriteString(entry.String())
	}
}

func (doc *document) lastingID(id string) string {
	if strings.HasPrefix(id, keptPrefix) {
		return id
	}
	if doc.fileDigest == "" {
		doc.fileDigest = fmt.Sprintf("%08x-", crc32.ChecksumIEEE(doc.data))
	}
	return keptPrefix + doc.fileDigest + id
}

// keepUnknown gives t what has been collected, ahead of what it has from a prefab.
func (doc *document) keepUnknown(t *template) {
	if doc.unknown.Len() > 0 {
		u := partOf[Unknown](doc, t).value.Addr().Interface().(*Unknown)
		u.records = doc.unknown.String() + u.records
		doc.anyUnknown = true
		doc.unknown.Reset()
		clear(doc.anchored)
	}
}

// keepUnknownOfFile makes sure that this file does not displace what an earlier one left in the world.
func (doc *document) keepUnknownOfFile(earlier Unknown) {
	for _, p := range doc.resources {
		if u, ok := p.value.Addr().Interface().(*Unknown); ok {
			u.records += strings.Replace(earlier.records, u.records, "", 1)
		}
	}
}

func (u *Unknown) parse() (records []record, err error) {
	for line := range strings.Lines(u.records) {
		n, err := objectio.JSON.Parse([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("unknown data cannot be written back: %w", err)
		}
		r := record{value: n.Children[2].Clone()}
		r.version, _ = strconv.Atoi(n.Children[0].Value)
		for _, step := range n.Children[1].Children {
			r.steps = append(r.steps, step.Value)
		}
		records = append(records, r)
	}
	return records, nil
}

// mergeInto puts each of u's values back below root, if its place is still there and is free.
func (s *saver) mergeInto(root *objectio.Node, u *Unknown) error {
	records, err := u.parse()
	m := merger{shared: s.shared, names: map[*objectio.Node]map[string]*objectio.Node{}, anchors: map[string]*objectio.Node{}}
	removed := map[string]bool{}
	for _, r := range records {
		switch first := r.steps[0]; {
		case r.ofInstance(), removed[strings.ToLower(first)], r.version == missingPart && s.game != nil:
		case r.version == 0 && strings.EqualFold(first, keyRemove):
			removal(root, r.value.Value)
			removed[strings.ToLower(r.value.Value)] = true
		default:
			m.merge(root, r)
		}
	}
	return err
}

// mergeInstanceInto puts back the overrides of an entity that is written as an instance, or else what was said of its missing prefab.
func (u *Unknown) mergeInstanceInto(entity *objectio.Node, isInstance bool) error {
	records, err := u.parse()
	for _, r := range records {
		switch {
		case r.steps[0] == keyOverrides && isInstance:
			r.value.Name = r.steps[1]
			appendIfFree(childOrNew(entity, keyOverrides), r.value)
		case r.steps[0] == keyPrefab && !isInstance:
			for _, c := range r.value.Children {
				appendIfFree(entity, c.Clone())
			}
		}
	}
	return err
}

// removal lists a component in an entity's "remove".
func removal(entity *objectio.Node, name string) {
	list := childOrNew(entity, keyRemove)
	list.Form = objectio.List
	if !slices.ContainsFunc(list.Children, func(n *objectio.Node) bool { return n.Value == name }) {
		list.Add("").Set(objectio.String, name)
	}
}
