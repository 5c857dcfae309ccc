package pixel

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf16"
)

// Font is a typeface of small bitmaps. Each glyph is [FontSize] rows of '#'
// and '.', the last of which hangs below the baseline. One with an accent
// has two more rows at the top, which reach into the gap between lines.
type Font struct {
	Name   string
	Glyphs map[rune][]string
}

// FontSize is the text size at which one pixel of a [Font] covers one of the screen.
const FontSize = 8

const (
	fontUnit   = 128 // font units in a pixel
	fontAscent = (FontSize - 1) * fontUnit
	fontGap    = 2 * fontUnit
)

// words encodes values as big-endian 16-bit integers, of which TrueType is mostly made.
func words(values ...int) []byte {
	var out []byte
	for _, v := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(v))
	}
	return out
}

// outline returns a glyph's entry in the glyf table: one rectangle for each run of pixels.
func outline(rows []string) (entry []byte, left, contours int) {
	var ends, xs, ys []int
	for row, line := range rows {
		top := (len(rows) - 1 - row) * fontUnit
		for x := 0; x < len(line); x++ {
			start := x
			for x < len(line) && line[x] == '#' {
				x++
			}
			if x > start {
				xs = append(xs, start*fontUnit, start*fontUnit, x*fontUnit, x*fontUnit)
				ys = append(ys, top-fontUnit, top, top, top-fontUnit)
				ends = append(ends, len(xs)-1)
			}
		}
	}
	if len(ends) == 0 {
		return nil, 0, 0
	}
	left = slices.Min(xs)
	header := words(len(ends), left, slices.Min(ys), slices.Max(xs), slices.Max(ys))
	for i := len(xs) - 1; i > 0; i-- {
		xs[i] -= xs[i-1]
		ys[i] -= ys[i-1]
	}
	onCurve := bytes.Repeat([]byte{1}, len(xs))
	return slices.Concat(header, words(ends...), words(0), onCurve, words(xs...), words(ys...)), left, len(ends)
}

// TrueType returns f as a font file whose outlines lie on the pixel grid.
func (f Font) TrueType() []byte {
	runes := slices.Sorted(maps.Keys(f.Glyphs))
	count := len(runes) + 1 // glyph 0 stands for missing characters, and is blank
	var glyf, groups []byte
	loca, hmtx := words(0, 0), words(4*fontUnit, 0)
	var widest, most int
	for i, r := range runes {
		entry, left, contours := outline(f.Glyphs[r])
		advance := (len(f.Glyphs[r][0]) + 1) * fontUnit
		glyf = append(glyf, entry...)
		loca = append(loca, words(len(glyf)/2)...)
		hmtx = append(hmtx, words(advance, left)...)
		groups = append(groups, words(int(r>>16), int(r), int(r>>16), int(r), 0, i+1)...)
		widest = max(widest, advance)
		most = max(most, contours)
	}
	var name []byte
	for _, unit := range utf16.Encode([]rune(f.Name)) {
		name = append(name, words(int(unit))...)
	}
	const english = 0x409
	return assemble(map[string][]byte{
		"cmap": append(words(0, 1, 3, 10, 0, 12, 12, 0, 0, 16+len(groups), 0, 0, 0, len(runes)), groups...),
		"glyf": glyf,
		"head": words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, FontSize*fontUnit, 0, 0, 0, 0, 0, 0, 0, 0,
			0, -fontUnit, widest, fontAscent+fontGap, 0, FontSize, 2, 0, 0),
		"hhea": words(1, 0, fontAscent, -fontUnit, fontGap, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"hmtx": hmtx,
		"loca": loca,
		"maxp": words(1, 0, count, 4*most, most, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
		"name": append(words(0, 2, 30, 3, 1, english, 1, len(name), 0, 3, 1, english, 4, len(name), 0), name...),
		"post": words(3, 0, 0, 0, -fontUnit, fontUnit, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	})
}

// assemble puts a directory in front of the tables, and fills in the checksums.
func assemble(tables map[string][]byte) []byte {
	checksum := func(data []byte) (sum uint32) {
		for word := range slices.Chunk(data, 4) {
			sum += binary.BigEndian.Uint32(word)
		}
		return sum
	}
	n := len(tables)
	log := bits.Len(uint(n)) - 1
	file := words(1, 0, n, 16<<log, log, 16*n-16<<log)
	var body []byte
	var head int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table, offset := tables[tag], 12+16*n+len(body)
		if tag == "head" {
			head = offset
		}
		padded := append(slices.Clone(table), make([]byte, -len(table)&3)...)
		file = append(file, tag...)
		for _, field := range []uint32{checksum(padded), uint32(offset), uint32(len(table))} {
			file = binary.BigEndian.AppendUint32(file, field)
		}
		body = append(body, padded...)
	}
	file = append(file, body...)
	binary.BigEndian.PutUint32(file[head+8:], 0xb1b0afba-checksum(file))
	return file
}
