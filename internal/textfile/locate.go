package textfile

import (
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Locate returns the offsets of the key and the value that a path of keys and indices leads to, in text that [Parse] accepts.
// Keys match in any letter case. A step that is not there is passed over, so the result is the nearest place that is.
// An element of an array has no key, and its own offset stands for one.
func Locate(text []byte, path ...string) (key, value int) {
	root, _ := Parse("", text) // With no tree, the place is the start of the file.
	found := &root
	key = root.StartOffset
	for _, step := range path {
		switch parent := found.Value.(type) {
		case *hujson.Object:
			if member := findMember(parent, step); member != nil {
				key = member.Name.StartOffset
				found = &member.Value
			}
		case *hujson.Array:
			if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(parent.Elements) {
				found = &parent.Elements[i]
				key = found.StartOffset
			}
		}
	}
	return key, found.StartOffset
}

// findMember prefers the exact name to one in another letter case. It returns nil if there is neither.
func findMember(object *hujson.Object, name string) (found *hujson.ObjectMember) {
	for i := range object.Members {
		member := &object.Members[i]
		if NameOf(member) == name {
			return member
		}
		if found == nil && strings.EqualFold(NameOf(member), name) {
			found = member
		}
	}
	return found
}

// NameOf returns the key of a member, without its quotes and escapes.
func NameOf(member *hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }
