package objectio

import "strings"

// Stream takes the items of a file's one long list as they are parsed, so that the file is never a whole tree.
type Stream struct {
	// List is the name of the list, which is a child of the root.
	List string
	// Item is given each item, which is recycled when it returns. The item's
	// ancestors hold what came before the list, and in JSON also what comes after.
	Item func(item *Node)
}

// takes reports whether n is the list. The nil stream takes none.
func (s *Stream) takes(n *Node) bool {
	return s != nil && n.Parent != nil && n.Parent.Parent == nil && strings.EqualFold(n.Name, s.List)
}

// hand passes on the last item of the list, and leaves its node for Add to use again.
func (s *Stream) hand(item *Node) {
	list := item.Parent
	s.Item(item)
	list.Children = list.Children[:len(list.Children)-1]
	item.spare = true
}
