package objectio

import "strings"

// Stream takes the items of a file's one long list as they are parsed, so that the file is never a whole tree.
type Stream struct {
	// List is the name of the list, which is a child of the root.
	List string
	// Item is given each item, which is recycled when it returns. The item's ancestors hold what came before the list.
	Item func(item *Node)
	// Ahead, if set, is given each child of an item that is a JSON object, before that is parsed. See [Decoder.DecodeJSON].
	Ahead func(child *Node)
}

// takes reports whether n is the list. The nil stream takes none.
func (s *Stream) takes(n *Node) bool {
	return s != nil && n.Parent != nil && n.Parent.Parent == nil && strings.EqualFold(n.Name, s.List)
}

// hand passes on the only child of list, and leaves it for Add to use again.
func (s *Stream) hand(list *Node) {
	item := list.Children[0]
	s.Item(item)
	list.Children, item.spare = list.Children[:0], true
}
