package vfs

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The limits of a name.
const (
	maxNameLength = 4096 // bytes
	maxNameDepth  = 64   // folders
)

// Clean returns name with forward slashes and no "." or ".." elements. A name
// that is absolute or leads out of the tree is an error that wraps [fs.ErrInvalid].
func Clean(name string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	var fault string
	switch {
	case name == "":
		fault = "the name is empty"
	case len(name) > maxNameLength:
		name = name[:64] + "..."
		fault = fmt.Sprintf("the name is longer than %d bytes", maxNameLength)
	case strings.Count(clean, "/") > maxNameDepth:
		fault = fmt.Sprintf("the name is more than %d folders deep", maxNameDepth)
	case clean[0] == '/' || len(clean) > 2 && clean[1:3] == ":/":
		fault = "the name is absolute; mount its folder and use a relative name"
	case clean == ".." || strings.HasPrefix(clean, "../"):
		return "", &fs.PathError{Op: "open", Path: name, Err: ErrOutside}
	case !fs.ValidPath(clean) || strings.Contains(clean, "\x00"):
		fault = "the name is not UTF-8 text"
	default:
		return clean, nil
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: invalidName(fault)}
}

type invalidName string

func (e invalidName) Error() string { return string(e) }
func (e invalidName) Unwrap() error { return fs.ErrInvalid }

// Fold returns the same string for any two names that differ only by letter
// case or by how their accents are encoded.
func Fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = strings.ToUpper(norm.NFC.String(name)) // Some letters have two lower cases.
	}
	return strings.ToLower(name)
}

// within returns name relative to dir, if it is dir or lies under it.
func within(dir, name string) (string, bool) {
	switch {
	case dir == ".":
		return name, true
	case name == dir:
		return ".", true
	case len(name) > len(dir) && name[len(dir)] == '/' && name[:len(dir)] == dir:
		return name[len(dir)+1:], true
	}
	return "", false
}
