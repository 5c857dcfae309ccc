// Package cff2 reads the outlines of a variable OpenType font's default instance.
//
// It mends a fault of go-text/typesetting. In CFF2 a subroutine ends with its last
// byte and has no return operator, and that library takes this for the end of the
// glyph. It keeps its subroutines private, so this package finds them again, and
// runs the library's own interpreter with the returns put in.
package cff2

import (
	"encoding/binary"
	"errors"
	"fmt"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// The keys of a DICT that outlines depend on. One of two bytes has the first in its high byte.
const (
	keyCharStrings    = 17
	keyPrivate        = 18
	keySubrs          = 19
	keyVSIndex        = 22
	keyVariationStore = 24
	keyFontDicts      = 12<<8 | 36
	keyFontDictSelect = 12<<8 | 37
)

var errCutOff = errors.New("it reaches past the end of the table")

// Table is a CFF2 table. It never changes, so goroutines may share it.
type Table struct {
	data                     []byte
	charStrings, globalSubrs index
	fontDicts                index
	// fontDictSelect says which font DICT each glyph uses. It is nil if there is only one.
	fontDictSelect []byte
	// regions holds the number of deltas that follow a blended value, for each vsindex.
	regions []int32
}

// Parse reads a table's directories. It keeps data.
func Parse(data []byte) (*Table, error) {
	const headerSize = 5
	if len(data) < headerSize {
		return nil, fmt.Errorf("the header: %w", errCutOff)
	}
	t := &Table{data: data}
	topStart, topSize := int(data[2]), int(binary.BigEndian.Uint16(data[3:]))
	top, err := t.dictAt(topStart, topSize)
	if err != nil {
		return nil, fmt.Errorf("the top DICT: %w", err)
	}
	if t.globalSubrs, err = t.indexAt(topStart + topSize); err != nil {
		return nil, fmt.Errorf("the global subroutines: %w", err)
	}
	if t.charStrings, err = t.indexAt(top[keyCharStrings].last); err != nil {
		return nil, fmt.Errorf("the glyphs: %w", err)
	}
	if t.fontDicts, err = t.indexAt(top[keyFontDicts].last); err != nil {
		return nil, fmt.Errorf("the font DICTs: %w", err)
	}
	if t.fontDicts.count > 1 {
		if t.fontDictSelect, err = t.from(top[keyFontDictSelect].last, 1); err != nil {
			return nil, fmt.Errorf("FDSelect: %w", err)
		}
	}
	if store, ok := top[keyVariationStore]; ok {
		if err := t.countRegions(store.last); err != nil {
			return nil, fmt.Errorf("the variation store: %w", err)
		}
	}
	return t, nil
}

// from returns the table from an offset on, which must leave at least size bytes.
func (t *Table) from(offset, size int) ([]byte, error) {
	if offset <= 0 || size < 0 || offset > len(t.data)-size {
		return nil, errCutOff
	}
	return t.data[offset:], nil
}

func (t *Table) countRegions(offset int) error {
	const lengthSize = 2
	data, err := t.from(offset, lengthSize)
	if err != nil {
		return err
	}
	store, _, err := tables.ParseItemVarStore(data[lengthSize:])
	for _, item := range store.ItemVariationDatas {
		t.regions = append(t.regions, int32(len(item.RegionIndexes)))
	}
	return err
}

// private returns the local subroutines of a glyph, and its first vsindex.
func (t *Table) private(glyph int) (subrs index, vsindex int, err error) {
	encoded, err := t.fontDicts.item(t.fontDictOf(glyph))
	if err != nil {
		return index{}, 0, err
	}
	fontDict, err := parseDict(encoded)
	place := fontDict[keyPrivate]
	if err != nil || place.first == 0 {
		return index{}, 0, err
	}
	private, err := t.dictAt(place.last, place.first)
	if offset := private[keySubrs].last; err == nil && offset != 0 {
		subrs, err = t.indexAt(place.last + offset)
	}
	return subrs, private[keyVSIndex].last, err
}

// fontDictOf returns the number of a glyph's font DICT, or -1 if it has none.
func (t *Table) fontDictOf(glyph int) int {
	if t.fontDictSelect == nil {
		return 0
	}
	format, data := t.fontDictSelect[0], t.fontDictSelect[1:]
	var glyphSize, dictSize int
	switch {
	case format == 0 && glyph < len(data):
		return int(data[glyph])
	case format == 3 && len(data) >= 2:
		glyphSize, dictSize = 2, 1
	case format == 4 && len(data) >= 4:
		glyphSize, dictSize = 4, 2
	default:
		return -1
	}
	// A count, and then ranges in rising order: a first glyph and its DICT.
	count, ranges := number(data[:glyphSize]), data[glyphSize:]
	found := -1
	for ; count > 0 && len(ranges) >= glyphSize+dictSize && number(ranges[:glyphSize]) <= glyph; count-- {
		found = number(ranges[glyphSize:][:dictSize])
		ranges = ranges[glyphSize+dictSize:]
	}
	return found
}

// number reads a big-endian integer of up to four bytes. One that would not fit 31 bits is no real count or offset.
func number(bytes []byte) int {
	var n uint32
	for _, b := range bytes {
		n = n<<8 | uint32(b)
	}
	return int(min(n, 1<<31-1))
}

// index is a list of byte strings.
type index struct {
	count, offsetSize int
	offsets, items    []byte
}

func (t *Table) indexAt(offset int) (index, error) {
	const countSize = 4
	data, err := t.from(offset, countSize)
	if err != nil {
		return index{}, err
	}
	count := number(data[:countSize])
	if count == 0 {
		return index{}, nil
	}
	if len(data) == countSize {
		return index{}, errCutOff
	}
	size, data := int(data[countSize]), data[countSize+1:]
	if size < 1 || size > 4 {
		return index{}, fmt.Errorf("its offsets have %d bytes", size)
	}
	if count >= len(data)/size {
		return index{}, errCutOff
	}
	end := (count + 1) * size
	return index{count: count, offsetSize: size, offsets: data[:end], items: data[end:]}, nil
}

func (x index) item(i int) ([]byte, error) {
	if i < 0 || i >= x.count {
		return nil, fmt.Errorf("there is no item %d in a list of %d", i, x.count)
	}
	// Offsets count from 1.
	start := number(x.offsets[i*x.offsetSize:][:x.offsetSize]) - 1
	end := number(x.offsets[(i+1)*x.offsetSize:][:x.offsetSize]) - 1
	if start < 0 || end < start || end > len(x.items) {
		return nil, errCutOff
	}
	return x.items[start:end], nil
}

// dict holds the first and last operands of each key.
type dict map[int]struct{ first, last int }

func (t *Table) dictAt(offset, size int) (dict, error) {
	data, err := t.from(offset, size)
	if err != nil {
		return nil, err
	}
	return parseDict(data[:size])
}

func parseDict(data []byte) (dict, error) {
	d := dict{}
	return d, new(ps.Machine).Run(data, nil, nil, d)
}

func (dict) Context() ps.Context { return ps.TopDict }

func (d dict) Apply(machine *ps.Machine, op ps.Operator) error {
	if operands := machine.ArgStack.Vals[:machine.ArgStack.Top]; len(operands) > 0 {
		d[code(op)] = struct{ first, last int }{int(int32(operands[0])), int(int32(operands[len(operands)-1]))}
	}
	machine.ArgStack.Clear()
	return nil
}

func code(op ps.Operator) int {
	if op.IsEscaped {
		return 12<<8 | int(op.Operator)
	}
	return int(op.Operator)
}
