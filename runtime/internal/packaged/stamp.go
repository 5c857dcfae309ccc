package packaged

import "encoding/base64"

// The linker sets these for "sortie dist", in base64, which needs no quoting.
var id, title, version, icon string

// Stamp is what "sortie dist" has written into the program.
type Stamp struct {
	// ID is the game's name in reverse DNS order, by which a desktop finds its entry.
	ID             string
	Title, Version string
	// Icon is a PNG file.
	Icon []byte
}

// Read returns the program's stamp, and whether it has one.
func Read() (Stamp, bool) {
	return Stamp{ID: decode(id), Title: decode(title), Version: decode(version), Icon: []byte(decode(icon))}, id != ""
}

func decode(text string) string {
	decoded, _ := base64.StdEncoding.DecodeString(text) // A value that was set by hand and is not base64 counts as empty.
	return string(decoded)
}
