package objectio

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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

type jsonParser struct {
	*Stream
	src       string
	pos, line int
	item      *Node // of the stream
	scratch   Node
}

func parseJSON(src string, s *Stream) (*Node, error) {
	p := jsonParser{Stream: s, src: src, line: 1}
	root := new(Node)
	if err := p.value(root, 0); err != nil {
		return nil, err
	}
	if p.peek(); p.pos < len(src) {
		return nil, p.unexpected(root, "the end of the file")
	}
	return root, nil
}

func (p *jsonParser) unexpected(n *Node, want string) error {
	found := "the end of the file"
	if rest := p.src[p.pos:]; rest != "" {
		if end := strings.IndexAny(rest[1:], "\r\n"); end >= 0 {
			rest = rest[:end+1]
		}
		found = strconv.Quote(strings.ToValidUTF8(rest[:min(len(rest), 20)], ""))
	}
	err := n.Errorf("want %s, found %s", want, found)
	err.Line = p.line
	return err
}

// peek skips spaces and comments, and returns the next byte or 0.
func (p *jsonParser) peek() byte {
	if i := p.pos; i < len(p.src) && p.src[i] > ' ' && p.src[i] != '/' {
		return p.src[i]
	}
	return p.skip()
}

// step moves on by some bytes, and past the space that usually follows.
func (p *jsonParser) step(length int) {
	if p.pos += length; p.pos < len(p.src) && p.src[p.pos] == ' ' {
		p.pos++
	}
}

func (p *jsonParser) skip() byte {
	src, i := p.src, p.pos
	for ; i < len(src); i++ {
		c := src[i]
		if c == ' ' {
			continue
		}
		if c > ' ' && c != '/' {
			p.pos = i
			return c
		}
		switch c {
		case '\t':
		case '\n':
			for p.line++; strings.HasPrefix(src[i+1:], "  "); {
				i += 2
			}
		case '\r':
			if !strings.HasPrefix(src[i:], "\r\n") {
				p.line++
			}
		default:
			length := 0
			if c == '/' {
				length = commentLength(src[i:])
			}
			if length == 0 {
				p.pos = i
				return c
			}
			p.line += strings.Count(src[i:i+length], "\n")
			i += length - 1
		}
	}
	p.pos = i
	return 0
}

func commentLength(s string) int {
	if strings.HasPrefix(s, "//") {
		if end := strings.IndexAny(s, "\r\n"); end >= 0 {
			return end
		}
		return len(s)
	}
	if rest, ok := strings.CutPrefix(s, "/*"); ok {
		if end := strings.Index(rest, "*/"); end >= 0 {
			return end + 4
		}
	}
	return 0
}

func (p *jsonParser) value(n *Node, depth int) (err error) {
	c := p.peek()
	n.Line = p.line
	if depth > MaxDepth {
		return n.Wrap(errTooDeep)
	}
	switch c {
	case '{':
		return p.object(n, depth)
	case '[':
		return p.array(n, depth)
	case '"':
		n.Form = String
		n.Value, err = p.quoted(n)
		return err
	}
	rest := p.src[p.pos:]
	switch length := numberLength(rest); {
	case length > 0:
		n.Form, n.Value = Number, rest[:length]
	case strings.HasPrefix(rest, "true"):
		n.Form, n.Value = Bool, "true"
	case strings.HasPrefix(rest, "false"):
		n.Form, n.Value = Bool, "false"
	case strings.HasPrefix(rest, "null"):
		n.Form = Null
		p.pos += len("null")
	default:
		// Python and JSON5 write these with no quotes.
		words := [...]string{"NaN", "Infinity", "-Infinity"}
		i := slices.IndexFunc(words[:], func(word string) bool { return strings.HasPrefix(rest, word) })
		if i < 0 {
			return p.unexpected(n, "a value")
		}
		n.Form, n.Value = String, words[i]
	}
	p.pos += len(n.Value)
	return nil
}

// separator steps over the comma after a member of n, if there is another member.
func (p *jsonParser) separator(n *Node, closer byte) error {
	switch p.peek() {
	case ',':
		p.pos++
	case closer:
	default:
		return p.unexpected(n, "a comma or "+string(closer))
	}
	return nil
}

