package objectio

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	lineWidth = 100 // an object or list that is no longer than this stays on one line
	noLimit   = math.MaxInt
)

type jsonWriter struct{ output }

func (w *jsonWriter) document(root *Node, list string, items iter.Seq[*Node]) {
	if items == nil {
		w.commentsAbove(root, 0)
		w.expanded(root, 0)
		w.commentsBehind(root, 0)
		w.put("\n")
		return
	}
	w.put("{")
	w.members(root, 1, true)
	w.newline(1)
	w.key(list)
	w.put("[")
	comma := ""
	for item := range items {
		w.put(comma)
		comma = ","
		w.newline(2)
		w.expanded(item, 2)
		if w.err != nil {
			return
		}
	}
	if comma != "" {
		w.newline(1)
	}
	w.put("]\n}\n")
}

func (w *jsonWriter) value(n *Node, depth int) {
	start := len(w.buf)
	// Near the limit, take the way that counts levels.
	if depth+lineWidth > MaxDepth || !w.inline(n, start+lineWidth) && len(n.Children) > 0 {
		w.buf = w.buf[:start]
		w.expanded(n, depth)
	}
}

// expanded writes each child of n on a line of its own.
func (w *jsonWriter) expanded(n *Node, depth int) {
	switch {
	case len(n.Children) == 0 || n.Form > List:
		w.inline(n, noLimit)
	case depth >= MaxDepth:
		w.err = n.Wrap(errTooDeep)
	case n.Form == Object:
		w.put("{")
		w.members(n, depth+1, false)
		w.commentLines(n.commentsOrNone().end, depth+1)
		w.newline(depth)
		w.put("}")
	default:
		w.wrapped(n)
		w.put("[")
		w.items(n, depth+1)
		w.commentLines(n.commentsOrNone().end, depth+1)
		w.newline(depth)
		w.put("]")
		if n.Type != "" {
			w.put("}")
		}
	}
}

// items writes the inside of a list. Numbers fill their lines, so that a grid of them does not run to pages.
func (w *jsonWriter) items(n *Node, depth int) {
	fill := !slices.ContainsFunc(n.Children, func(c *Node) bool { return c.Form != Number || c.comments != nil })
	lineStart := 0
	for i, c := range n.Children {
		if fill && i > 0 && len(w.buf)-lineStart+len(c.Value) < lineWidth {
			w.put(" ")
		} else {
			w.newline(depth)
			lineStart = len(w.buf)
		}
		w.commentsAbove(c, depth)
		w.value(c, depth)
		w.commaIf(i+1 < len(n.Children))
		w.commentsBehind(c, depth)
	}
}

// members writes the inside of an object. With more, another member is to follow.
func (w *jsonWriter) members(n *Node, depth int, more bool) {
	if n.Type != "" {
		w.newline(depth)
		w.typeName(n)
		w.commaIf(more || len(n.Children) > 0)
	}
	for i, c := range n.Children {
		w.newline(depth)
		w.commentsAbove(c, depth)
		w.key(c.Name)
		w.value(c, depth)
		w.commaIf(more || i+1 < len(n.Children))
		w.commentsBehind(c, depth)
	}
}

func (w *jsonWriter) commaIf(needed bool) {
	if needed {
		w.buf = append(w.buf, ',')
	}
}

// inline writes n on one line. If there is a limit, it gives up at a comment, or once the buffer is longer.
func (w *jsonWriter) inline(n *Node, limit int) bool {
	if limit != noLimit && len(n.Children) > 0 && len(n.commentsOrNone().end) > 0 {
		return false
	}
	wrap := n.Type != "" && n.Form != Object
	if wrap {
		w.wrapped(n)
	}
	switch n.Form {
	case Object, List:
		w.buf = append(w.buf, "{["[n.Form])
		typed := n.Type != "" && !wrap
		if typed {
			w.typeName(n)
		}
		for i, c := range n.Children {
			if i > 0 || typed {
				w.buf = append(w.buf, ',', ' ')
			}
			if n.Form == Object {
				w.key(c.Name)
			}
			if c.comments != nil && limit != noLimit || len(w.buf)+len(c.Value) > limit || !w.inline(c, limit) {
				return false
			}
		}
		w.buf = append(w.buf, "}]"[n.Form])
	case Null:
		w.put("null")
	case String:
		w.quote(n.Value)
	default:
		if literalForm(n.Value) == n.Form {
			w.put(n.Value)
		} else {
			w.quote(n.Value)
		}
	}
	if wrap {
		w.put("}")
	}
	return len(w.buf) <= limit
}

func (w *jsonWriter) typeName(n *Node) {
	w.put(`"` + typeKey + `": `)
	w.quote(n.Type)
}

// wrapped opens the object that carries the type of a node that is not one.
func (w *jsonWriter) wrapped(n *Node) {
	if n.Type != "" {
		w.put("{")
		w.typeName(n)
		w.put(`, "` + valueKey + `": `)
	}
}

func (w *jsonWriter) key(name string) {
	if looksReserved(name) {
		name = "$" + name
	}
	w.buf = append(appendQuoted(w.buf, name), ':', ' ')
}

// plain holds the bytes that stand for themselves in a string, and are whole characters.
var plain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

func plainLength(s string) int {
	i := 0
	for i < len(s) && plain[s[i]] {
		i++
	}
	return i
}

func (w *jsonWriter) quote(s string) { w.buf = appendQuoted(w.buf, s) }

func appendQuoted(buf []byte, s string) []byte {
	i := plainLength(s)
	buf = append(append(buf, '"'), s[:i]...)
	for ; i < len(s); i++ {
		c := s[i]
		if plain[c] {
			buf = append(buf, c)
			continue
		}
		short := strings.IndexByte("\"\\\n\r\t", c)
		switch _, size := utf8.DecodeRuneInString(s[i:]); {
		case size > 1:
			buf = append(buf, s[i:i+size]...)
			i += size - 1
		case short >= 0:
			buf = append(buf, '\\', `"\nrt`[short])
		case c < ' ':
			buf = fmt.Appendf(buf, `\u%04x`, c)
		default:
			buf = fmt.Appendf(buf, `\u%04x`, rawByte+int(c))
		}
	}
	return append(buf, '"')
}
