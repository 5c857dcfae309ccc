package objectio

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/sortie/sortie/internal/textfile"
)

// JSON has no place for a node's type, so it takes these two keys. A real name
// that looks like one of them is written with one more dollar sign.
const (
	typeKey  = "$type"
	valueKey = "$value"
)

func looksReserved(name string) bool {
	if name == "" || name[0] != '$' {
		return false
	}
	word := strings.TrimLeft(name, "$")
	return word == typeKey[1:] || word == valueKey[1:]
}

// A byte that is not UTF-8 is written as the lone surrogate rawByte+b.
const rawByte = 0xdc00

// jsonReader makes nodes of the trees that package textfile parses. The nodes share memory with the text.
type jsonReader struct {
	text []byte
	base int // what the offsets in the tree count from
	// offset is where the last node began, and line is its line.
	offset, line int
	keepComments bool
}

func parseJSON(text []byte) (*Node, error) {
	tree, err := textfile.Parse("", text)
	if err != nil {
		return nil, placed(err)
	}
	r := jsonReader{text: text, line: 1, keepComments: true}
	root := new(Node)
	if err := r.value(root, &tree, 0); err != nil {
		return nil, err
	}
	r.attachAround(root, &tree)
	return root, nil
}

func streamJSON(text []byte, s *Stream) (*Node, error) {
	tree, items, err := textfile.ParseAround("", text, s.List)
	if err != nil {
		return nil, placed(err)
	}
	r := jsonReader{text: text, line: 1}
	root := new(Node)
	if err := r.value(root, &tree, 0); err != nil {
		return nil, err
	}
	at := slices.IndexFunc(root.Children, func(c *Node) bool { return c.Form == List && s.takes(c) })
	if at < 0 {
		return root, nil
	}
	list := root.Children[at]
	r = jsonReader{text: text, line: 1}
	count := int32(0)
	err = items.Each(func(tree *hujson.Value, base int) error {
		r.base = base
		item := list.Add("")
		item.index = count
		count++
		if err := r.value(item, tree, 2); err != nil {
			return err
		}
		s.hand(item)
		return nil
	})
	if err != nil {
		return nil, placed(err)
	}
	return root, nil
}

// placed turns an error of package textfile into one of this package, with no file name.
func placed(err error) error {
	if at, ok := errors.AsType[*textfile.Error](err); ok {
		return &Error{Line: at.Line, Column: at.Column, Err: at.Err}
	}
	if unfiled(err) != nil {
		return err
	}
	return &Error{Err: errors.Unwrap(err)}
}

// lineOf must be given values in the order of the text.
func (r *jsonReader) lineOf(v *hujson.Value) int {
	for end := r.base + v.StartOffset; r.offset < end; r.offset++ {
		if c := r.text[r.offset]; c == '\n' || c == '\r' && r.text[r.offset+1] != '\n' {
			r.line++
		}
	}
	return r.line
}

func (r *jsonReader) value(n *Node, v *hujson.Value, depth int) (err error) {
	n.Line = r.lineOf(v)
	if depth > MaxDepth {
		return n.Wrap(errTooDeep)
	}
	switch value := v.Value.(type) {
	case *hujson.Object:
		return r.object(n, value, depth)
	case *hujson.Array:
		return r.array(n, value, depth)
	case hujson.Literal:
		switch value.Kind() {
		case '"':
			n.Form = String
			n.Value, err = unquote(value)
		case '0':
			n.Form, n.Value = Number, ownString(value)
		case 'n':
			n.Form = Null
		default:
			n.Form, n.Value = Bool, ownString(value)
		}
	}
	return n.Wrap(err)
}

func (r *jsonReader) array(n *Node, array *hujson.Array, depth int) error {
	n.Form = List
	for i := range array.Elements {
		element := &array.Elements[i]
		item := n.Add("")
		if err := r.value(item, element, depth+1); err != nil {
			return err
		}
		r.attachAround(item, element)
	}
	r.attachAtEnd(n, array.AfterExtra)
	return nil
}

