package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/internal/textfile"
)

// decode reads XML or JSON into raw. In XML the root element must be called root.
func decode[T any](name string, data []byte, root string, raw *T) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	start := bytes.TrimSpace(text)
	if len(start) == 0 {
		return fmt.Errorf("%s: the file is empty", name)
	}
	if start[0] != '<' {
		return textfile.JSON(name, text, raw)
	}

	d := xml.NewDecoder(bytes.NewReader(text))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // It is UTF-8 by now.
	err = decodeRoot(d, root, raw)
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	return textfile.At(name, text, int(d.InputOffset())-1, err)
}

// decodeRoot reads the first element into raw.
func decodeRoot[T any](d *xml.Decoder, root string, raw *T) error {
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("the file ends with no <%s>", root)
		}
		if err != nil {
			return err
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if start.Name.Local != root {
			return fmt.Errorf("want a <%s>, not a <%s>", root, start.Name.Local)
		}
		return d.DecodeElement(raw, &start)
	}
}
