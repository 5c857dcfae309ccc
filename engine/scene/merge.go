package scene

import (
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// merger puts records back into the nodes that are about to be saved.
type merger struct {
	shared *objectio.Node // the table of shared values, or nil
	// names finds children in constant time, however many there are.
	names   map[*objectio.Node]map[string]*objectio.Node
	anchors map[string]*objectio.Node // nil for a place that is gone
}

func (m merger) merge(root *objectio.Node, r record) {
	if r.version == anchor {
		m.anchors[r.value.Value] = m.walk(root, r.steps)
		return
	}
	last := len(r.steps) - 1
	if last == 1 && (r.version > 0 || r.steps[0] == objectio.SharedKey) && m.find(root, r.steps[0]) == nil {
		m.add(root, &objectio.Node{Name: r.steps[0]}) // the resources, or the table
	}
	parent := m.walk(root, r.steps[:last])
	if parent == nil {
		return
	}
	r.value.Name = r.steps[last]
	switch place := m.find(parent, r.value.Name); {
	case place == nil && parent.Form == objectio.Object:
		m.add(parent, r.value)
	case place != nil && place.Form == objectio.Null && r.version < 0 && len(r.value.Children) == 0:
		place.Set(r.value.Form, r.value.Value)
	}
}

// walk returns the node that steps lead to, from root or from an anchor, or nil.
func (m merger) walk(root *objectio.Node, steps []string) *objectio.Node {
	n := root
	if len(steps) > 1 && steps[0] == anchorKey {
		n = m.anchors[steps[1]]
		steps = steps[2:]
	}
	for _, step := range steps {
		if n == nil {
			break
		}
		n = m.find(n, step)
	}
	return n
}

// find returns the child of parent at a step, or the shared value that it refers to, or nil.
func (m merger) find(parent *objectio.Node, step string) *objectio.Node {
	child := m.child(parent, step)
	if child == nil || child.Reference() == nil || m.shared == nil {
		return child
	}
	// A save numbers the table from 1.
	if id, _ := strconv.Atoi(child.Reference().Value); id >= 1 && id <= len(m.shared.Children) {
		return m.shared.Children[id-1]
	}
	return nil
}

func (m merger) child(parent *objectio.Node, step string) *objectio.Node {
	if parent.Form == objectio.List {
		// A step that is no number names the only item of a list in XML.
		if i, _ := strconv.Atoi(step); i >= 0 && i < len(parent.Children) {
			return parent.Children[i]
		}
		return nil
	}
	if c := m.childrenOf(parent)[step]; c != nil {
		return c
	}
	return m.childrenOf(parent)[strings.ToLower(step)]
}

// childrenOf returns parent's children by their exact names, and otherwise by those in lower case.
func (m merger) childrenOf(parent *objectio.Node) map[string]*objectio.Node {
	if m.names[parent] == nil {
		names := map[string]*objectio.Node{}
		for _, c := range parent.Children {
			names[strings.ToLower(c.Name)] = c
		}
		for _, c := range parent.Children {
			names[c.Name] = c
		}
		m.names[parent] = names
	}
	return m.names[parent]
}

func (m merger) add(parent, child *objectio.Node) {
	m.childrenOf(parent)[strings.ToLower(child.Name)] = child
	parent.Append(child)
}
