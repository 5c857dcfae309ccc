package objectio

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Attributes that describe an element. Any other attribute is a child.
const (
	formAttr = "_form" // where guessForm would be wrong
	nameAttr = "_name" // where the name is no XML name
	typeAttr = "_type"
	// quotedAttr marks an element whose text, _name and _type are Go string
	// literals, because they hold bytes that XML cannot.
	quotedAttr = "_quoted"
	itemName   = "item"
)

// guessForm returns the form of an element that does not state one.
func guessForm(text string, children []*Node) Form {
	if len(children) == 0 {
		text = strings.TrimSpace(text)
		if text == "" {
			return Object
		}
		return literalForm(text)
	}
	first := children[0].Name
	if (len(children) > 1 || first == itemName) && !slices.ContainsFunc(children, func(c *Node) bool { return c.Name != first }) {
		return List
	}
	return Object
}

type xmlParser struct {
	*Stream
	dec *xml.Decoder
	// pending holds the comments since the last tag.
	pending []string
}

func parseXML(data []byte, s *Stream) (*Node, error) {
	p := xmlParser{Stream: s, dec: xml.NewDecoder(bytes.NewReader(data))}
	// The text is UTF-8 by now, whatever the file declares.
	p.dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var root *Node
	for {
		token, err := p.token()
		switch {
		case errors.Is(err, io.EOF) && root != nil:
			root.addComments(&comments{after: p.takeComments()})
			return root, nil
		case errors.Is(err, io.EOF):
			return nil, p.fail(new(Node), errors.New("want an element, found the end of the file"))
		case err != nil:
			return nil, p.fail(new(Node), err)
		}
		start, isStart := token.(xml.StartElement)
		if text, _ := token.(xml.CharData); isStart && root != nil || len(bytes.TrimSpace(text)) > 0 {
			return nil, p.fail(new(Node), errors.New("there is more outside the root element"))
		}
		if isStart {
			root = &Node{Name: start.Name.Local}
			if err := p.element(root, start, 0); err != nil {
				return nil, err
			}
		}
	}
}

// token returns the next token, and notes it if it is a comment that is to be kept.
func (p *xmlParser) token() (xml.Token, error) {
	token, err := p.dec.Token()
	if comment, ok := token.(xml.Comment); ok && p.Stream == nil {
		p.pending = append(p.pending, "<!--"+string(comment)+"-->")
	}
	return token, err
}

func (p *xmlParser) takeComments() []string {
	taken := p.pending
	p.pending = nil
	return taken
}

func (p *xmlParser) fail(n *Node, err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	line, _ := p.dec.InputPos()
	return &Error{Line: line, Path: n.Path(), Err: err}
}

func (p *xmlParser) element(n *Node, start xml.StartElement, depth int) error {
	n.Line, _ = p.dec.InputPos()
	if depth > MaxDepth {
		return n.Wrap(errTooDeep)
	}
	n.addComments(&comments{before: p.takeComments()})
	form, quoted := "", false
	for _, a := range start.Attr {
		switch name := a.Name.Local; {
		case a.Name.Space != "" || name == "xmlns":
		case name == formAttr:
			form = a.Value
		case name == nameAttr:
			n.Name = a.Value
		case name == typeAttr:
			n.Type = a.Value
		case name == quotedAttr:
			quoted = true
		default:
			n.Add(name).Set(literalForm(a.Value), a.Value)
		}
	}
	streamed := p.takes(n) && len(n.Children) == 0 && (form == "" || form == List.String())
	if streamed {
		n.Form, form = List, List.String()
	}
	var text []byte
	lineEnded := false // since the last child
	for count := 0; ; {
		token, err := p.token()
		if err != nil {
			return p.fail(n, err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
			if count > 0 && !lineEnded && bytes.ContainsAny(token, "\r\n") && !streamed {
				n.Children[len(n.Children)-1].addComments(&comments{after: p.takeComments()})
				lineEnded = true
			}
		case xml.StartElement:
			child := n.Add(token.Name.Local)
			child.index = int32(count)
			if err := p.element(child, token, depth+1); err != nil {
				return err
			}
			if streamed {
				p.hand(child)
			}
			count++
			lineEnded = false
		case xml.EndElement:
			n.addComments(&comments{end: p.takeComments()})
			return n.Wrap(finishElement(n, string(text), form, quoted))
		}
	}
}

func finishElement(n *Node, text, form string, quoted bool) error {
	n.guessed = form == ""
	if n.guessed {
		n.Form = guessForm(text, n.Children)
	} else if i := slices.Index(formNames[:], form); i >= 0 {
		n.Form = Form(i)
	} else {
		return fmt.Errorf("%s is %q; want one of %s", formAttr, form, strings.Join(formNames[:], ", "))
	}
	if n.Form != String {
		text = strings.TrimSpace(text)
	}
	switch {
	case n.Form > List && len(n.Children) > 0, (n.Form <= List || n.Form == Null) && text != "",
		(n.Form == Number || n.Form == Bool) && literalForm(text) != n.Form:
		return fmt.Errorf("the content does not fit the form %s", n.Form)
	case n.Form == List:
		for _, c := range n.Children {
			c.Name = ""
		}
	}
	n.Value = text
	if quoted {
		for _, s := range []*string{&n.Name, &n.Type, &n.Value} {
			if strings.HasPrefix(*s, `"`) {
				plain, err := strconv.Unquote(*s)
				if err != nil {
					return fmt.Errorf("%.60s is not a Go string literal", *s)
				}
				*s = plain
			}
		}
	}
	return nil
}
