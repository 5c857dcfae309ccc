package scene

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/objectio"
)

// maxComparisons bounds the search for the entities that a file's comments belong to.
const maxComparisons = 1 << 20

// commentedFile returns the tree of a file that has comments, or nil if there is no such file to be read.
func commentedFile(files fs.FS, name string) *objectio.Node {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return nil
	}
	// UTF-16 has zero bytes within the marks.
	marks := []string{"//", "/*", "<!--", "\x00"}
	if !slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(data, []byte(mark)) }) {
		return nil
	}
	root, err := objectio.FormatOf(name).Parse(data)
	if err != nil || !root.HasComments() {
		return nil
	}
	return root
}

// copyComments gives the tree of a scene the comments of the file that it replaces. It takes old apart.
// The comments of an entity that is gone go at the end of the list.
func copyComments(root, old *objectio.Node) {
	var earlier []*objectio.Node
	if list := old.Child(keyEntities); list != nil {
		earlier = takeEntities(nil, list)
	} else {
		entity := new(objectio.Node)
		for _, c := range slices.Clone(old.Children) {
			if !isFileKey(c.Name) {
				entity.Append(old.Remove(c.Name))
			}
		}
		earlier = appendFamily(nil, entity)
	}
	root.CopyComments(old)
	list := root.Child(keyEntities)
	partners := pairEntities(earlier, list.Children)
	var gone []*objectio.Node
	for _, entity := range earlier {
		if partner := partners[entity]; partner != nil {
			partner.CopyComments(entity)
		} else {
			gone = append(gone, entity)
		}
	}
	list.AppendComments(gone...)
}

// takeEntities moves the entities of a list to all, in the order in which a load spawns them.
func takeEntities(all []*objectio.Node, list *objectio.Node) []*objectio.Node {
	for _, entity := range list.Children {
		all = appendFamily(all, entity)
	}
	list.Children = nil
	return all
}

func appendFamily(all []*objectio.Node, entity *objectio.Node) []*objectio.Node {
	all = append(all, entity)
	if children := entity.Remove(keyChildren); children != nil {
		all = takeEntities(all, children)
		entity.AppendComments(children)
	}
	return all
}

// labelOf returns an entity's id in lower case, or "" if it has none that a save keeps.
func labelOf(entity *objectio.Node) string {
	if id := entity.Child(keyID); id != nil && !isNumber(id.Value) {
		return strings.ToLower(id.Value)
	}
	return ""
}

// pairEntities finds which entity each earlier one has become: that with its id, or else the most alike.
func pairEntities(earlier, now []*objectio.Node) map[*objectio.Node]*objectio.Node {
	partners, taken := map[*objectio.Node]*objectio.Node{}, map[*objectio.Node]bool{}
	labelled := map[string]*objectio.Node{}
	for _, entity := range now {
		labelled[labelOf(entity)] = entity
	}
	for _, entity := range earlier {
		if label := labelOf(entity); label != "" && labelled[label] != nil {
			partners[entity] = labelled[label]
			taken[labelled[label]] = true
		}
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(n *objectio.Node) bool { return partners[n] != nil })
	now = slices.DeleteFunc(slices.Clone(now), func(n *objectio.Node) bool { return taken[n] })
	for _, c := range candidates(earlier, now) {
		if partners[c.earlier] == nil && !taken[c.now] {
			partners[c.earlier] = c.now
			taken[c.now] = true
		}
	}
	return partners
}

type candidate struct {
	earlier, now *objectio.Node
	likeness
}

// candidates returns the pairs that have a key in common, the most alike first. In a large file it looks only nearby.
func candidates(earlier, now []*objectio.Node) []candidate {
	var all []candidate
	reach := max(maxComparisons/(len(earlier)+1), 8)
	for i, old := range earlier {
		middle := int(int64(i) * int64(len(now)) / int64(len(earlier)))
		for _, entity := range now[max(middle-reach, 0):min(middle+reach, len(now))] {
			c := candidate{earlier: old, now: entity}
			related := len(old.Children) == 0
			for _, member := range old.Children {
				if !strings.EqualFold(member.Name, keyID) {
					related = related || entity.Child(member.Name) != nil
					c.compare(member, entity.Child(member.Name))
				}
			}
			if related {
				all = append(all, c)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(min(a.different, 1)-min(b.different, 1), (b.same-b.different)-(a.same-a.different))
	})
	return all
}

// likeness counts the values of an earlier entity that another has and has not.
type likeness struct{ same, different int }

func (l *likeness) compare(old, now *objectio.Node) {
	switch {
	case now == nil || !sameValue(old.Value, now.Value):
		l.different++
	case len(old.Children) == 0:
		l.same++
	default:
		for i, c := range old.Children {
			partner := now.Child(c.Name)
			if old.Form == objectio.List { // which may be a vector, and saved as an object
				partner = nil
				if i < len(now.Children) {
					partner = now.Children[i]
				}
			}
			l.compare(c, partner)
		}
	}
}

func sameValue(a, b string) bool {
	if strings.EqualFold(a, b) {
		return true
	}
	x, xErr := strconv.ParseFloat(a, 32)
	y, yErr := strconv.ParseFloat(b, 32)
	return xErr == nil && yErr == nil && x == y
}
