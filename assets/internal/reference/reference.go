// Package reference follows the names by which one file refers to another.
package reference

import (
	"path"
	"strings"
)

// IsAbs reports whether a name with forward slashes is absolute on any system.
func IsAbs(name string) bool { return path.IsAbs(name) || strings.Contains(name, ":/") }

// Resolve returns the path of the file that the file at from calls name.
// An empty or absolute name only gets forward slashes.
func Resolve(from, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "" || IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(from), name)
}
