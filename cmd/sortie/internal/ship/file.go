package ship

import (
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
)

// file is all that is kept of one: no time, owner or other permissions.
type file struct {
	name       string
	data       []byte
	executable bool
}

// readTree reads a file, or the files under a folder that are not hidden, and puts them under name.
func readTree(source, name string) ([]file, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		data, err := os.ReadFile(source)
		return []file{{name: name, data: data}}, err
	}
	tree := vfs.New(vfs.Dir(source))
	found, _, err := GameFiles(tree)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, f := range found {
		data, err := tree.ReadFile(f.Path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: path.Join(name, f.Path), data: data})
	}
	return files, nil
}

// save writes the file into dir, atomically.
func (f file) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return vfs.WriteFile(filepath.Join(dir, f.name), func(w io.Writer) error {
		_, err := w.Write(f.data)
		return err
	})
}
