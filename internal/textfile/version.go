package textfile

import (
	"fmt"
	"strconv"
	"strings"
)

// StrictJSON is [JSON] and then [CheckKeys], for a file that people write by hand.
func StrictJSON(file string, text []byte, v any) error {
	if err := JSON(file, text, v); err != nil {
		return err
	}
	return CheckKeys(file, text, v)
}

// VersionedJSON is [StrictJSON] for a format whose versions run from 1 to newest. It first refuses any other
// number under the key "version": a later version may have other keys and types, and those are not its fault.
func VersionedJSON(file string, text []byte, v any, newest int) error {
	for _, key := range Keys(text) {
		if !strings.EqualFold(key.Name, "version") {
			continue
		}
		written := firstToken(text[key.Value:])
		version, err := strconv.ParseFloat(written, 64)
		if err == nil && (version < 1 || version > float64(newest)) {
			return At(file, text, key.Value, fmt.Errorf(`"version" is %.20s, and this program reads versions from 1 up to %d`, written, newest))
		}
	}
	return StrictJSON(file, text, v)
}

func firstToken(text []byte) string {
	for t := range tokens(text) {
		return string(t.text)
	}
	return ""
}