func (r *jsonReader) object(n *Node, object *hujson.Object, depth int) error {
	var wrapped *Node
	for i := range object.Members {
		member := &object.Members[i]
		name, err := unquote(member.Name.Value.(hujson.Literal))
		owner := n // of the member's comments
		switch {
		case err != nil:
		case name == typeKey && n.Type == "":
			if member.Value.Value.Kind() != '"' {
				return n.Errorf("want the name of a type after %s", typeKey)
			}
			n.Type, err = unquote(member.Value.Value.(hujson.Literal))
		case name == valueKey && wrapped == nil && !n.claimed:
			// It is no level of the tree, so the mark stops it from nesting in itself.
			wrapped = n.Add(name)
			wrapped.claimed = true
			err = r.value(wrapped, &member.Value, depth)
		case name == typeKey || name == valueKey:
			err = n.Errorf("%s appears twice", name)
		default:
			if looksReserved(name) {
				name = name[1:]
			}
			owner = n.Add(name)
			err = r.value(owner, &member.Value, depth+1)
		}
		if err != nil {
			return n.Wrap(err)
		}
		r.attachAround(owner, &member.Name)
		r.attachAround(owner, &member.Value)
	}
	if wrapped != nil {
		if len(n.Children) > 1 || wrapped.Type != "" {
			return n.Errorf("%s goes with one %s and nothing else", valueKey, typeKey)
		}
		n.Set(wrapped.Form, wrapped.Value)
		n.addComments(wrapped.comments)
		for _, c := range wrapped.Children {
			c.Parent = nil
			n.Append(c)
		}
	}
	r.attachAtEnd(n, object.AfterExtra)
	return nil
}

// attachAround gives n, which is its parent's last child so far, the comments on each side of v.
func (r *jsonReader) attachAround(n *Node, v *hujson.Value) {
	if !r.keepComments || v.BeforeExtra.IsStandard() && v.AfterExtra.IsStandard() {
		return
	}
	trailing, leading := textfile.Comments(v.BeforeExtra)
	if n.index > 0 {
		n.Parent.Children[n.index-1].addComments(&comments{after: trailing})
		trailing = nil
	}
	n.addComments(&comments{before: append(trailing, leading...), after: slices.Concat(textfile.Comments(v.AfterExtra))})
}

// attachAtEnd gives n the comments that come before its closing bracket.
func (r *jsonReader) attachAtEnd(n *Node, space hujson.Extra) {
	if !r.keepComments || space.IsStandard() {
		return
	}
	trailing, leading := textfile.Comments(space)
	if count := len(n.Children); count > 0 {
		n.Children[count-1].addComments(&comments{after: trailing})
		trailing = nil
	}
	n.addComments(&comments{end: append(trailing, leading...)})
}

// unquote reads a valid string. Package json would not do: it replaces the lone surrogates that stand for raw bytes.
func unquote(literal hujson.Literal) (string, error) {
	rest := []byte(literal[1 : len(literal)-1])
	if bytes.IndexByte(rest, '\\') < 0 {
		return ownString(rest), nil
	}
	var text []byte
	for {
		before, after, found := bytes.Cut(rest, []byte(`\`))
		text = append(text, before...)
		if !found {
			return ownString(text), nil
		}
		if short := strings.IndexByte(`"\/bfnrt`, after[0]); short >= 0 {
			text = append(text, "\"\\/\b\f\n\r\t"[short])
			rest = after[1:]
			continue
		}
		unit := codeUnit(rest[len(before):])
		rest = after[len("u0000"):]
		switch pair := utf16.DecodeRune(unit, codeUnit(rest)); {
		case !utf16.IsSurrogate(unit):
			text = utf8.AppendRune(text, unit)
		case unit >= rawByte+0x80 && unit <= rawByte+0xff:
			text = append(text, byte(unit))
		case pair != utf8.RuneError:
			text = utf8.AppendRune(text, pair)
			rest = rest[len(`\u0000`):]
		default:
			return "", errors.New("the string has half of a surrogate pair")
		}
	}
}

// codeUnit returns the number in the \u escape that starts a part of a valid string, or -1.
func codeUnit(text []byte) rune {
	if !bytes.HasPrefix(text, []byte(`\u`)) {
		return -1
	}
	unit, _ := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit)
}
