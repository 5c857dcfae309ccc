package vfs

import (
	"path"
	"strings"
)

// IsHidden reports whether a file, or any folder on the way to it, is one that
// a system or a tool keeps for itself. Packs, archives and fingerprints leave these out:
//
//   - a name that starts with a dot, such as ".git" or ".DS_Store";
//   - "Thumbs.db", "ehthumbs.db", "desktop.ini", "__MACOSX" and Finder's "Icon\r";
//   - an editor's backup or lock: "a~", "#a#", "~$a", "a.bak", "a.orig" and "a.swp".
//
// Letter case does not matter, and either kind of slash separates folders.
func IsHidden(name string) bool {
	for element := range strings.FieldsFuncSeq(Fold(name), isSlash) {
		if isHiddenElement(element) {
			return true
		}
	}
	return false
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }

func isHiddenElement(folded string) bool {
	switch folded {
	case ".", "..":
		return false
	case "thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r":
		return true
	}
	switch path.Ext(folded) {
	case ".bak", ".orig", ".swp":
		return true
	}
	return strings.HasPrefix(folded, ".") ||
		strings.HasPrefix(folded, "~$") ||
		strings.HasSuffix(folded, "~") ||
		len(folded) > 2 && strings.HasPrefix(folded, "#") && strings.HasSuffix(folded, "#")
}
