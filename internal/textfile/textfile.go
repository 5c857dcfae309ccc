// Package textfile reads the text files that people edit: it turns their bytes into UTF-8, reads
// their JSON in one dialect, and turns a place in the text into file:line:column.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a fault at a place in a text file. Lines and columns count from 1,
// and columns count characters.
type Error struct {
	File         string
	Line, Column int
	Err          error
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// At returns an [*Error] for the byte at offset in text.
func At(file string, text []byte, offset int, err error) error {
	before := text[:max(0, min(offset, len(text)))]
	last := before[bytes.LastIndexAny(before, "\r\n")+1:]
	lines := bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return &Error{File: file, Line: lines + 1, Column: utf8.RuneCount(last) + 1, Err: err}
}

// Decode returns data as UTF-8 with no byte-order mark. It reads UTF-8, and
// UTF-16 that starts with a mark. Line endings are left as they are.
func Decode(file string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return text, nil
	}
	offset := bytes.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
	return nil, At(file, text, offset, errors.New("not UTF-8 text: save the file in the UTF-8 encoding"))
}
