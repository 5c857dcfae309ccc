package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// maxDepth is how deeply JSON may nest. The parser recurses, and a browser's call stack is small.
const maxDepth = 2048

var errUnfinished = errors.New("unexpected end of JSON input")

// Parse reads JSON, as [Decode] returns it, into a tree that keeps its comments and offsets.
//
// The dialect is JSON with comments, trailing commas, tabs inside strings, and NaN, Infinity
// and -Infinity without quotes. Every literal of the tree is standard: those three words are
// strings. The tree shares memory with text.
func Parse(file string, text []byte) (hujson.Value, error) {
	d, err := newDocument(file, text)
	if err != nil {
		return hujson.Value{}, err
	}
	return d.parse(d.masked, 0)
}

// document is JSON that is shallow enough for hujson, whose parser recurses without a limit.
type document struct {
	file string
	text []byte
	// masked is text with a stand-in of equal length for each token of the dialect that hujson refuses.
	masked []byte
	// literals holds the standard form of each masked literal, by its offset.
	literals map[int]hujson.Literal
	// needsRewrite is true if package json would refuse or misread a literal that is valid.
	needsRewrite bool
}

func newDocument(file string, text []byte) (*document, error) {
	d := &document{file: file, text: text, masked: text}
	depth := 0
	for t := range tokens(text) {
		switch t.text[0] {
		case '{', '[':
			depth++
			if depth > maxDepth {
				return nil, At(file, text, t.offset, fmt.Errorf("nested more than %d deep", maxDepth))
			}
		case '}', ']':
			depth--
		case ',', ':':
		case '/':
			d.maskComment(t)
		case '"':
			d.maskTabs(t)
		default:
			d.maskWord(t)
		}
	}
	return d, nil
}

// mask returns the place of t in d.masked, to be overwritten.
func (d *document) mask(t token) []byte {
	if d.literals == nil {
		d.literals = map[int]hujson.Literal{}
		d.masked = bytes.Clone(d.text)
	}
	return d.masked[t.offset:t.end()]
}

// maskComment allows for hujson ending a line comment only at a line feed, and refusing U+2028 and U+2029 in it.
func (d *document) maskComment(t token) {
	if !bytes.HasPrefix(t.text, []byte("//")) {
		return
	}
	if bytes.ContainsAny(t.text, "\u2028\u2029") {
		copy(d.mask(t), strings.NewReplacer("\u2028", "   ", "\u2029", "   ").Replace(string(t.text)))
	}
	switch last := len(t.text) - 1; {
	case t.text[last] == '\n':
	case t.text[last] != '\r':
		d.masked = append(slices.Clip(d.masked), '\n') // The comment ends the file.
	case !bytes.HasPrefix(d.text[t.end():], []byte("\n")):
		d.mask(t)[last] = '\n'
	}
}

func (d *document) maskTabs(t token) {
	if bytes.IndexByte(t.text, '\t') >= 0 {
		copy(d.mask(t), bytes.ReplaceAll(t.text, []byte("\t"), []byte(" ")))
		d.literals[t.offset] = bytes.ReplaceAll(t.text, []byte("\t"), []byte(`\t`))
	}
}

func (d *document) maskWord(t token) {
	switch string(t.text) {
	case "NaN", "Infinity", "-Infinity": // as Python and JSON5 write them
		copy(d.mask(t), bytes.Repeat([]byte("1"), len(t.text)))
		d.literals[t.offset] = hujson.String(string(t.text))
	case "null":
		d.needsRewrite = true
	default:
		d.needsRewrite = d.needsRewrite || asWholeNumber(t.text) != nil
	}
}

// parse reads one value from a part of the masked text that starts at base. Offsets in the tree count from base.
func (d *document) parse(part []byte, base int) (hujson.Value, error) {
	root, err := hujson.Parse(part)
	if err != nil {
		return hujson.Value{}, d.syntaxError(err, part, base)
	}
	if len(d.literals) > 0 {
		for v := range root.All() {
			if literal, masked := d.literals[base+v.StartOffset]; masked {
				v.Value = literal
			}
		}
	}
	return root, nil
}

// syntaxError takes the place and the cause out of hujson's error, which has them only as text.
func (d *document) syntaxError(err error, part []byte, base int) error {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return At(d.file, d.text, 0, errors.New("the file is empty"))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		if end := base + len(part); end < len(d.text) {
			return At(d.file, d.text, end, fmt.Errorf("invalid character %q at start of value", d.text[end]))
		}
		return At(d.file, d.text, len(d.text)-1, errUnfinished)
	}
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil {
		return fmt.Errorf("%s: %w", d.file, err)
	}
	rest := part
	for range line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	rest = rest[column-1:]
	offset := base + len(part) - len(rest)
	cause := errors.Unwrap(err)
	if before, ok := strings.CutSuffix(cause.Error(), "top-level value"); ok && base > 0 {
		cause = errors.New(before + "array value (expecting ',' or ']')")
	}
	word, isLiteral := strings.CutPrefix(cause.Error(), "invalid literal: ")
	if !isLiteral {
		return At(d.file, d.text, offset, cause)
	}
	// Package json can say which character of a string is wrong.
	if inner, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(word), new(string))); ok && word[0] == '"' {
		return At(d.file, d.text, offset+int(inner.Offset)-1, fmt.Errorf(`%w; a string ends on its line, and a backslash is written \\`, inner))
	}
	return At(d.file, d.text, offset, fmt.Errorf("invalid characters %.40q: want a number, true, false, null or text in double quotes", word))
}
