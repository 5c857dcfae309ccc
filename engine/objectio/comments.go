package objectio

import (
	"slices"
	"strings"
)

// comments are those around a node of a parsed file, each with its marks, such as "// a" or "<!-- a -->".
// A value is never changed once a node has it, so that clones can share it.
type comments struct {
	before []string // on the lines above the node
	after  []string // at the end of its last line
	end    []string // below its last child
}

func (n *Node) addComments(more *comments) {
	if more == nil || len(more.before)+len(more.after)+len(more.end) == 0 {
		return
	}
	had := n.commentsOrNone()
	n.comments = &comments{slices.Concat(had.before, more.before), slices.Concat(had.after, more.after), slices.Concat(had.end, more.end)}
}

func (n *Node) commentsOrNone() comments {
	if n.comments == nil {
		return comments{}
	}
	return *n.comments
}

// HasComments reports whether [Format.Parse] found a comment at n or within it.
func (n *Node) HasComments() bool {
	return n.comments != nil || slices.ContainsFunc(n.Children, (*Node).HasComments)
}

// CopyComments gives n and its descendants the comments of from and of its descendants with the
// same names or places. [Format.Write] writes them. One that has no such place goes at the end of the nearest.
func (n *Node) CopyComments(from *Node) {
	n.addComments(from.comments)
	var homeless []string
	var byName map[string]*Node
	for i, c := range from.Children {
		if !c.HasComments() {
			continue
		}
		var to *Node
		if n.Form == Object && from.Form == Object {
			if byName == nil {
				byName = n.childrenByLowerName()
			}
			to = byName[strings.ToLower(c.Name)]
		} else if i < len(n.Children) {
			to = n.Children[i]
		}
		if to != nil {
			to.CopyComments(c)
		} else {
			homeless = c.appendAllComments(homeless)
		}
	}
	n.addComments(&comments{end: homeless})
}

// AppendComments puts all the comments at and within the given nodes at the end of n.
func (n *Node) AppendComments(from ...*Node) {
	var all []string
	for _, other := range from {
		all = other.appendAllComments(all)
	}
	n.addComments(&comments{end: all})
}

func (n *Node) childrenByLowerName() map[string]*Node {
	byName := make(map[string]*Node, len(n.Children))
	for _, c := range n.Children {
		byName[strings.ToLower(c.Name)] = c
	}
	return byName
}

func (n *Node) appendAllComments(all []string) []string {
	own := n.commentsOrNone()
	all = append(all, own.before...)
	for _, c := range n.Children {
		all = c.appendAllComments(all)
	}
	return append(append(all, own.end...), own.after...)
}

// commentsAbove writes the comments that precede n. Like a node, it starts on a fresh line, and leaves one.
func (o *output) commentsAbove(n *Node, depth int) {
	for _, comment := range n.commentsOrNone().before {
		if comment[0] == o.commentMark {
			o.put(comment)
			o.newline(depth)
		}
	}
}

// commentsBehind writes the comments that follow n on its line.
func (o *output) commentsBehind(n *Node, depth int) {
	if n.comments == nil {
		return
	}
	behind := n.comments.after
	if len(n.Children) == 0 {
		behind = slices.Concat(n.comments.end, behind)
	}
	if len(behind) > 0 && behind[0][0] == o.commentMark {
		o.put(" " + behind[0])
		o.commentLines(behind[1:], depth)
	}
}

// commentLines writes each comment on a new line. Those of the other format are left out.
func (o *output) commentLines(list []string, depth int) {
	for _, comment := range list {
		if comment[0] == o.commentMark {
			o.newline(depth)
			o.put(comment)
		}
	}
}
