package textfile

import (
	"bytes"
	"iter"
)

// token is a string, a bare word, a comment or one punctuation mark.
type token struct {
	text   []byte
	offset int
}

func (t token) end() int { return t.offset + len(t.text) }

func (t token) isComment() bool { return len(t.text) > 1 && t.text[0] == '/' }

// nesting returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func (t token) nesting() int {
	switch t.text[0] {
	case '{', '[':
		return 1
	case '}', ']':
		return -1
	}
	return 0
}

// tokens divides JSON at its spaces and punctuation, and checks nothing. It serves what
// must be known without a tree of the whole file: how deep it is, and where its parts lie.
func tokens(text []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		for offset := 0; offset < len(text); {
			length := 1
			switch c := text[offset]; {
			case c <= ' ':
				offset++
				continue
			case c == '"':
				length = stringLength(text[offset:])
			case c == '/':
				length = commentLength(text[offset:])
			case inWord(c):
				for offset+length < len(text) && inWord(text[offset+length]) {
					length++
				}
			}
			if !yield(token{text[offset : offset+length], offset}) {
				return
			}
			offset += length
		}
	}
}

func inWord(c byte) bool {
	return c-'0' < 10 || (c|0x20)-'a' < 26 || c == '.' || c == '-' || c == '+'
}

func stringLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

// commentLength includes the character that ends a line comment. It is 1 for a slash that starts no comment.
func commentLength(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("//")):
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			return end + 1
		}
	case bytes.HasPrefix(text, []byte("/*")):
		if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
			return end + len("/**/")
		}
	default:
		return 1
	}
	return len(text)
}

// Comments returns the comments in the space between two values, with their marks and no line ending.
// Those on the first of several lines are trailing: they speak of the value before them.
func Comments(space []byte) (trailing, leading []string) {
	firstBreak := bytes.IndexAny(space, "\r\n")
	for t := range tokens(space) {
		comment := string(bytes.TrimRight(t.text, " \t\r\n"))
		if t.offset < firstBreak {
			trailing = append(trailing, comment)
		} else {
			leading = append(leading, comment)
		}
	}
	return trailing, leading
}
