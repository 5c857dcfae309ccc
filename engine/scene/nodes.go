package scene

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/objectio"
)

// wantObject also refuses a repeated name, in any letter case.
func wantObject(n *objectio.Node) error {
	if n.Form == objectio.List && len(n.Children) > 1 { // which is what a repeated name makes in XML
		return n.Errorf("want an object in which no name is repeated, found %.60s", n)
	}
	if n.Form != objectio.Object || n.Type != "" {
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
			twice = seen[name]
			seen[name] = true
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

func text(n *objectio.Node, want string) (string, error) {
	s, ok := n.Text()
	if !ok || s == "" {
		return "", n.Errorf("want %s, found %.60s", want, n)
	}
	return strings.Clone(s), nil
}

func childrenOf(n *objectio.Node) []*objectio.Node {
	if n == nil {
		return nil
	}
	return n.Children
}

func childOrNew(parent *objectio.Node, name string) *objectio.Node {
	if child := parent.Child(name); child != nil {
		return child
	}
	return parent.Add(name)
}

func appendIfFree(parent, child *objectio.Node) {
	if parent.Child(child.Name) == nil {
		parent.Append(child)
	}
}
