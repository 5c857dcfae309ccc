package bmfont

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/textfile"
)

// record is a line of the text form or an element of the XML one. Its tag and keys are in lower case.
type record struct {
	tag    string
	values map[string]string
	// err tells of the first value that was not a number.
	err error
}

// number returns the value of a key, or 0 if it is absent. Some exporters write fractions, which are rounded.
func (r *record) number(key string) int {
	text, ok := r.values[key]
	if !ok {
		return 0
	}
	value, err := strconv.ParseFloat(text, 64)
	if err == nil && math.Abs(value) <= math.MaxInt32 {
		return int(math.Round(value))
	}
	if r.err == nil {
		r.err = fmt.Errorf("%s %s=%q: want a number", r.tag, key, text)
	}
	return 0
}

func (f *Font) apply(r *record) error {
	var err error
	switch r.tag {
	case "info":
		f.Name = r.values["face"]
		f.Size = r.number("size")
	case "common":
		f.LineHeight = r.number("lineheight")
		f.Base = r.number("base")
	case "page":
		err = f.addPage(r.number("id"), r.values["file"])
	case "char":
		err = f.addChar(Char{
			Rune:    rune(r.number("id")),
			Page:    r.number("page"),
			Area:    areaAt(r.number("x"), r.number("y"), r.number("width"), r.number("height")),
			Offset:  image.Pt(r.number("xoffset"), r.number("yoffset")),
			Advance: r.number("xadvance"),
			Channel: r.number("chnl"),
		})
	case "kerning":
		f.Kernings = append(f.Kernings, Kerning{rune(r.number("first")), rune(r.number("second")), r.number("amount")})
	}
	return errors.Join(r.err, err)
}

func (f *Font) readText(file string, data []byte) error {
	text, err := textfile.Decode(file, data)
	if err != nil {
		return err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return f.readXML(file, text)
	}
	r := record{values: map[string]string{}}
	offset := 0
	for line := range strings.Lines(strings.ReplaceAll(string(text), "\r", "\n")) {
		r.readLine(line)
		if err := f.apply(&r); err != nil {
			return textfile.At(file, text, offset, err)
		}
		offset += len(line)
	}
	return nil
}

// readLine reads a tag, and then pairs such as key=1 and key="two words".
func (r *record) readLine(line string) {
	clear(r.values)
	tag, rest, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "), " ")
	r.tag = strings.ToLower(tag)
	for {
		key, after, ok := strings.Cut(rest, "=")
		if !ok {
			return
		}
		// Exporters do not escape the quote in letter=""", so only a quote before a space ends a value.
		end := " "
		after, quoted := strings.CutPrefix(after, `"`)
		if quoted {
			end = `" `
		}
		var value string
		value, rest, ok = strings.Cut(after, end)
		if quoted && !ok {
			value = strings.TrimSuffix(value, `"`)
		}
		r.values[strings.ToLower(strings.TrimSpace(key))] = value
	}
}

func (f *Font) readXML(file string, text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	r := record{values: map[string]string{}}
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if element, ok := token.(xml.StartElement); ok {
			clear(r.values)
			r.tag = strings.ToLower(element.Name.Local)
			for _, attribute := range element.Attr {
				r.values[strings.ToLower(attribute.Name.Local)] = attribute.Value
			}
			err = f.apply(&r)
		}
		if err != nil {
			return textfile.At(file, text, offset, err)
		}
	}
}
