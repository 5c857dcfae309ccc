package cff2

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// n encodes small operands, from -107 to 107.
func n(values ...int) (encoded []byte) {
	for _, v := range values {
		encoded = append(encoded, byte(v+139))
	}
	return encoded
}

func op(code byte) []byte { return []byte{code} }

// offset encodes a DICT's operand in five bytes, whatever its value.
func offset(value int) []byte { return binary.BigEndian.AppendUint32([]byte{29}, uint32(value)) }

func encodeIndex(items ...[]byte) []byte {
	encoded := append(binary.BigEndian.AppendUint32(nil, uint32(len(items))), 2, 0, 1)
	end := 1
	for _, item := range items {
		end += len(item)
		encoded = binary.BigEndian.AppendUint16(encoded, uint16(end))
	}
	return append(encoded, slices.Concat(items...)...)
}

// build returns a table with two regions, in which glyph 0 has no local subroutines and the others have one.
func build(globalSubr, localSubr []byte, glyphs ...[]byte) []byte {
	const topSize = 26
	data := append(make([]byte, 5+topSize), encodeIndex(globalSubr)...)
	add := func(part ...byte) (at int) {
		data = append(data, part...)
		return len(data) - len(part)
	}
	// A length and a header; a list of no regions; and one item that refers to two.
	store := add(0, 26, 0, 1, 0, 0, 0, 12, 0, 1, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0)
	selector := add(3, 0, 2, 0, 0, 0, 0, 1, 1, 0, byte(len(glyphs)))
	private := add(slices.Concat(offset(6), op(keySubrs), encodeIndex(localSubr))...)
	fontDicts := add(encodeIndex(nil, slices.Concat(offset(6), offset(private), op(keyPrivate)))...)
	charStrings := add(encodeIndex(glyphs...)...)
	copy(data, slices.Concat([]byte{2, 0, 5, 0, topSize},
		offset(charStrings), op(keyCharStrings), offset(store), op(keyVariationStore),
		offset(fontDicts), []byte{12, 36}, offset(selector), []byte{12, 37}))
	return data
}

const rmoveto, rlineto, hstemhm = 21, 5, 18

var (
	callLocal  = append(n(-107), opCallSubr)
	callGlobal = append(n(-107), opCallGlobalSubr)
	// square draws a side in each way: in a global subroutine within a local one, after it, blended, and after both.
	square = build(
		slices.Concat(n(30, 0), op(rlineto), op(opHintMask), []byte{0x80}),
		slices.Concat(callGlobal, n(0, 30), op(rlineto), n(-30, 0, 1, 2, 3, 4, 2), op(opBlend)),
		nil,
		slices.Concat(n(0, 10), op(hstemhm), n(5, 5), op(rmoveto), callLocal, op(rlineto), n(0, -30), op(rlineto)),
	)
)

func TestAGlyphGoesOnAfterItsSubroutines(t *testing.T) {
	table, err := Parse(square)
	if err != nil {
		t.Fatal(err)
	}
	outline, err := table.Outline(1)
	var corners []string
	for _, segment := range outline {
		corners = append(corners, fmt.Sprint(segment.Args[0]))
	}
	if got, want := strings.Join(corners, ""), "{5 5}{35 5}{35 35}{5 35}{5 5}"; err != nil || got != want {
		t.Errorf("the corners are %s (%v), want %s", got, err, want)
	}
}

func TestDamagedGlyphsAreErrors(t *testing.T) {
	for want, data := range map[string][]byte{
		"call stack":     build(callGlobal, nil, callGlobal),
		"run more than":  build(slices.Repeat(op(hstemhm), 1000), nil, slices.Repeat(callGlobal, 1000)),
		"no item 0":      build(nil, nil, callLocal),
		"lacks operands": build(nil, nil, append(n(1, 2, 1), opBlend)),
		"no vsindex 1":   build(nil, nil, slices.Concat(n(1), op(opVSIndex), n(0), op(opBlend))),
	} {
		table, err := Parse(data)
		if err == nil {
			_, err = table.Outline(0)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for end := range len(square) + 1 {
		f.Add(square[:end])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := Parse(data)
		if err != nil {
			return
		}
		for glyph := range 3 {
			if outline, err := table.Outline(glyph); err != nil && outline != nil {
				t.Errorf("glyph %d has both an outline and the error %v", glyph, err)
			}
		}
	})
}
