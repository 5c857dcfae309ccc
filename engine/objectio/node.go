package objectio

import (
	"slices"
	"strconv"
	"strings"
)

// Form is the shape of a [Node].
type Form uint8

// The forms. Object and List have children; the others have a value.
const (
	Object Form = iota
	List
	String
	Number
	Bool
	Null
)

var formNames = [...]string{"object", "list", "string", "number", "bool", "null"}

// String returns the form's name in lower case.
func (f Form) String() string { return formNames[f] }

// Node is one value in the tree that lies between Go values and files.
// The zero Node is an empty object.
type Node struct {
	Name     string // empty for an item of a list
	Type     string // the registered name of the type, where the field is an interface
	Value    string // the text of a String, Number or Bool
	Parent   *Node
	Children []*Node
	Line     int // in the file that was parsed, from 1; otherwise 0
	Form     Form

	index   int32 // among the parent's children, counting those that were streamed
	claimed bool  // a load hook has asked for it
	guessed bool  // XML without a stated form: it may stand for an empty string or a list
	spare   bool  // dropped by Reset, for Add to use again

	comments *comments    // nil if it has none
	entry    *sharedEntry // what it is a copy of: see Decoder.Expand
}

// Add appends an empty object of the given name to n's children, and returns it.
func (n *Node) Add(name string) *Node {
	i := len(n.Children)
	//sortie:ignore the capacity only decides whether a node is reused
	if i < cap(n.Children) {
		if c := n.Children[:i+1][i]; c != nil && c.spare {
			n.Children = n.Children[:i+1]
			c.Name = name
			c.Line = n.Line
			c.index = int32(i)
			c.Reset()
			return c
		}
	}
	c := &Node{Name: name, Parent: n, Line: n.Line, index: int32(i)}
	n.Children = append(n.Children, c)
	return c
}

// Set makes n a node with a value and no children, and returns it.
func (n *Node) Set(form Form, value string) *Node {
	n.Form, n.Value = form, value
	n.Children = nil
	n.guessed = false
	return n
}

// Reset makes n an empty object. Its former descendants are recycled, so
// nothing may refer to them.
func (n *Node) Reset() {
	for _, c := range n.Children {
		c.spare = c.Parent == n
	}
	n.Children = n.Children[:0]
	n.Form = Object
	n.Type, n.Value = "", ""
	n.claimed, n.guessed, n.spare = false, false, false
	n.comments, n.entry = nil, nil
}

// Child returns the child of that name, or else the first whose name differs
// only by letter case, or nil. It may be called on nil.
func (n *Node) Child(name string) *Node {
	if n == nil {
		return nil
	}
	i := slices.IndexFunc(n.Children, func(c *Node) bool { return c.Name == name })
	if i < 0 {
		i = slices.IndexFunc(n.Children, func(c *Node) bool { return len(c.Name) == len(name) && strings.EqualFold(c.Name, name) })
	}
	if i < 0 {
		return nil
	}
	n.Children[i].claimed = true
	return n.Children[i]
}

// Append makes child, which must have no parent, the last of n's children.
func (n *Node) Append(child *Node) {
	if child.Parent != nil {
		panic("objectio: Append of a node that has a parent; Remove or Clone it first")
	}
	child.Parent, child.index = n, int32(len(n.Children))
	n.Children = append(n.Children, child)
}

// Remove detaches the child that [Node.Child] finds, and returns it or nil.
func (n *Node) Remove(name string) *Node {
	c := n.Child(name)
	if c != nil {
		n.Children = slices.DeleteFunc(n.Children, func(o *Node) bool { return o == c })
		c.Parent = nil
	}
	return c
}

// Rename renames a child, if there is one of that name.
func (n *Node) Rename(from, to string) {
	if c := n.Child(from); c != nil {
		c.Name = to
	}
}

// Items returns n's children, and whether n is a list. An XML element whose
// children all have one name counts as a list.
func (n *Node) Items() ([]*Node, bool) {
	return n.Children, n.Form == List || n.Form == Object && n.guessed && len(n.Children) <= 1
}

// Text returns n's value, and whether it has one. An empty XML element has the empty text.
func (n *Node) Text() (string, bool) {
	return n.Value, n.Form == String || n.Form == Number || n.Form == Bool || n.guessed && len(n.Children) == 0
}

// Clone returns a deep copy of n with no parent.
func (n *Node) Clone() *Node {
	c := *n
	c.Parent, c.Children = nil, nil
	for _, child := range n.Children {
		c.Append(child.Clone())
	}
	return &c
}

// Equal reports whether two trees hold the same data in the same order.
// The names of n and o themselves do not count.
func (n *Node) Equal(o *Node) bool {
	return n.Form == o.Form && n.Type == o.Type && n.Value == o.Value &&
		slices.EqualFunc(n.Children, o.Children, func(a, b *Node) bool { return a.Name == b.Name && a.Equal(b) })
}

// Path returns the way from the root to n, such as "entities[3].Health.Points".
func (n *Node) Path() string {
	return strings.TrimPrefix(strings.Join(n.steps(".", "[", "]"), ""), ".")
}

// Steps returns the way from the root to n as names and indices, as [Decoder.Edit] takes it.
func (n *Node) Steps() []string { return n.steps("", "", "") }

func (n *Node) steps(beforeName, beforeIndex, afterIndex string) []string {
	var steps []string
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent.Form == List {
			steps = append(steps, beforeIndex+strconv.Itoa(int(n.index))+afterIndex)
		} else {
			steps = append(steps, beforeName+n.Name)
		}
	}
	slices.Reverse(steps)
	return steps
}

// String returns n as JSON on one line.
func (n *Node) String() string {
	var w jsonWriter
	w.inline(n, noLimit)
	return string(w.buf)
}
