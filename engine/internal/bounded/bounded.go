// Package bounded reads whole files, within the limit on their size.
package bounded

import (
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
)

// ReadFile is [fs.ReadFile] for at most [vfs.MaxFileSize] bytes. It refuses a larger file before it allocates.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	data, err := vfs.ReadAll(file, info.Size())
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}