func (p *jsonParser) array(n *Node, depth int) error {
	n.Form = List
	streamed := p.takes(n)
	p.pos++
	for i := 0; p.peek() != ']'; i++ {
		item := n.Add("")
		if item.index = int32(i); streamed && p.Ahead != nil {
			p.item = item
		}
		if err := p.value(item, depth+1); err != nil {
			return err
		}
		if streamed {
			p.hand(n)
		}
		if err := p.separator(n, ']'); err != nil {
			return err
		}
	}
	p.pos++
	return nil
}

func (p *jsonParser) object(n *Node, depth int) error {
	var wrapped *Node
	for p.pos++; p.peek() != '}'; {
		if p.peek() != '"' {
			return p.unexpected(n, "a name in double quotes")
		}
		name, err := p.quoted(n)
		if err != nil {
			return err
		}
		if p.peek() != ':' {
			return p.unexpected(n, "a colon")
		}
		p.step(1)
		switch {
		case name == typeKey && n.Type == "":
			if p.peek() != '"' {
				return p.unexpected(n, "the name of a type")
			}
			n.Type, err = p.quoted(n)
		case name == valueKey && wrapped == nil && !n.claimed:
			// It is no level of the tree, so the mark stops it from nesting in itself.
			wrapped = n.Add(name)
			wrapped.claimed = true
			err = p.value(wrapped, depth)
		case name == typeKey || name == valueKey:
			err = n.Errorf("%s appears twice", name)
		case looksReserved(name):
			err = p.value(n.Add(name[1:]), depth+1)
		case n == p.item && p.peek() == '{':
			err = p.offer(n.Add(name), depth+1)
		default:
			err = p.value(n.Add(name), depth+1)
		}
		if err == nil {
			err = p.separator(n, '}')
		}
		if err != nil {
			return err
		}
	}
	p.pos++
	if wrapped != nil {
		if len(n.Children) > 1 || wrapped.Type != "" {
			return n.Errorf("%s goes with one %s and nothing else", valueKey, typeKey)
		}
		n.Set(wrapped.Form, wrapped.Value)
		for _, c := range wrapped.Children {
			c.Parent = nil
			n.Append(c)
		}
	}
	return nil
}

// offer parses the value of n unless the stream's consumer reads it first.
func (p *jsonParser) offer(n *Node, depth int) error {
	n.Line, n.ahead = p.line, p
	p.Ahead(n)
	if n.ahead = nil; n.unparsed {
		return nil
	}
	return p.value(n, depth)
}

// quoted reads the string whose opening quote is next.
func (p *jsonParser) quoted(n *Node) (string, error) {
	var text []byte
	src, start := p.src, p.pos+1
	for i := start + plainLength(src[start:]); ; i++ {
		switch {
		case i == len(src) || src[i] < ' ' && src[i] != '\t':
			p.pos = i
			return "", p.unexpected(n, "a closing quote")
		case src[i] == '"':
			p.pos = i + 1
			if text == nil {
				return src[start:i], nil
			}
			return string(append(text, src[start:i]...)), nil
		case src[i] == '\\':
			var length int
			if text, length = unescape(append(text, src[start:i]...), src[i:]); length == 0 {
				p.pos = i
				return "", p.unexpected(n, `an escape such as \n, or \\ for a backslash`)
			}
			start = i + length
			i = start - 1
		}
	}
}

// unescape appends what the escape at the start of s means, and returns its length or 0.
func unescape(text []byte, s string) ([]byte, int) {
	if len(s) > 1 {
		if i := strings.IndexByte(`"\/bfnrt`, s[1]); i >= 0 {
			return append(text, "\"\\/\b\f\n\r\t"[i]), 2
		}
	}
	r := codeUnit(s)
	switch {
	case r < 0:
		return text, 0
	case !utf16.IsSurrogate(r):
		return utf8.AppendRune(text, r), 6
	case r >= rawByte+0x80 && r <= rawByte+0xff:
		return append(text, byte(r)), 6
	}
	if r = utf16.DecodeRune(r, codeUnit(s[6:])); r == utf8.RuneError {
		return text, 0
	}
	return utf8.AppendRune(text, r), 12
}

func codeUnit(s string) rune {
	if len(s) >= 6 && strings.HasPrefix(s, `\u`) {
		if unit, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}
