package objectio

import (
	"fmt"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/sortie/sortie/internal/textfile"
)

// Limits on what is read and written.
const (
	MaxDepth = 1000    // levels of nesting
	MaxSize  = 1 << 30 // bytes in a file
)

// Format is a way to write a tree of nodes as text.
type Format uint8

// The formats. Either holds any tree exactly.
const (
	JSON Format = iota
	XML
)

// FormatOf returns XML for a file name that ends in ".xml", and otherwise JSON.
func FormatOf(file string) Format {
	if strings.EqualFold(path.Ext(file), ".xml") {
		return XML
	}
	return JSON
}

// Parse reads a tree from UTF-8 text, or from UTF-16 with a byte order mark.
// JSON may have comments, trailing commas, and NaN or Infinity with no quotes.
// The tree keeps the comments, for [Format.Write]. The error is an [*Error].
func (f Format) Parse(data []byte) (*Node, error) { return f.ParseStream(data, nil) }

// ParseStream is Parse for a file with one long list, which goes to s and is empty in the result.
// It keeps no comments.
func (f Format) ParseStream(data []byte, s *Stream) (*Node, error) {
	if len(data) > MaxSize {
		return nil, &Error{Err: fmt.Errorf("the file has %d bytes; the limit is %d", len(data), MaxSize)}
	}
	data, err := textfile.Decode("", data) // a copy
	switch {
	case err != nil:
		return nil, placed(err)
	case f == XML:
		return parseXML(data, s)
	case s != nil:
		return streamJSON(data, s)
	}
	return parseJSON(data)
}

// Write writes the tree, indented. The same tree always gives the same bytes.
func (f Format) Write(w io.Writer, root *Node) error { return f.WriteStream(w, root, "", nil) }

// WriteStream is Write for an object with one more child, a list that takes
// its items from a sequence. The sequence may use one node for every item.
func (f Format) WriteStream(w io.Writer, root *Node, list string, items iter.Seq[*Node]) error {
	if f == XML {
		out := xmlWriter{newOutput(w, '<')}
		out.document(root, list, items)
		return out.flush()
	}
	out := jsonWriter{newOutput(w, '/')}
	out.document(root, list, items)
	return out.flush()
}

// output is a write buffer that remembers its first error.
type output struct {
	to          io.Writer
	buf         []byte
	written     int
	err         error
	commentMark byte // how the comments of the format begin
}

func (o *output) put(s string) { o.buf = append(o.buf, s...) }

// flushSize keeps the buffer in the processor's nearest cache.
const flushSize = 8 << 10

func newOutput(to io.Writer, commentMark byte) output {
	return output{to: to, commentMark: commentMark, buf: make([]byte, 0, flushSize+flushSize/4)}
}

func (o *output) newline(depth int) {
	if len(o.buf) > flushSize {
		o.err = o.flush()
	}
	o.buf = append(o.buf, '\n')
	for range depth {
		o.buf = append(o.buf, ' ', ' ')
	}
}

func (o *output) flush() error {
	o.written += len(o.buf)
	if o.err == nil && o.written > MaxSize {
		o.err = fmt.Errorf("the file would be larger than the limit of %d bytes", MaxSize)
	}
	if o.err == nil {
		_, o.err = o.to.Write(o.buf)
	}
	o.buf = o.buf[:0]
	return o.err
}

// numberLength returns the length of the JSON number at the start of s, or 0.
func numberLength(s string) int {
	digits := func(i int) int {
		for i < len(s) && s[i]-'0' < 10 {
			i++
		}
		return i
	}
	start := 0
	if s != "" && s[0] == '-' {
		start++
	}
	i := digits(start)
	if i == start || s[start] == '0' && i > start+1 {
		return 0
	}
	if i < len(s) && s[i] == '.' {
		start = i + 1
		i = digits(start)
		if i == start {
			return 0
		}
	}
	if i < len(s) && s[i]|0x20 == 'e' {
		start = i + 1
		if start < len(s) && (s[start] == '+' || s[start] == '-') {
			start++
		}
		i = digits(start)
		if i == start {
			return 0
		}
	}
	return i
}

// literalForm returns the form that text has when it is written without quotes.
func literalForm(text string) Form {
	switch {
	case text != "" && numberLength(text) == len(text):
		return Number
	case text == "true" || text == "false":
		return Bool
	}
	return String
}
