package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// ErrUnknownComponent is the cause when a name is not registered. It wraps [objectio.ErrUnknown].
var ErrUnknownComponent = fmt.Errorf("%w component", objectio.ErrUnknown)

// Unknown holds the components and fields that a file gave an entity and that
// this program does not know. Saving writes them back in their places. As a
// world resource, it holds those outside any entity. Remove it to drop them.
type Unknown struct {
	// Each line is [version, [step, ...], value] in JSON. An earlier line wins.
	// The version is that of a whole component, and otherwise 0.
	records string `ecs:"-"`
}

type record struct {
	version int
	steps   []string
	value   *objectio.Node
}

// collectUnknown notes n, by its way from doc.scope.
func (doc *document) collectUnknown(n *objectio.Node) {
	steps := n.Steps()[len(doc.scope.Steps()):]
	version := 0
	if n.Parent == doc.scope && !isEntityKey(n) || n.Parent.Parent == doc.scope && strings.EqualFold(n.Parent.Name, keyResources) {
		version = max(doc.unknownVersions[strings.ToLower(n.Name)], 1)
	}
	line := objectio.Node{Form: objectio.List}
	line.Add("").Set(objectio.Number, strconv.Itoa(version))
	way := line.Add("").Set(objectio.List, "")
	for _, step := range steps {
		way.Add("").Set(objectio.String, step)
	}
	line.Append(n.Clone())
	doc.unknown.WriteString(line.String() + "\n")
}

// keepUnknown gives t what has been collected, ahead of what it has from a prefab.
func (doc *document) keepUnknown(t *template) {
	if doc.unknown.Len() > 0 {
		u := partOf[Unknown](doc, t).value.Addr().Interface().(*Unknown)
		u.records, doc.anyUnknown = doc.unknown.String()+u.records, true
		doc.unknown.Reset()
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

// mergeInto puts each value back below root, if its place is still there and is free.
func (u *Unknown) mergeInto(root *objectio.Node) error {
	records, err := u.parse()
	names, removed := childIndex{}, map[string]bool{}
	for _, r := range records {
		parent, last := root, len(r.steps)-1
		if r.version == 0 && strings.EqualFold(r.steps[0], keyRemove) {
			removal(root, r.value.Value)
			removed[strings.ToLower(r.value.Value)] = true
			continue
		}
		if removed[strings.ToLower(r.steps[0])] {
			continue
		}
		if r.version > 0 && last == 1 && root.Child(keyResources) == nil {
			names.add(root, &objectio.Node{Name: keyResources})
		}
		for i := 0; i < last && parent != nil; i++ {
			parent = names.find(parent, r.steps[i])
		}
		if r.value.Name = r.steps[last]; parent != nil && parent.Form == objectio.Object && names.find(parent, r.value.Name) == nil {
			names.add(parent, r.value)
		}
	}
	return err
}

// removal lists a component in an entity's "remove".
func removal(entity *objectio.Node, name string) {
	list := entity.Child(keyRemove)
	if list == nil {
		list = entity.Add(keyRemove).Set(objectio.List, "")
	}
	if !slices.ContainsFunc(list.Children, func(n *objectio.Node) bool { return n.Value == name }) {
		list.Add("").Set(objectio.String, name)
	}
}

// childIndex finds children by name in constant time, however many there are.
type childIndex map[*objectio.Node]map[string]*objectio.Node

func (x childIndex) of(parent *objectio.Node) map[string]*objectio.Node {
	if x[parent] == nil {
		names := map[string]*objectio.Node{}
		for _, c := range parent.Children {
			names[strings.ToLower(c.Name)] = c
		}
		for _, c := range parent.Children {
			names[c.Name] = c
		}
		x[parent] = names
	}
	return x[parent]
}

func (x childIndex) find(parent *objectio.Node, step string) *objectio.Node {
	if parent.Form == objectio.List {
		// A step that is no number names the only item of a list in XML.
		if i, _ := strconv.Atoi(step); i >= 0 && i < len(parent.Children) {
			return parent.Children[i]
		}
		return nil
	}
	if c := x.of(parent)[step]; c != nil {
		return c
	}
	return x.of(parent)[strings.ToLower(step)]
}

func (x childIndex) add(parent, child *objectio.Node) {
	x.of(parent)[strings.ToLower(child.Name)] = child
	parent.Append(child)
}
