package objectio

import (
	"cmp"
	"encoding/xml"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

type xmlWriter struct{ output }

func (w *xmlWriter) document(root *Node, list string, items iter.Seq[*Node]) {
	w.put(xml.Header)
	name := cmp.Or(root.Name, "object")
	if items == nil {
		w.element(root, name, 0)
		w.put("\n")
		return
	}
	rootTag, _ := w.open(&Node{Type: root.Type}, name, Object)
	w.put(">")
	w.children(root, 1)
	w.newline(1)
	listTag, _ := w.open(&Node{Form: List}, list, List)
	w.put(">")
	for item := range items {
		w.newline(2)
		w.element(item, itemName, 2)
		if w.err != nil {
			return
		}
	}
	w.newline(1)
	w.put("</" + listTag + ">\n</" + rootTag + ">\n")
}

func (w *xmlWriter) element(n *Node, name string, depth int) {
	if depth > MaxDepth {
		w.err = n.Wrap(errTooDeep)
		return
	}
	w.commentsAbove(n, depth)
	defer w.commentsBehind(n, depth)
	guess := List
	if n.Form != List || len(n.Children) == 0 {
		guess = guessForm(n.Value, n.Children)
	}
	tag, text := w.open(n, name, guess)
	switch {
	case len(n.Children) > 0:
		w.put(">")
		w.children(n, depth+1)
		w.commentLines(n.commentsOrNone().end, depth+1)
		w.newline(depth)
	case text != "":
		w.put(">")
		w.escape(text)
	default:
		w.put("/>")
		return
	}
	w.put("</" + tag + ">")
}

func (w *xmlWriter) children(n *Node, depth int) {
	for _, c := range n.Children {
		w.newline(depth)
		if n.Form == List {
			w.element(c, itemName, depth)
		} else {
			w.element(c, c.Name, depth)
		}
	}
}

// open writes a start tag up to its last bracket, and returns the tag and the text to put inside.
func (w *xmlWriter) open(n *Node, name string, guess Form) (tag, text string) {
	quoted := !fitsXML(name) || !fitsXML(n.Type) || !fitsXML(n.Value)
	spell := func(s string) string {
		if quoted {
			return strconv.Quote(s)
		}
		return s
	}
	tag = name
	if !isXMLName(name) {
		tag = "entry"
	}
	w.put("<" + tag)
	if tag != name {
		w.attribute(nameAttr, spell(name))
	}
	if n.Type != "" {
		w.attribute(typeAttr, spell(n.Type))
	}
	form := n.Form
	if (form == Number || form == Bool) && literalForm(n.Value) != form {
		form = String
	}
	text = n.Value
	if form == String {
		text = spell(text)
	}
	if form != guess || quoted {
		w.attribute(formAttr, form.String())
	}
	if quoted {
		w.attribute(quotedAttr, "true")
	}
	return tag, text
}

func (w *xmlWriter) attribute(name, value string) {
	w.put(" " + name + `="`)
	w.escape(value)
	w.put(`"`)
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")

func (w *xmlWriter) escape(s string) { w.put(xmlEscapes.Replace(s)) }

// fitsXML reports whether XML 1.0 can hold every character of s.
func fitsXML(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= utf8.RuneError && r <= 0xffff
	})
}

func isXMLName(s string) bool {
	for i, c := range []byte(s) {
		if (c|0x20)-'a' >= 26 && c != '_' && (i == 0 || c-'0' >= 10 && c != '-' && c != '.') {
			return false
		}
	}
	return s != ""
}
