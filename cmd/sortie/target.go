package main

import (
	"errors"
	"path"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
)

// withTarget calls use with a file from the command line, in a stack of its
// folder. The file may refer to "../tiles.png", so while use fails for that
// reason it is called again with the folder above.
func withTarget(file string, use func(files *vfs.Stack, name string) error) error {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	abs, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	folder, name := filepath.Dir(abs), filepath.Base(abs)
	for {
		err := use(vfs.New(vfs.Dir(folder)), name)
		if !errors.Is(err, vfs.ErrOutside) || folder == filepath.Dir(folder) {
			return err
		}
		name = path.Join(filepath.Base(folder), name)
		folder = filepath.Dir(folder)
	}
}
