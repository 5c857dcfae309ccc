package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/sortie/sortie/internal/textfile"
)

// Nearly all of a map is its cells, over which packages xml and json would take
// several times as long as it takes to read them. So each is led past the cells.

// decode reads XML or JSON into raw. In XML the root element must be called root.
func decode[T any](name string, data []byte, root string, raw *T) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	return decodeText(name, text, root, raw)
}

func (p *parser) decodeMap(name string, data []byte) (*rawMap, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if rest, lists := liftLists(text); lists != nil {
		// After an error, the whole text is read to find its place.
		if raw := new(rawMap); textfile.JSON(name, rest, raw) == nil {
			p.lists = lists
			return raw, nil
		}
	}
	raw := new(rawMap)
	return raw, decodeText(name, text, "map", raw)
}

func decodeText[T any](name string, text []byte, root string, raw *T) (err error) {
	if start := bytes.TrimSpace(text); len(start) == 0 {
		return fmt.Errorf("%s: the file is empty", name)
	} else if start[0] != '<' {
		return textfile.JSON(name, text, raw)
	}
	tokens := newTokenReader(text)
	d := xml.NewTokenDecoder(tokens)
	for err == nil {
		var token xml.Token
		token, err = d.Token()
		if start, ok := token.(xml.StartElement); ok {
			if start.Name.Local != root {
				err = fmt.Errorf("want a <%s>, not a <%s>", root, start.Name.Local)
			} else if err = d.DecodeElement(raw, &start); err == nil {
				return nil
			}
		}
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	} else if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the file ends with no <%s>", root)
	}
	return textfile.At(name, text, int(tokens.decoder.InputOffset())+tokens.skipped-1, err)
}

// tokenReader gives the tokens of XML, but takes the text that starts a <data> or <chunk> as it is.
type tokenReader struct {
	decoder *xml.Decoder
	unread  *bytes.Buffer // An io.ByteReader, so the decoder does not read ahead.
	text    []byte
	cells   []byte // the next token, if not empty
	skipped int
}

func newTokenReader(text []byte) *tokenReader {
	t := &tokenReader{unread: bytes.NewBuffer(text), text: text}
	t.decoder = xml.NewDecoder(t.unread)
	t.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // It is UTF-8 by now.
	return t
}

func (t *tokenReader) Token() (xml.Token, error) {
	if cells := t.cells; len(cells) > 0 {
		t.cells = nil
		return xml.CharData(cells), nil
	}
	token, err := t.decoder.RawToken()
	if start, ok := token.(xml.StartElement); ok && (start.Name.Local == "data" || start.Name.Local == "chunk") {
		isEmpty := bytes.HasSuffix(t.text[:len(t.text)-t.unread.Len()], []byte("/>"))
		if cells, _, _ := bytes.Cut(t.unread.Bytes(), []byte("<")); !isEmpty && bytes.IndexByte(cells, '&') < 0 {
			t.cells, t.skipped = t.unread.Next(len(cells)), t.skipped+len(cells)
		}
	}
	return token, err
}

// liftLists takes out of JSON each list of tile numbers under a key "data". It
// leaves the i-th as [-i], which no file can mean.
func liftLists(text []byte) (rest []byte, lists [][]byte) {
	const key, space = `"data"`, " \t\r\n"
	if !bytes.HasPrefix(bytes.TrimLeft(text, space), []byte("{")) {
		return nil, nil
	}
	for unread := text; ; {
		var found bool
		if _, unread, found = bytes.Cut(unread, []byte(key)); !found {
			return append(rest, text...), lists
		}
		value, ok := bytes.CutPrefix(bytes.TrimLeft(unread, space+":"), []byte("["))
		n := 0
		for ok && n < len(value) && isInList[value[n]] {
			n++
		}
		if n > 0 && n < len(value) && value[n] == ']' && len(bytes.TrimSpace(value[:n])) > 0 {
			rest = strconv.AppendInt(append(append(rest, text[:len(text)-len(value)]...), '-'), int64(len(lists)), 10)
			lists, text, unread = append(lists, value[:n]), value[n:], value[n:]
		}
	}
}

var isInList = func() (table [256]bool) {
	for _, c := range "0123456789, \t\r\n" {
		table[c] = true
	}
	return table
}()

// list returns the numbers that the inside of a JSON array holds or stands for.
func (p *parser) list(inside []byte) []byte {
	if digits, ok := bytes.CutPrefix(inside, []byte("-")); ok {
		if i, err := strconv.ParseUint(string(digits), 10, 32); err == nil && i < uint64(len(p.lists)) {
			return p.lists[i]
		}
	}
	return inside
}
