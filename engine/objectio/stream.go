package objectio

import "strings"

const (
	batchSize = 64 // items; few enough to stay in the cache
	batches   = 4
)

// stream carries the items of one list from a parser to their consumer, so that the two run side by side.
// The nil stream takes no list.
type stream struct {
	list        string
	full, empty chan []*Node
	batch       []*Node // past its length, the nodes of the last round
	parent      *Node   // of the items handed over: a copy that the parser does not change
}

// streamed runs parse on another goroutine, and each on this one.
func streamed(list string, parse func(*stream) (*Node, error), each func(*Node)) (root *Node, err error) {
	s := &stream{list: list, full: make(chan []*Node, batches), empty: make(chan []*Node, batches)}
	for range batches - 1 {
		s.empty <- nil
	}
	go func() {
		defer close(s.full)
		root, err = parse(s)
		s.full <- s.batch
	}()
	defer func() { // If each panics, let the parser finish.
		for batch := range s.full {
			s.empty <- batch[:0]
		}
	}()
	for batch := range s.full {
		func() {
			defer func() { s.empty <- batch[:0] }()
			for _, item := range batch {
				each(item)
			}
		}()
	}
	return root, err
}

func (s *stream) takes(n *Node) bool {
	return s != nil && n.Parent != nil && n.Parent.Parent == nil && strings.EqualFold(n.Name, s.list)
}

// hand passes on the only child of list, as its item number index.
func (s *stream) hand(list *Node, index int) {
	item := list.Children[0]
	list.Children = list.Children[:0]
	if s.parent == nil {
		root := list.Parent.Clone()
		s.parent = root.Children[len(root.Children)-1]
	}
	// Leave a used node in its place, for Add to find.
	var used *Node
	if n := len(s.batch); n < cap(s.batch) {
		if used = s.batch[:n+1][n]; used != nil {
			used.Parent, used.spare = list, true
		}
	}
	list.Children[:1][0] = used
	item.Parent, item.index = s.parent, int32(index)
	if s.batch = append(s.batch, item); len(s.batch) == batchSize {
		s.full <- s.batch
		s.batch = <-s.empty
	}
}
