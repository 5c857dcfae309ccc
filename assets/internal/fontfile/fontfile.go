// Package fontfile checks the layout of a TTF, OTF or TTC file before the font library parses it.
package fontfile

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// maxFonts is the most fonts in a collection.
const maxFonts = 256

// CheckTables makes sure that every table of a font lies inside the file,
// and returns how many fonts the file has.
// The font library would allocate whatever a table claims, and takes a table that
// was cut off for one that is absent.
func CheckTables(data []byte, index int) (fonts int, err error) {
	const header, record = 12, 16
	if len(data) < header {
		return 0, fmt.Errorf("not a font: only %d bytes", len(data))
	}
	size := uint64(len(data))
	word := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	count, start := uint64(1), uint64(0)
	switch string(data[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		count = word(8)
		if count > maxFonts {
			return 0, fmt.Errorf("a collection of %d fonts, and the limit is %d", count, maxFonts)
		}
		if header+4*count > size {
			return 0, fmt.Errorf("the file ends inside its list of %d fonts", count)
		}
		if uint64(index) < count {
			start = word(header + 4*uint64(index))
		}
	case "wOFF", "wOF2":
		return 0, errors.New("a WOFF web font: convert it to TTF or OTF")
	default:
		return 0, fmt.Errorf("not a TTF, OTF or TTC font: it starts with %q", data[:4])
	}
	if uint64(index) >= count {
		return 0, fmt.Errorf("no font at index %d: the file holds %d, counted from 0", index, count)
	}
	if start+header > size {
		return 0, fmt.Errorf("font %d starts at byte %d, past the end of the file", index, start)
	}
	end := start + header + record*uint64(binary.BigEndian.Uint16(data[start+4:]))
	if end > size {
		return 0, errors.New("the file ends inside its list of tables")
	}
	for at := start + header; at < end; at += record {
		if last := word(at+8) + word(at+12); last > size {
			return 0, fmt.Errorf("table %q ends at byte %d, but the file has only %d", data[at:at+4], last, size)
		}
	}
	return int(count), nil
}
