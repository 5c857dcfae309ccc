package vfs_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
)

// A virus scanner or a backup program opens each file that has just been written, and so stops it being replaced.
func TestASaveWaitsForAnotherProgramToCloseTheFile(t *testing.T) {
	m := diskMount(t, "save")
	file := filepath.Join(m.Name, "save")
	scanner, err := os.Open(file)
	check(t, err)
	defer scanner.Close()
	wantError(t, vfs.WriteFile(file, text("refused")), nil, file)
	wantFile(t, vfs.New(m), "save", "save")

	check(t, vfs.WriteFile(file, func(w io.Writer) error {
		time.AfterFunc(200*time.Millisecond, func() { scanner.Close() })
		return text("new")(w)
	}))
	wantFile(t, vfs.New(m), "save", "new")
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	m := diskMount(t, "save")
	file := filepath.Join(m.Name, "save")
	check(t, os.Chmod(file, 0o444))
	wantError(t, vfs.WriteFile(file, text("new")), fs.ErrPermission, "read-only")
	wantFile(t, vfs.New(m), "save", "save")
}
