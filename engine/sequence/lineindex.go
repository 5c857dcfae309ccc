package sequence

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// lineIndex turns many offsets of one text into lines and columns, without reading the text from its start for each.
type lineIndex struct {
	text []byte
	// starts holds the offset of each line.
	starts []int
}

func newLineIndex(text []byte) lineIndex {
	index := lineIndex{text: text, starts: []int{0}}
	for i, c := range text {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(text[i:], []byte("\r\n")) {
			index.starts = append(index.starts, i+1)
		}
	}
	return index
}

func (x lineIndex) position(file string, offset int) Position {
	line, _ := slices.BinarySearch(x.starts, offset+1)
	return Position{File: file, Line: line, Column: 1 + utf8.RuneCount(x.text[x.starts[line-1]:offset])}
}
