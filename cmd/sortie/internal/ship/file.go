package ship

import (
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
)

// file is a file to ship. It has no time, owner or other permissions, which would differ between builds.
type file struct {
	name       string
	data       []byte
	executable bool
	// link, if set, makes the file a symbolic link to that path. Only a tar archive holds one.
	link string
}

// save writes the file into dir, atomically.
func (f file) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return vfs.WriteFile(filepath.Join(dir, f.name), vfs.Bytes(f.data))
}
