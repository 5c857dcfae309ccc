package assets

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// Font is a TrueType or OpenType typeface, which can be drawn at any size.
// It never changes once parsed, so any number of goroutines may share it.
type Font struct {
	tables *font.Font
	size   int
}

// ParseFont reads a TTF or OTF file, or the font at index in a TTC or OTC
// collection. A file of one font has only index 0.
func ParseFont(data []byte, index int) (f *Font, err error) {
	if err := checkFontTables(data, index); err != nil {
		return nil, err
	}
	// The parser trusts some of the counts and offsets inside a table.
	defer func() {
		if cause := recover(); cause != nil {
			f, err = nil, fmt.Errorf("damaged font: %v", cause)
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	loader := loaders[index]
	if !slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool {
		return loader.HasTable(opentype.MustNewTag(tag))
	}) {
		return nil, errors.New("the font holds only bitmaps: use one with outlines")
	}
	tables, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("damaged font: %w", err)
	}
	return &Font{tables: tables, size: len(data)}, nil
}

// Family returns the font's own name for itself, such as "Go".
func (f *Font) Family() string { return f.tables.Describe().Family }

// Tables returns the parsed font, for shaping and drawing. Do not change it.
func (f *Font) Tables() *font.Font { return f.tables }

// checkFontTables makes sure that every table of a font lies inside the file.
// The parser would allocate whatever a table claims, and takes a table that
// was cut off for one that is absent.
func checkFontTables(data []byte, index int) error {
	const header, record = 12, 16
	if len(data) < header {
		return fmt.Errorf("not a font: only %d bytes", len(data))
	}
	size := uint64(len(data))
	word := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	count, start := uint64(1), uint64(0)
	switch string(data[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		if count = word(8); header+4*count > size {
			return fmt.Errorf("the file ends inside its list of %d fonts", count)
		}
		if uint64(index) < count {
			start = word(header + 4*uint64(index))
		}
	case "wOFF", "wOF2":
		return errors.New("a WOFF web font: convert it to TTF or OTF")
	default:
		return fmt.Errorf("not a TTF, OTF or TTC font: it starts with %q", data[:4])
	}
	if uint64(index) >= count {
		return fmt.Errorf("no font at index %d: the file holds %d, counted from 0", index, count)
	}
	if start+header > size {
		return fmt.Errorf("font %d starts at byte %d, past the end of the file", index, start)
	}
	end := start + header + record*uint64(binary.BigEndian.Uint16(data[start+4:]))
	if end > size {
		return errors.New("the file ends inside its list of tables")
	}
	for at := start + header; at < end; at += record {
		if last := word(at+8) + word(at+12); last > size {
			return fmt.Errorf("table %q ends at byte %d, but the file has only %d", data[at:at+4], last, size)
		}
	}
	return nil
}
