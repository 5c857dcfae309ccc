package disktest

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// DependOnTree makes go test run a test again once any file under root has changed. Its cache knows only
// what the test itself opens, and so would repeat an old result of a test that has the go command read the source.
func DependOnTree(t testing.TB, root string) {
	t.Helper()
	// Listing a folder is enough: the cache keeps the size and time of each entry.
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
