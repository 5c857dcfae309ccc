package textfile

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// List is an array that is parsed an item at a time, because a tree takes some twenty times the memory of its text.
type List struct {
	document *document
	// bounds holds the offsets of the opening bracket, of each comma between items, and of the closing bracket.
	bounds []int
}

// ParseAround is [Parse] for an object with one long array, under the key name in any letter case.
// That array is empty in the tree, and its items are in the list. If there is none, the list is empty.
func ParseAround(file string, text []byte, name string) (hujson.Value, List, error) {
	d, err := newDocument(file, text)
	if err != nil {
		return hujson.Value{}, List{}, err
	}
	list := List{d, findList(text, name)}
	if list.bounds == nil {
		root, err := d.parse(d.masked, 0)
		return root, list, err
	}
	start, end := list.bounds[0]+1, list.bounds[len(list.bounds)-1]
	root, err := d.parse(slices.Concat(d.masked[:start], bytes.Repeat([]byte(" "), end-start), d.masked[end:]), 0)
	return root, list, err
}

// findList returns the bounds of the array under a key of the outermost object, or nil.
func findList(text []byte, name string) (bounds []int) {
	depth := 0
	var key, last token
	for t := range tokens(text) {
		if t.isComment() {
			continue
		}
		depth += t.nesting()
		switch c := t.text[0]; {
		case bounds == nil && c == ':':
			key = last
		case bounds == nil && c == '[' && depth == 2 && string(last.text) == ":" && strings.EqualFold(hujson.Literal(key.text).String(), name):
			bounds = []int{t.offset}
		case bounds != nil && c == ',' && depth == 2:
			bounds = append(bounds, t.offset)
		case bounds != nil && c == ']' && depth == 1:
			return append(bounds, t.offset)
		case bounds != nil && depth == 1:
			return nil // The brackets do not match, as parsing the whole will say.
		}
		last = t
	}
	return nil
}

// Offset returns the offset of the array's opening bracket, or -1 if the file has no such array.
func (l List) Offset() int {
	if l.bounds == nil {
		return -1
	}
	return l.bounds[0]
}

// Each parses the items in order and calls f with each, until there is an error.
// The offsets in an item count from base.
func (l List) Each(f func(item *hujson.Value, base int) error) error {
	for i := 1; i < len(l.bounds); i++ {
		base := l.bounds[i-1] + 1
		part := l.document.masked[base:l.bounds[i]]
		if i == len(l.bounds)-1 && hujson.Extra(part).IsValid() {
			break // The array is empty, or has a trailing comma.
		}
		item, err := l.document.parse(part, base)
		if err == nil {
			err = f(&item, base)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
