package objectio

import (
	"reflect"
	"strconv"
	"strings"
)

// maxEagerDepth is how many references deep a shared value is read as soon as it is met. Deeper ones
// wait for the outermost to end, so that a chain of any length takes little stack.
const maxEagerDepth = 16

// maxRepeatedCopy is the most nodes that Expand copies for a shared value that has been read already.
const maxRepeatedCopy = 256

// sharedEntry is a value in a file's table of shared values.
type sharedEntry struct {
	node    *Node
	of      *Type
	value   reflect.Value // the pointer, slice or map; valid once a reference to it has been met
	private bool          // it lies within an opaque struct
	copied  bool          // by Expand
	way     []string      // to its first use, if it had to wait
}

// UseShared makes d follow references to the table of shared values under root, if it has one,
// and reports whether it has. The table's nodes must last as long as d is used.
func (d *Decoder) UseShared(root *Node) (bool, error) {
	table := root.Child(SharedKey)
	if table == nil {
		return false, nil
	}
	if table.Form != Object {
		return true, table.mismatch("an object")
	}
	d.shared = make(map[string]*sharedEntry, len(table.Children))
	for _, c := range table.Children {
		if d.shared[c.Name] != nil {
			return true, c.Errorf("the id appears twice")
		}
		d.shared[c.Name] = &sharedEntry{node: c}
	}
	return true, nil
}

// SharedNode returns the node of the shared value with an id, or nil.
func (d *Decoder) SharedNode(id string) *Node {
	if entry := d.shared[id]; entry != nil {
		return entry.node
	}
	return nil
}

// WayToShared returns the [Node.Steps] of the first use of a shared value that lies too deep
// to be read there, and is read in the table. They may begin with another such value.
func (d *Decoder) WayToShared(id string) []string {
	if entry := d.shared[id]; entry != nil {
		return entry.way
	}
	return nil
}

// Expand puts a copy of its shared value in place of each reference within n, for a migration to work on.
// The copies are still read as one value, which is the first that d meets. References inside them stay.
func (d *Decoder) Expand(n *Node) {
	if d.shared == nil {
		return
	}
	if !isReference(n) {
		for _, c := range n.Children {
			d.Expand(c)
		}
		return
	}
	entry := d.shared[numberText(n.Children[0])]
	if entry == nil || len(n.Children) > 1 || entry.copied && !entry.node.hasAtMost(maxRepeatedCopy) {
		return
	}
	entry.copied = true
	n.Set(entry.node.Form, entry.node.Value)
	n.guessed = entry.node.guessed
	n.entry = entry
	if n.Type == "" {
		n.Type = entry.node.Type
	}
	for _, c := range entry.node.Children {
		n.Append(c.Clone())
	}
}

// hasAtMost reports whether n's tree has no more than limit nodes. It visits no more than that.
func (n *Node) hasAtMost(limit int) bool {
	for queue := []*Node{n}; len(queue) > 0; queue = queue[1:] {
		limit -= len(queue[0].Children)
		if limit < 1 {
			return false
		}
		queue = append(queue, queue[0].Children...)
	}
	return true
}

// refers reports whether n stands for a shared value that is to be read into a t.
func (d *Decoder) refers(n *Node, t *Type) bool {
	if d.shared == nil {
		return false
	}
	if t.Kind == KindInterface {
		return n.Type == "" && isReference(n)
	}
	return t.shareable() && (isReference(n) || n.entry != nil)
}

// resolve makes v refer to what n names.
func (d *Decoder) resolve(n *Node, t *Type, v reflect.Value) error {
	var target reflect.Value
	var err error
	switch {
	case n.entry != nil:
		entry := n.entry
		n.entry = nil // From here on, n is the value itself.
		target, err = d.follow(entry, n, n, t)
	case strings.HasPrefix(n.Children[0].Value, namedPrefix):
		name := n.Children[0].Value[len(namedPrefix):]
		target = d.Types.pointers[name]
		if !target.IsValid() {
			err = n.Errorf("no pointer is registered as %.60q; call objectio.RegisterPointer", name)
		}
	case n.Children[0].Value != resourceID:
		target, err = d.fromTable(n, t)
	case t.Kind == KindPointer && d.World != nil:
		target = d.World.ResourceAddress(t.Elem.Go)
	default:
		err = n.Errorf("only a pointer in a scene or a saved game can refer to a world resource")
	}
	if err != nil {
		return err
	}
	sameShape := target.Kind() == v.Kind() && target.Type().ConvertibleTo(t.Go)
	if !sameShape && !target.Type().AssignableTo(t.Go) {
		return n.Errorf("want a reference to a %v, found one to a %v", t.Go, target.Type())
	}
	v.Set(target.Convert(t.Go))
	if t.Kind == KindSlice {
		// A checksum reads the elements once for each use, so uses must not be free.
		return d.reserve(n, t.Elem, v.Len()/16)
	}
	return nil
}

// fromTable returns the value of the table that n names, or the part of it.
func (d *Decoder) fromTable(n *Node, t *Type) (reflect.Value, error) {
	entry := d.shared[numberText(n.Children[0])]
	if entry == nil || t.Kind == KindInterface {
		return reflect.Value{}, n.Errorf("%s has no %v with the id %.60q", SharedKey, t.Go, n.Children[0].Value)
	}
	if n.Child(indexKey) == nil || t.Kind == KindMap {
		return d.follow(entry, entry.node, n, t)
	}
	array, err := d.follow(entry, entry.node, n, d.Types.TypeOf(reflect.SliceOf(t.Elem.Go)))
	if err != nil {
		return reflect.Value{}, err
	}
	start, length := wholeNumber(n.Child(indexKey)), 1
	if t.Kind == KindSlice {
		length = wholeNumber(n.Child(lengthKey))
	}
	if array.Kind() != reflect.Slice || start < 0 || length < 0 || length > array.Len()-start {
		return reflect.Value{}, n.Errorf("the reference is not within its list")
	}
	if t.Kind == KindPointer {
		return array.Index(start).Addr(), nil
	}
	return array.Slice3(start, start+length, start+length), nil
}

// numberText returns n's text without the ".0" that some tools give every number.
func numberText(n *Node) string {
	if n.Form != Number {
		return n.Value
	}
	return strings.TrimSuffix(n.Value, ".0")
}

// wholeNumber returns the whole number in n, which may be nil, or -1.
func wholeNumber(n *Node) int {
	if n == nil {
		return -1
	}
	value, err := strconv.Atoi(numberText(n))
	if err != nil {
		return -1
	}
	return value
}

// follow returns an entry's pointer, slice or map. The first time, it makes one of type t and reads content into it.
func (d *Decoder) follow(entry *sharedEntry, content, use *Node, t *Type) (reflect.Value, error) {
	if entry.value.IsValid() {
		return entry.value, nil
	}
	value, err := d.allocate(content, t)
	if err != nil {
		return reflect.Value{}, err
	}
	entry.of = t
	entry.value = value
	entry.private = d.inOpaque
	if d.following >= maxEagerDepth && content == entry.node {
		entry.way = use.Steps()
		d.waiting = append(d.waiting, entry)
		return value, nil
	}
	d.following++
	defer func() { d.following-- }()
	err = d.fillAt(content, use, t, value)
	for d.following == 1 && len(d.waiting) > 0 && err == nil {
		next := d.waiting[0]
		d.waiting = d.waiting[1:]
		d.following = maxEagerDepth
		err = d.fillLater(next)
		d.following = 1
	}
	return value, err
}

// fillAt reads content as if it stood where use does, so that messages and unknown data have a place that lasts.
func (d *Decoder) fillAt(content, use *Node, t *Type, v reflect.Value) error {
	parent, name, index := content.Parent, content.Name, content.index
	content.Parent, content.Name, content.index = use.Parent, use.Name, use.index
	err := d.fill(content, t, v)
	content.Parent, content.Name, content.index = parent, name, index
	return err
}

func (d *Decoder) fillLater(entry *sharedEntry) error {
	was := d.inOpaque
	d.inOpaque = entry.private
	err := d.fill(entry.node, entry.of, entry.value)
	d.inOpaque = was
	return err
}
