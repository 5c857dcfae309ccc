// Package placeholder is the text that "sortie web" embeds in place of a file that
// is downloaded later, and by which package download finds the real bytes.
package placeholder

import (
	"bytes"
	"fmt"
)

const (
	start  = "This file is downloaded later: read it from what download.Later returns."
	layout = start + " %d %d %d\n"
	// MaxSize is the most bytes in a placeholder.
	MaxSize = len(start) + 64
)

// Place is where a file's bytes are: in which of the page's downloads, counted from 0, and where in it.
type Place struct{ Part, Offset, Size int }

// Encode returns the placeholder.
func (p Place) Encode() []byte { return fmt.Appendf(nil, layout, p.Part, p.Offset, p.Size) }

// Decode reports whether a file is a placeholder, and what for.
func Decode(file []byte) (p Place, ok bool) {
	if !bytes.HasPrefix(file, []byte(start)) {
		return Place{}, false
	}
	_, err := fmt.Sscanf(string(file), layout, &p.Part, &p.Offset, &p.Size)
	return p, err == nil
}
