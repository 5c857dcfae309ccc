// Package generated holds the files that a generator of art or maps has made, until they are written or compared with the committed ones.
package generated

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/sortie/sortie/assets/vfs"
)

// Files holds the contents of files, by their slash-separated names relative to one folder.
type Files map[string][]byte

// Write writes each file atomically, and makes the folders that it needs.
func (f Files) Write(folder string) error {
	for name, contents := range f {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := vfs.WriteFile(file, vfs.Bytes(contents)); err != nil {
			return err
		}
	}
	return nil
}

// Check returns an error for each file that a folder lacks, or has with other contents.
func (f Files) Check(folder string) error {
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(f)) {
		committed, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			problems = append(problems, err)
		} else if !same(name, committed, f[name]) {
			problems = append(problems, fmt.Errorf("%s is stale", name))
		}
	}
	return errors.Join(problems...)
}

// same compares PNG files by their pixels, since compression changes between releases of Go.
func same(name string, a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	if path.Ext(name) != ".png" {
		return false
	}
	first, firstErr := png.Decode(bytes.NewReader(a))
	second, secondErr := png.Decode(bytes.NewReader(b))
	return firstErr == nil && secondErr == nil && reflect.DeepEqual(first, second)
}
